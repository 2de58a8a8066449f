package fold_test

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// oracle returns the range of target − net by brute force, and shares nothing
// with the engine. An extreme is a stationary point on some face of some linear
// region, and can be taken isolated there. So it tries every activation pattern,
// and every set of at most d of that pattern's hyperplanes and the box's.
func oracle(net relu.Network, target exact.Poly, box exact.Box) exact.Range {
	d := box.Dim()
	var values []exact.Rat
	var faces func(residual exact.Poly, chosen, others []exact.Poly)
	faces = func(residual exact.Poly, chosen, others []exact.Poly) {
		if x, ok := stationary(residual, chosen, d); ok && box.Contains(x) {
			values = append(values, target.At(x...).Sub(net.At(x...)))
		}
		for i := 0; i < len(others) && len(chosen) < d; i++ {
			faces(residual, append(slices.Clip(chosen), others[i]), others[i+1:])
		}
	}

	var patterns func(layers []relu.Layer, in, out, planes []exact.Poly)
	patterns = func(layers []relu.Layer, in, out, planes []exact.Poly) {
		if len(out) == layers[0].Outputs() {
			layers, in, out = layers[1:], out, nil
		}
		u := exact.Const(layers[0].Bias(len(out)))
		for j, w := range layers[0].Weights().Row(len(out)) {
			u = u.Add(in[j].Scale(w))
		}
		switch c, isConstant := u.Constant(); {
		case len(layers) == 1:
			faces(target.Sub(u), nil, planes)
		case isConstant:
			patterns(layers, in, append(slices.Clip(out), exact.Const(c.ReLU())), planes)
		default:
			for _, value := range []exact.Poly{u, {}} {
				patterns(layers, in, append(slices.Clip(out), value), append(slices.Clip(planes), u))
			}
		}
	}
	var x, planes []exact.Poly
	for i, side := range box.Sides() {
		x = append(x, exact.Var(i))
		planes = append(planes, x[i].Sub(exact.Const(side.Lo)), x[i].Sub(exact.Const(side.Hi)))
	}
	patterns(net.LayerList(), x, nil, planes)
	return exact.Range{Lo: exact.Min(values[0], values...), Hi: exact.Max(values[0], values...)}
}

// stationary solves Lagrange's equations for f where all planes are 0, if they
// have exactly one solution.
func stationary(f exact.Poly, planes []exact.Poly, d int) ([]exact.Rat, bool) {
	for i, plane := range planes {
		f = f.Add(plane.Mul(exact.Var(d + i)))
	}
	n := d + len(planes)
	rows := make([][]exact.Rat, n)
	for i := range rows {
		equation := f.Derivative(i)
		for j := range n {
			rows[i] = append(rows[i], equation.Coefficient(exact.VarPower(j, 1)))
		}
		rows[i] = append(rows[i], equation.Coefficient(exact.Monomial{}).Neg())
	}
	for j := range n {
		pivot := j + slices.IndexFunc(rows[j:], func(row []exact.Rat) bool { return !row[j].IsZero() })
		if pivot < j {
			return nil, false
		}
		rows[j], rows[pivot] = rows[pivot], rows[j]
		for i := range n {
			c := rows[i][j].Quo(rows[j][j])
			for k := 0; k <= n && i != j; k++ {
				rows[i][k] = rows[i][k].Sub(c.Mul(rows[j][k]))
			}
		}
	}
	x := make([]exact.Rat, d)
	for i := range x {
		x[i] = rows[i][n].Quo(rows[i][i])
	}
	return x, true
}

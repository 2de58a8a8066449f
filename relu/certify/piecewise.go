package certify

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
)

// separate moves the piecewise linear summands of the target into the networks of
// r, where their kinks are handled exactly, and notes if the rest is quadratic.
func (r *residual) separate(dim int) {
	before := len(r.nets)
	if rest := r.absorb(r.target, exact.Int(1), dim); len(r.nets) > before {
		r.target = rest
	}
	if p, ok := r.target.Poly(); ok && p.Degree() <= 2 {
		r.quadratic = &p
	}
}

// absorb takes over the kinked summands of scale·e, and returns what remains of e.
func (r *residual) absorb(e expr.Expr, scale exact.Rat, dim int) expr.Expr {
	if e.IsConstant() {
		return e
	}
	if inner, factor, ok := multiple(e); ok {
		return expr.Number(factor).Mul(r.absorb(inner, scale.Mul(factor), dim))
	}
	switch e.Op() {
	case expr.Add:
		return r.absorb(e.Arg(0), scale, dim).Add(r.absorb(e.Arg(1), scale, dim))
	case expr.Sub:
		return r.absorb(e.Arg(0), scale, dim).Sub(r.absorb(e.Arg(1), scale.Neg(), dim))
	}
	if net, ok := networkOf(e, dim); ok && net.Depth() > 1 {
		r.nets = append(r.nets, relu.Scale(scale.Neg(), net))
		return expr.Expr{}
	}
	return e
}

// multiple writes e as factor·inner, with a rational factor and a smaller expression.
func multiple(e expr.Expr) (inner expr.Expr, factor exact.Rat, ok bool) {
	switch e.Op() {
	case expr.Neg:
		return e.Arg(0), exact.Int(-1), true
	case expr.Mul:
		for i := range 2 {
			if factor, ok := e.Arg(i).Rational(); ok {
				return e.Arg(1 - i), factor, true
			}
		}
	case expr.Div:
		if divisor, ok := e.Arg(1).Rational(); ok && !divisor.IsZero() {
			return e.Arg(0), divisor.Inv(), true
		}
	}
	return e, factor, false
}

// networkOf returns a network that realizes e, if e is built from inputs and
// rationals by sums, multiples, abs, min, max and relu.
func networkOf(e expr.Expr, dim int) (relu.Network, bool) {
	if value, ok := e.Rational(); ok {
		return relu.Affine(exact.Zeros(1, dim), value), true
	}
	if i, ok := expr.InputIndex(e.Name()); ok {
		return relu.Select(dim, i), true
	}
	if inner, factor, ok := multiple(e); ok {
		net, ok := networkOf(inner, dim)
		if !ok {
			return net, false
		}
		return relu.Scale(factor, net), true
	}
	outer, ok := networkOfOp(e.Op())
	if !ok {
		return outer, false
	}
	args := make([]relu.Network, e.Op().Arity())
	for i := range args {
		if args[i], ok = networkOf(e.Arg(i), dim); !ok {
			return outer, false
		}
	}
	return relu.Concat(outer, relu.Fork(args...)), true
}

func networkOfOp(op expr.Op) (relu.Network, bool) {
	layer := func(rows ...[]exact.Rat) relu.Layer { return relu.NewLayer(exact.Dense(rows...)) }
	row := exact.Ints
	switch op {
	case expr.Add:
		return relu.Of(layer(row(1, 1))), true
	case expr.Sub:
		return relu.Of(layer(row(1, -1))), true
	case expr.Relu:
		return relu.Of(layer(row(1)), layer(row(1))), true
	case expr.Abs: // ρ(a) + ρ(−a)
		return relu.Of(layer(row(1), row(-1)), layer(row(1, 1))), true
	case expr.Max: // b + ρ(a − b)
		return relu.Of(layer(row(0, 1), row(0, -1), row(1, -1)), layer(row(1, -1, 1))), true
	case expr.Min: // b − ρ(b − a)
		return relu.Of(layer(row(0, 1), row(0, -1), row(-1, 1)), layer(row(1, -1, -1))), true
	}
	return relu.Network{}, false
}

package branch

import (
	"math"
	"slices"

	"github.com/relucert/relucert/interval"
)

// A ridge is a kink from which sign·residual falls away on both sides, at least as
// fast as steepness·|A|. Here A is the part of the unit's row that reads the inputs.
//
// A linear program cannot see how the target bends along a ridge, and across it the
// target may bend the wrong way. But with the fall taken into account, the model has
// a smooth maximum, which a [peak] finds.
type ridge[T interval.Kernel[T], W comparable] struct {
	row       *row[T, W]
	steepness T
}

// findRidges sets e.ridges, after a pass with multipliers.
func (e end[T, W]) findRidges() {
	// The model has left out sign·(c·ρ(z) − m·z) ≥ fall·|z| for each unit.
	falls := e.values[:len(e.kept)]
	for i, old := range e.kept {
		u := &e.units[old]
		falls[i] = signed(u.right, e.sign).Min(signed(u.left, e.sign)).Lower()
	}
	// As |A| ≤ |z| + Σ |wⱼ||zⱼ| over the units j that the row reads, these pay a share.
	e.ridges = e.ridges[:0]
	for i := len(falls) - 1; i >= 0; i-- {
		r, steepness := &e.box.net.units[i], falls[i]
		_, units := r.split(e.dim)
		for _, t := range units {
			steepness = steepness.Min(falls[t.variable-e.dim].Div(e.enclose(t.weight).Abs()).Shift(-1)).Lower()
		}
		if !steepness.Positive() {
			continue
		}
		for _, t := range units {
			falls[t.variable-e.dim] = falls[t.variable-e.dim].Sub(steepness.Mul(e.enclose(t.weight).Abs())).Lower()
		}
		e.ridges = append(e.ridges, ridge[T, W]{r, steepness})
	}
}

// split returns the terms of r in the inputs, and those in units.
func (r *row[T, W]) split(dim int) (inputs, units []term[W]) {
	k := slices.IndexFunc(r.terms, func(t term[W]) bool { return t.variable >= dim })
	if k < 0 {
		return r.terms, nil
	}
	return r.terms[:k], r.terms[k:]
}

// climb returns the top of sign·model less the falls, which are made 2^stiffness times
// as steep. With stiffness 0 that bounds sign·residual.
func (e end[T, W]) climb(stiffness int) T {
	e.peak.set(&e.model, e.sign)
	slopes := e.values[:e.dim]
	for _, r := range e.ridges {
		inputs, _ := r.row.split(e.dim)
		offset, reach := r.row.bias, e.zero
		clear(slopes)
		for _, t := range inputs {
			weight, j := e.enclose(t.weight), t.variable
			offset, slopes[j] = offset.Add(weight.Mul(e.centre[j])), weight.Mul(e.radius[j])
			reach = reach.Add(slopes[j].Abs())
		}
		// |A| ≥ A²/max|A|.
		scale := r.steepness.Div(reach.Add(offset.Abs()).Upper()).Shift(stiffness)
		e.peak.addSquare(scale.Neg(), offset, e.peak.order, func(j int) T { return slopes[j] })
	}
	return e.peak.top(func(j int) bool { return 0 < e.program.point[j] && e.program.point[j] < 1 })
}

// followRidges narrows the enclosure of the box after its first program, and moves
// e.place to the highest point of the ridges if that lies in the box.
func (e end[T, W]) followRidges() {
	if e.findRidges(); len(e.ridges) == 0 {
		return
	}
	// Very steep sides keep the highest point on the ridges.
	const stiffness = 24
	e.climb(stiffness)
	top := e.peak.locate()
	if slices.ContainsFunc(e.peak.order[:min(len(e.ridges), e.dim)], func(j int) bool { return math.Abs(top[j]) == 1 }) {
		return // it has left the box
	}
	e.setPlace(top)
	// The target's slopes at that point give the multipliers that are exact there.
	e.pose(e.box, e.sign)
	e.target.squares(func(k, i, j int) {
		c := 2 * e.sign * e.target.square[k].Mid().Hi()
		e.program.cost[i] += float64(c * top[j])
		e.program.cost[j] += float64(c * top[i])
	})
	if e.program.solve(0) {
		e.pullBack(e.relaxed, e.multipliers(e.sign))
		e.findRidges()
		e.box.narrow(atMost(e.climb(0), e.sign))
	}
}

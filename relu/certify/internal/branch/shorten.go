package branch

import (
	"slices"
	"sort"

	"github.com/relucert/relucert/exact"
)

// shorten returns a point of the domain near x with few digits that is still
// good, or x if it finds none. It rounds to a grid of at most 2^prec steps a side.
func shorten(x []exact.Rat, domain exact.Box, prec int, good func([]exact.Rat) bool) []exact.Rat {
	short := x
	// Fewer bits are mostly worse, so bisection finds about the fewest that will do.
	sort.Search(prec, func(bits int) bool {
		y := make([]exact.Rat, len(x))
		for j := range x {
			y[j] = roundWithin(x[j], domain.Side(j), bits)
		}
		if !slices.EqualFunc(y, short, exact.Rat.Equal) && !good(y) {
			return false
		}
		short = y
		return true
	})
	return short
}

// roundWithin rounds x to a point of a side, on a dyadic grid of about 2^bits steps.
// A number that is as short already, such as an end 1/3, is kept.
func roundWithin(x exact.Rat, side exact.Range, bits int) exact.Rat {
	const shortFraction = 64
	if side.Width().IsZero() || !x.IsDyadic() && x.Bits() <= shortFraction {
		return x
	}
	step := exact.Pow2(side.Width().Log2() - 2 - bits)
	y := x.Quo(step).Add(exact.Frac(1, 2)).Floor().Mul(step)
	switch {
	case y.Cmp(side.Lo) < 0:
		return y.Add(step)
	case y.Cmp(side.Hi) > 0:
		return y.Sub(step)
	}
	return y
}

// Nearest returns the point of a box that is nearest to x.
func Nearest(x []exact.Rat, box exact.Box) []exact.Rat {
	y := make([]exact.Rat, len(x))
	for j := range x {
		y[j] = clamp(x[j], box.Side(j))
	}
	return y
}

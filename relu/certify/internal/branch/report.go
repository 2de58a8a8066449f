package branch

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
)

func (s *search[T, W]) Result() Result {
	r := s.found
	settled, _ := s.settled.Mag().HiRat() // finite, since it is within some limit
	r.Settled = exact.Max(r.Settled, settled)

	// Every point of the domain lies in a settled box or in an open one.
	r.Upper, r.Bounded, r.Over = r.Settled, true, s.over()
	for b := range s.open.leaders() {
		upper, ok := b.error.Mag().HiRat()
		r.Upper, r.Bounded = exact.Max(r.Upper, upper), r.Bounded && ok
	}
	return r
}

func (s *search[T, W]) OpenBoxes(residual, limit int) []exact.Box {
	var all []exact.Box
	for b := range s.open.all() {
		if b.residual != residual {
			continue
		}
		ranges := s.Outer.Sides()
		for j, side := range b.sides {
			if lo, hi, ok := side.Float().Ends(); ok { // short ends are cheaper for the exact engine
				ranges[j] = exact.Range{Lo: clamp(lo, ranges[j]), Hi: clamp(hi, ranges[j])}
			}
		}
		box := exact.NewBox(ranges...)
		if !slices.ContainsFunc(all, func(other exact.Box) bool { return other.Covers(box) }) {
			all = append(all, box)
		}
		if len(all) > limit {
			return []exact.Box{s.Outer}
		}
	}
	return all
}

func clamp(x exact.Rat, r exact.Range) exact.Rat { return exact.Min(exact.Max(x, r.Lo), r.Hi) }

func (s *search[T, W]) ShortWitness() []exact.Rat {
	r, w := s.found, s.worker(0)
	upper, _ := s.Enough(r.Lower)
	spare := exact.Min(upper.Sub(r.Lower).Abs().Shift(-4), r.Lower.Shift(-12))
	need := w.zero.Const(r.Lower.Sub(spare))
	return shorten(r.Witness, s.Inner, r.Precision, func(x []exact.Rat) bool {
		at := w.values[:s.dim]
		for j := range at {
			at[j] = w.zero.Const(x[j])
		}
		residual := w.targets[r.Residual].Value(at).Sub(s.roots[r.Residual].evaluate(w.algebra, at))
		return need.LessEq(residual.Mid().Abs()) == interval.True
	})
}

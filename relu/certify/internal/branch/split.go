package branch

import (
	"math"
	"slices"

	"github.com/relucert/relucert/interval"
)

// pickSide returns the side that is most to blame for the width of the last
// enclosure, or −1 if the precision does not allow to halve it.
func (w *worker[T, W]) pickSide(b *box[T, W]) int {
	blind := w.assignBlame()
	lengths, total := w.place, 0.0
	for j, side := range b.sides {
		lengths[j] = 0
		if w.residuals[b.residual].varies[j] {
			lengths[j] = min(side.Rad().Div(w.radii[j]).Hi(), 1)
		}
		total += lengths[j]
	}
	for j, length := range lengths {
		w.blame[j] += float64(blind * (length / total))
	}
	j := slices.Index(w.blame, slices.Max(w.blame))
	if j < 0 || w.blame[j] == 0 || math.IsInf(w.blame[j], 0) {
		j = slices.Index(lengths, slices.Max(lengths))
	}
	side, mid := b.sides[j], w.target.centre[j]
	if side.Lower().Less(mid) != interval.True || mid.Less(side.Upper()) != interval.True {
		return -1
	}
	return j
}

// assignBlame shares out the width of the last enclosure among the sides, in
// w.blame. It returns the part that points in no direction.
func (w *worker[T, W]) assignBlame() (blind float64) {
	copy(w.blame, w.target.blame)
	if slices.Max(w.blame) == 0 {
		blind = width(w.target.rest)
	}
	for i := range w.units {
		u := &w.units[i]
		if u.gap == 0 {
			continue
		}
		if u.slope == 0 {
			blind += u.gap
			continue
		}
		leans, total := w.leans[i*w.dim:][:w.dim], 0.0
		for _, lean := range leans {
			total += lean
		}
		// The inputs take all the blame, unless they move the unit far less than the other symbols do.
		scale := max(total, width(u.input)/8)
		blind += float64(u.gap * (1 - total/scale))
		for j, lean := range leans {
			w.blame[j] += float64(u.gap * (lean / scale))
		}
	}
	return blind
}

// halves returns the boxes that take the place of b, with its enclosure.
func (b *box[T, W]) halves() []*box[T, W] {
	if b.split < 0 {
		return []*box[T, W]{b}
	}
	left, right := *b, *b
	left.sides, right.sides = slices.Clone(b.sides), slices.Clone(b.sides)
	side := b.sides[b.split]
	mid := side.Mid()
	left.sides[b.split], right.sides[b.split] = side.Lower().Hull(mid), side.Upper().Hull(mid)
	left.split, right.split = -1, -1
	return []*box[T, W]{&left, &right}
}

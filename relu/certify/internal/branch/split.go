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
	side, mid := b.sides[j], w.centre[j]
	if side.Lower().Less(mid) != interval.True || mid.Less(side.Upper()) != interval.True {
		return -1
	}
	return j
}

// assignBlame shares out the width of the last enclosure among the sides, in
// w.blame. It returns the part that points in no direction.
func (w *worker[T, W]) assignBlame() (blind float64) {
	for j, slope := range w.target.linear {
		w.blame[j] = width(slope)
	}
	w.model.squares(func(k, i, j int) {
		size := w.model.square[k].Abs().Hi()
		if i == j {
			size /= 2
		}
		w.blame[i] += size
		w.blame[j] += size
	})
	if w.target.flat {
		blind = width(w.target.plain)
	}
	for i := range w.units {
		u := &w.units[i]
		if u.cost == 0 {
			continue
		}
		// The inputs take all the blame, unless they move the unit far less than the rest does.
		scale := max(u.shape.reach, (u.shape.hi-u.shape.lo)/8)
		if u.slope == 0 {
			blind += u.cost
			continue
		}
		share := u.cost / scale
		blind += float64(share * (scale - u.shape.reach))
		for j, c := range w.lean(i) {
			w.blame[j] += float64(share * math.Abs(w.guess(c)))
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

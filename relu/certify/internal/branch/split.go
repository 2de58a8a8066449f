package branch

import (
	"math"
	"slices"

	"github.com/relucert/relucert/interval"
)

// pickCuts returns the side that is most to blame for the width of the last
// enclosure, or none if the precision does not allow to halve it. If the enclosure
// is so wide that the halves would hardly be settled, it adds a second cut.
func (w *worker[T, W]) pickCuts(b *box[T, W], limit T) []int {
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
	scores := w.blame
	if most := slices.Max(scores); !(0 < most && most < math.Inf(1)) {
		scores = lengths
	}
	first := slices.Index(scores, slices.Max(scores))
	side, mid := b.sides[first], w.centre[first]
	switch {
	case side.Lower().Less(mid) != interval.True || mid.Less(side.Upper()) != interval.True:
		return nil
	case b.key <= 1.4*limit.Hi():
		return []int{first}
	}
	scores[first] /= 2
	return []int{first, slices.Index(scores, slices.Max(scores))}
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

// parts cuts b, and returns it with the other parts. All keep its enclosure.
func (b *box[T, W]) parts() []*box[T, W] {
	parts := append(make([]*box[T, W], 0, 1<<len(b.cuts)), b)
	cuts := b.cuts
	b.cuts = nil
	for _, j := range cuts {
		for _, left := range parts {
			right := *left
			right.sides = slices.Clone(left.sides)
			side := left.sides[j]
			left.sides[j], right.sides[j] = side.Lower().Hull(side.Mid()), side.Upper().Hull(side.Mid())
			parts = append(parts, &right)
		}
	}
	return parts
}

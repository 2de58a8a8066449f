package fold

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
)

// maxDim is the most coordinates a region may have: a box has 2^d vertices.
const maxDim = 12

// first returns the state of the whole box. An input on which only the tracks
// depend, and only linearly, is no coordinate: each form takes its better end.
func (p *plan) first(box exact.Box, square quadratic) (*state, error) {
	var sides []exact.Range
	var free []int
	for i, side := range box.Sides() {
		reads := func(f affine) bool { return !f[i].IsZero() }
		if side.Width().Sign() > 0 && (slices.ContainsFunc(p.pending, reads) || slices.ContainsFunc(square, reads)) {
			sides, free = append(sides, side), append(free, i)
		}
	}
	if len(free) > maxDim {
		return nil, fmt.Errorf("%w: %d inputs interact, and exact extremes allow %d", ErrBudget, len(free), maxDim)
	}
	embed := func(track affine) mapping {
		m := make(mapping, box.Dim())
		for i, side := range box.Sides() {
			switch j := slices.Index(free, i); {
			case j >= 0:
				m[i] = coordinate(j, len(free))
			case track[i].Sign() < 0:
				m[i] = make(affine, len(free)+1).plus(side.Hi)
			default:
				m[i] = make(affine, len(free)+1).plus(side.Lo)
			}
		}
		return m
	}
	back := embed(p.tracks[0][0])
	st := &state{region: boxPolytope(sides), pending: each(p.pending, func(f affine) affine { return f.after(back) })}
	var rest affine
	st.square, rest = square.after(back)
	for k, track := range p.tracks {
		st.lists = append(st.lists, each(track, func(f affine) entry {
			back := embed(f)
			f = f.after(back)
			f.add(p.weights[k], rest)
			return entry{f, &trail{back: back}}
		}))
	}
	return st, nil
}

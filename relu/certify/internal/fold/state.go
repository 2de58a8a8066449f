package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// A state stands for pieces of the domain that the rest of the network cannot
// tell apart. Each piece is an affine image of the region, and on each the
// pending forms and the quadratic part of the target are the same functions.
type state struct {
	region  polytope
	pending []affine  // the finished parts of the sums that are still to cut
	square  quadratic // the quadratic part of the target
	lists   [][]entry // for each track, the pieces that may hold its minimum
	loose   bool      // no pending form depends on the last coordinate
	parts   int       // the number of states that last merged into this one
}

// An entry is one piece on one track, which there has the value
// weight·square + f. The weight belongs to the track.
type entry struct {
	f     affine
	trail *trail
}

// A trail leads from the coordinates of a state back to the input.
type trail struct {
	back   mapping
	before *trail
	// clutter is summed over the maps. Of two pieces that tie, the one with
	// less tends to have the shorter witness, and one without minus signs.
	clutter int
}

// clutter counts the negative slopes of m, and far more so a move of the origin.
func (m mapping) clutter() (n int) {
	for _, f := range m {
		if !f.constant().IsZero() {
			n += 16
		}
		for _, slope := range f[:f.dim()] {
			n += max(0, -slope.Sign())
		}
	}
	return n
}

// origin returns the input that a state of no dimensions stands for.
func (t *trail) origin() []exact.Rat {
	p := point{exact.Int(1)}
	for ; t != nil; t = t.before {
		p = t.back.at(p)
	}
	return p.coordinates()
}

// size returns the number of entries.
func (s *state) size() (n int) {
	for _, list := range s.lists {
		n += len(list)
	}
	return n
}

func (s *state) empty() bool { return s.size() == 0 }

// advance appends the parts of s on which the units of a step are linear.
func (s *state) advance(step *step, parts []*state) []*state {
	u, size := s.pending[step.read], s.size()
	for slab, region := range s.region.slabs(u, step.levels) {
		pending := make([]affine, step.open)
		copy(pending[copy(pending, s.pending[:step.read]):], s.pending[step.read+1:])
		for _, up := range step.pending {
			pending[up.from] = up.apply(pending[up.from], u, slab)
		}
		lists, all := make([][]entry, len(step.tracks)), make([]entry, 0, size)
		for k, updates := range step.tracks {
			start := len(all)
			for _, up := range updates {
				for _, e := range s.lists[up.from] {
					all = append(all, entry{up.apply(e.f, u, slab), e.trail})
				}
			}
			lists[k] = slices.Clip(all[start:])
		}
		parts = append(parts, &state{region: region, pending: pending, square: s.square, lists: lists})
	}
	return parts
}

// in returns s in new coordinates.
func (s *state) in(c chart, weights []exact.Rat) *state {
	square, rest := s.square.after(c.back)
	clutter := c.back.clutter()
	lists, all := make([][]entry, len(s.lists)), make([]entry, 0, s.size())
	for k, list := range s.lists {
		for _, e := range list {
			f := e.f.after(c.back)
			f.add(weights[k], rest)
			all = append(all, entry{f, &trail{c.back, e.trail, e.trail.clutter + clutter}})
		}
		lists[k] = slices.Clip(all[len(all)-len(list):])
	}
	pending := each(s.pending, func(f affine) affine { return f.after(c.back) })
	return &state{region: s.region.in(c), pending: pending, square: square, lists: lists}
}

// aligned returns s with its first independent pending forms as coordinates.
func (s *state) aligned(weights []exact.Rat) *state {
	dim := s.region.dim()
	if dim == 0 {
		return s
	}
	c, rank := chartOf(s.pending, dim)
	s = s.in(c, weights)
	s.loose = rank < dim
	return s
}

// project appends states of one dimension less that keep the minimum of every
// entry along each line in the last coordinate v, which is loose.
//
// On such a line an entry is a parabola. Its first minimum is at the lower end,
// with slope ≥ 0; or at the upper end, with slope < 0 or as the apex of a convex
// parabola; or it is such an apex inside. The ends lie on facets, and the
// apexes on a hyperplane.
func (s *state) project(weights []exact.Rat, parts []*state) []*state {
	v := s.region.dim() - 1
	slopeOf := func(k int, e entry) affine {
		slope := make(affine, v+2)
		slope[v+1] = e.f[v]
		if s.square != nil {
			slope.add(weights[k].Shift(1), s.square[v])
		}
		return slope
	}
	restrict := func(region polytope, wall int, lists [][]entry) {
		face := state{region: region.facet(wall), pending: s.pending, square: s.square, lists: lists}
		parts = append(parts, face.in(chartOn(region.walls[wall].side), weights))
	}

	onWall := make([][][]entry, len(s.region.walls))
	for k, list := range s.lists {
		for _, e := range list {
			slope := slopeOf(k, e)
			convex := slope[v].Sign() > 0
			signs := each(s.region.vertices, func(x vertex) int { return slope.sign(x.at) })
			for i, w := range s.region.walls {
				if !s.region.mayHoldMinimum(w, signs, convex) {
					continue
				}
				if onWall[i] == nil {
					onWall[i] = make([][]entry, len(s.lists))
				}
				onWall[i][k] = append(onWall[i][k], e)
			}
			if convex && slices.Contains(signs, -1) && slices.Contains(signs, 1) {
				lists := make([][]entry, len(s.lists))
				lists[k] = []entry{e}
				_, half := s.region.cut(slope)
				restrict(half, len(half.walls)-1, lists)
			}
		}
	}
	for i, lists := range onWall {
		if lists != nil {
			restrict(s.region, i, lists)
		}
	}
	return parts
}

// mayHoldMinimum reports whether some line in the last coordinate can have its
// first minimum on w, given the sign of the slope at each vertex. The slope is
// affine, so any sign that it has on w it has at a vertex of w, or 0 between.
func (p polytope) mayHoldMinimum(w wall, signs []int, convex bool) bool {
	inward := w.side[p.dim()-1].Sign()
	for i, x := range p.vertices {
		lower, upper := inward > 0 && signs[i] >= 0, inward < 0 && (signs[i] < 0 || convex && signs[i] == 0)
		if (lower || upper) && x.on(w.id) {
			return true
		}
	}
	return false
}

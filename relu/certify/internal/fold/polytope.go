package fold

import (
	"iter"
	"slices"

	"github.com/relucert/relucert/exact"
)

// A polytope is bounded, convex and of full dimension, and is known both by
// its facets and by its vertices. It is never modified.
type polytope struct {
	walls    []wall // one for each facet, by rising id
	vertices []vertex
}

// A wall is the condition side ≥ 0.
type wall struct {
	id   int
	side affine
}

type vertex struct {
	at    point
	walls []int // the ids of all walls through it, rising
}

// boxPolytope returns the product of ranges, none of which is a point.
func boxPolytope(sides []exact.Range) polytope {
	p := polytope{vertices: []vertex{{}}}
	for i, side := range sides {
		x := coordinate(i, len(sides))
		p.walls = append(p.walls, wall{2 * i, x.plus(side.Lo.Neg())}, wall{2*i + 1, x.times(exact.Int(-1)).plus(side.Hi)})
		var corners []vertex
		for _, v := range p.vertices {
			for k, end := range []exact.Rat{side.Lo, side.Hi} {
				corners = append(corners, vertex{with(v.at, end), with(v.walls, 2*i+k)})
			}
		}
		p.vertices = corners
	}
	for i, v := range p.vertices {
		p.vertices[i].at = pointOf(with(v.at, exact.Int(1)))
	}
	return p
}

// with appends to a copy of list.
func with[T any](list []T, last T) []T { return append(slices.Clip(list), last) }

func (p polytope) dim() int { return p.vertices[0].at.dim() }

// signs reports whether f is negative somewhere on p, and whether positive.
func (p polytope) signs(f affine) (negative, positive bool) {
	for _, v := range p.vertices {
		sign := f.sign(v.at)
		if negative, positive = negative || sign < 0, positive || sign > 0; negative && positive {
			break
		}
	}
	return negative, positive
}

// dips reports whether f is negative somewhere on p.
func (p polytope) dips(f affine) bool {
	return slices.ContainsFunc(p.vertices, func(v vertex) bool { return f.sign(v.at) < 0 })
}

// span returns the range of f on p.
func (p polytope) span(f affine) exact.Range {
	return spanOf(each(p.vertices, func(v vertex) exact.Rat { return f.height(v.at).Quo(v.at.weight()) }))
}

// covers reports whether q lies within p.
func (p polytope) covers(q polytope) bool {
	return !slices.ContainsFunc(p.walls, func(w wall) bool { return q.dips(w.side) })
}

// bits returns the size of the longest number in a vertex.
func (p polytope) bits() (n int) {
	for _, v := range p.vertices {
		for _, x := range v.at {
			n = max(n, x.Bits())
		}
	}
	return n
}

// slabs cuts p where u equals one of the rising levels. It yields each part
// with the number of levels below it.
func (p polytope) slabs(u affine, levels []exact.Rat) iter.Seq2[int, polytope] {
	return func(yield func(int, polytope) bool) {
		first, last := len(levels), 0
		for _, v := range p.vertices {
			i, touches := slices.BinarySearchFunc(levels, u.height(v.at), func(level, height exact.Rat) int {
				return level.Mul(v.at.weight()).Cmp(height)
			})
			if last = max(last, i); touches {
				i++
			}
			first = min(first, i)
		}
		i := first
		for ; i < last; i++ {
			var below polytope
			if below, p = p.cut(u.plus(levels[i].Neg())); !yield(i, below) {
				return
			}
		}
		yield(i, p)
	}
}

// cut returns the parts of p where h ≤ 0 and h ≥ 0, for an h that takes both
// signs on p. The last wall of each is the new one.
func (p polytope) cut(h affine) (below, above polytope) {
	id := p.walls[len(p.walls)-1].id + 1
	heights := each(p.vertices, func(v vertex) exact.Rat { return h.height(v.at) })
	under, over := make([]vertex, 0, len(heights)+1), make([]vertex, 0, len(heights)+1)
	onCut := func(at point, walls []int) {
		v := vertex{at, with(walls, id)}
		under, over = append(under, v), append(over, v)
	}
	for i, v := range p.vertices {
		switch heights[i].Sign() {
		case 0:
			onCut(v.at, v.walls)
		case 1:
			over = append(over, v)
		case -1:
			under = append(under, v)
			for j, w := range p.vertices {
				if heights[j].Sign() <= 0 {
					continue
				}
				if walls, isEdge := p.edge(i, j); isEdge {
					onCut(crossing(v.at, w.at, heights[i], heights[j]), walls)
				}
			}
		}
	}
	return trimmed(with(p.walls, wall{id, h.times(exact.Int(-1))}), under), trimmed(with(p.walls, wall{id, h}), over)
}

// edge returns the walls through two vertices, and whether these span an edge:
// that is so exactly if no third vertex lies on all of those walls.
func (p polytope) edge(i, j int) (walls []int, isEdge bool) {
	for _, id := range p.vertices[i].walls {
		if p.vertices[j].on(id) {
			walls = append(walls, id)
		}
	}
	if len(walls) < p.dim()-1 {
		return nil, false
	}
	for k, v := range p.vertices {
		if k != i && k != j && !slices.ContainsFunc(walls, v.off) {
			return nil, false
		}
	}
	return walls, true
}

func (v vertex) on(id int) bool { return slices.Contains(v.walls, id) }

func (v vertex) off(id int) bool { return !v.on(id) }

// trimmed returns the polytope without the walls that are not facets: those
// that touch no vertex, or only vertices of one other wall. It takes ownership
// of both lists.
func trimmed(walls []wall, vertices []vertex) polytope {
	for i := 0; i < len(walls); i++ {
		id := walls[i].id
		first := slices.IndexFunc(vertices, func(v vertex) bool { return v.on(id) })
		hides := func(other int) bool {
			return other != id && !slices.ContainsFunc(vertices[first+1:], func(v vertex) bool { return v.on(id) && v.off(other) })
		}
		if first < 0 || slices.ContainsFunc(vertices[first].walls, hides) {
			walls = slices.Delete(walls, i, i+1)
			forget(vertices, id)
			i--
		}
	}
	return polytope{walls, vertices}
}

// forget takes a wall from the lists of the vertices.
func forget(vertices []vertex, id int) {
	for i, v := range vertices {
		if k := slices.Index(v.walls, id); k >= 0 {
			vertices[i].walls = slices.Concat(v.walls[:k], v.walls[k+1:])
		}
	}
}

// facet returns the part of p on wall i. It is flat until it is seen through
// [chartOn] of that wall.
func (p polytope) facet(i int) polytope {
	id := p.walls[i].id
	vertices := slices.DeleteFunc(slices.Clone(p.vertices), func(v vertex) bool { return v.off(id) })
	forget(vertices, id)
	return trimmed(slices.Concat(p.walls[:i], p.walls[i+1:]), vertices)
}

// in returns p in new coordinates, with its vertices in a canonical order.
func (p polytope) in(c chart) polytope {
	vertices := each(p.vertices, func(v vertex) vertex { return vertex{c.forth.at(v.at), v.walls} })
	slices.SortFunc(vertices, func(v, w vertex) int { return slices.CompareFunc(v.at, w.at, exact.Rat.Cmp) })
	return polytope{each(p.walls, func(w wall) wall { return wall{w.id, w.side.after(c.back)} }), vertices}
}

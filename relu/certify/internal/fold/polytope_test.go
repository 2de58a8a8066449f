package fold

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relucert/relucert/exact"
)

// In a pyramid times a square, the copy of the square at the apex lies on four
// facets, as many as an edge in five dimensions. Its diagonals are no edges.
func TestCutCrossesEdgesOnly(t *testing.T) {
	wide, unit := exact.Range{Lo: exact.Int(-1), Hi: exact.Int(1)}, exact.Range{Hi: exact.Int(1)}
	p := boxPolytope([]exact.Range{wide, wide, unit, unit, unit})
	for _, slope := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		p, _ = p.cut(exact.Ints(slope[0], slope[1], 1, 0, 0, -1))
	}
	count := func(p polytope) [2]int { return [2]int{len(p.vertices), len(p.walls)} }
	assert.Equal(t, [2]int{5 * 4, 5 + 4}, count(p))

	triangle, pentagon := p.cut(exact.Ints(0, 0, 0, 2, 2, -1))
	assert.Equal(t, [2]int{5 * 3, 5 + 3}, count(triangle))
	assert.Equal(t, [2]int{5 * 5, 5 + 5}, count(pentagon))
}

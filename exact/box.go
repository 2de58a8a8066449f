package exact

import (
	"fmt"
	"slices"
	"strings"
)

// A Range is the closed interval from Lo to Hi.
type Range struct{ Lo, Hi Rat }

// Width returns Hi − Lo.
func (r Range) Width() Rat { return r.Hi.Sub(r.Lo) }

// Mid returns the midpoint.
func (r Range) Mid() Rat { return r.Lo.Add(r.Hi).Shift(-1) }

// MaxAbs returns the largest absolute value in r.
func (r Range) MaxAbs() Rat { return Max(r.Lo.Abs(), r.Hi.Abs()) }

// Contains reports whether x lies in r.
func (r Range) Contains(x Rat) bool { return r.Lo.Cmp(x) <= 0 && x.Cmp(r.Hi) <= 0 }

// Covers reports whether s lies within r.
func (r Range) Covers(s Range) bool { return r.Contains(s.Lo) && r.Contains(s.Hi) }

// String writes r as [-1,1].
func (r Range) String() string { return fmt.Sprintf("[%v,%v]", r.Lo, r.Hi) }

// A Box is a product of non-empty ranges. The zero value has no dimensions.
type Box struct{ sides []Range }

// NewBox returns the product of the given ranges. It panics on a reversed one.
func NewBox(sides ...Range) Box {
	for _, side := range sides {
		if side.Lo.Cmp(side.Hi) > 0 {
			panic("exact: reversed range " + side.String())
		}
	}
	return Box{slices.Clone(sides)}
}

// Cube returns [lo,hi]^dim.
func Cube(lo, hi Rat, dim int) Box { return NewBox(slices.Repeat([]Range{{lo, hi}}, dim)...) }

// Dim returns the number of dimensions.
func (b Box) Dim() int { return len(b.sides) }

// Side returns the range of coordinate i.
func (b Box) Side(i int) Range { return b.sides[i] }

// Sides returns the range of every coordinate.
func (b Box) Sides() []Range { return slices.Clone(b.sides) }

// Mid returns the centre.
func (b Box) Mid() []Rat {
	mid := make([]Rat, len(b.sides))
	for i, side := range b.sides {
		mid[i] = side.Mid()
	}
	return mid
}

// Contains reports whether x is a point of b.
func (b Box) Contains(x []Rat) bool { return slices.EqualFunc(b.sides, x, Range.Contains) }

// Covers reports whether c lies within b.
func (b Box) Covers(c Box) bool { return slices.EqualFunc(b.sides, c.sides, Range.Covers) }

// String writes b as [0,1], [-1,1]^2 or [0,1]x[-1,1].
func (b Box) String() string {
	sides := make([]string, len(b.sides))
	for i, side := range b.sides {
		sides[i] = side.String()
	}
	if len(sides) > 1 && !slices.ContainsFunc(sides, func(s string) bool { return s != sides[0] }) {
		return fmt.Sprintf("%s^%d", sides[0], len(sides))
	}
	return strings.Join(sides, "x")
}

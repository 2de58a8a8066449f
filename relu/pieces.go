package relu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
)

// A Line is the function x ↦ Slope·x + Intercept.
type Line struct{ Slope, Intercept exact.Rat }

// At returns the value of l at x.
func (l Line) At(x exact.Rat) exact.Rat { return l.Slope.Mul(x).Add(l.Intercept) }

// plus returns l + c·m.
func (l Line) plus(c exact.Rat, m Line) Line {
	return Line{l.Slope.Add(c.Mul(m.Slope)), l.Intercept.Add(c.Mul(m.Intercept))}
}

// Piecewise is a continuous function of one variable, by its maximal linear
// pieces: at every break, some output changes its slope.
type Piecewise struct {
	// Breaks lists the points where two pieces meet, in rising order. The
	// ends of the domain are not among them.
	Breaks []exact.Rat
	// Lines[i][k] is output k on piece i, which lies between Breaks[i−1] and
	// Breaks[i]. The first and last pieces reach to the ends of the domain.
	Lines [][]Line
}

// Len returns the number of pieces.
func (p Piecewise) Len() int { return len(p.Lines) }

// LinesAt returns the line of each output on a piece that holds x.
func (p Piecewise) LinesAt(x exact.Rat) []Line {
	i, _ := slices.BinarySearchFunc(p.Breaks, x, exact.Rat.Cmp)
	return p.Lines[i]
}

// ErrTooManyPieces is the error for a network with more pieces than the limit.
var ErrTooManyPieces = errors.New("too many linear pieces")

// Pieces returns the linear pieces on ℝ of a network with one input. It fails
// with [ErrTooManyPieces] as soon as some layer has more than limit of them.
func (n Network) Pieces(limit int) (Piecewise, error) { return n.pieces(nil, limit) }

// PiecesOn is [Network.Pieces] on a range. A single point has one piece.
func (n Network) PiecesOn(r exact.Range, limit int) (Piecewise, error) {
	if r.Lo.Cmp(r.Hi) > 0 {
		return Piecewise{}, fmt.Errorf("the range %v is reversed", r)
	}
	return n.pieces(&r, limit)
}

func (n Network) pieces(domain *exact.Range, limit int) (Piecewise, error) {
	if n.Inputs() != 1 {
		return Piecewise{}, fmt.Errorf("linear pieces need a network with one input, and this one has %d", n.Inputs())
	}
	c := curve{from: place{num: exact.Int(-1)}, to: place{num: exact.Int(1)}, first: []Line{{Slope: exact.Int(1)}}}
	if domain != nil {
		c.from, c.to = place{domain.Lo, exact.Int(1)}, place{domain.Hi, exact.Int(1)}
	}
	for i, l := range n.Layers() {
		if i > 0 && !c.rectify(limit) {
			return Piecewise{}, fmt.Errorf("%w: more than %d after layer %d of %d", ErrTooManyPieces, limit, i, n.Depth())
		}
		c.apply(l)
	}
	p := Piecewise{Lines: [][]Line{c.first}}
	for _, b := range c.bends {
		lines := slices.Clone(p.Lines[len(p.Lines)-1])
		for _, e := range b.turns {
			lines[e.Col] = lines[e.Col].plus(e.Value, b.at.line())
		}
		p.Breaks, p.Lines = append(p.Breaks, b.at.num.Quo(b.at.den)), append(p.Lines, lines)
	}
	return p, nil
}

package report

import (
	"cmp"
	"slices"

	"github.com/relucert/relucert/cli/report/internal/figure"
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props/notation"
)

// Decay returns the figure of a claim's certified error against depth, or nil
// if it has too few values for one.
func (c claim) Decay() *illustration {
	points := c.decayPoints()
	if len(points) < 3 || points[0].X.Equal(points[len(points)-1].X) {
		return nil
	}
	return &illustration{
		Name:    c.ID,
		Caption: "The certified error of " + notation.Quote(c.ID) + " against the depth of the network, on a logarithmic scale.",
		Figure:  figure.Figure{decayPanel(figure.Series{Style: figure.Dots, Colour: figure.Blue, Points: points})},
	}
}

// decayPoints returns the depth and the logarithm of each upper bound. A last
// few that lie far beyond the others would squeeze them, and are left out.
func (c claim) decayPoints() []figure.Point {
	const farFactor = 4
	values := slices.DeleteFunc(c.Values(), func(v value) bool { return v.Upper == nil || v.Upper.IsZero() })
	slices.SortStableFunc(values, func(a, b value) int { return cmp.Compare(a.Size.L, b.Size.L) })
	var points []figure.Point
	for i, v := range values {
		if i > len(values)/2 && v.Size.L > farFactor*values[i-1].Size.L {
			break
		}
		points = append(points, figure.Point{X: exact.Int(v.Size.L), Y: figure.Log2(*v.Upper)})
	}
	return points
}

func decayPanel(series ...figure.Series) figure.Panel {
	depths, exponents := figure.Extent(series...)
	return figure.Panel{
		Title:  "certified error against depth",
		X:      figure.Integers("depth $L$", exact.Range{Hi: depths.Hi}, "%v").Padded(),
		Y:      figure.PowersOfTwo("", exact.Range{Lo: exponents.Lo, Hi: exact.Max(exponents.Hi, exact.Rat{})}).Padded(),
		Series: series,
	}
}

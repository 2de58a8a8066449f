package lemmas

import (
	"slices"

	"github.com/relucert/relucert/props/proof/by"
)

// inCell is the invariant of a pair (t, H) that squares the number u by folding:
// t is the distance from u to one end of its cell, of length h. With
// t(h − t) ≤ h²/4 it bounds the error.
func inCell(t, h, u string) []string {
	return []string{"0 <= " + t + " <= h", h + " - " + u + "^2 = " + t + "*(h - " + t + ")"}
}

func squareFastProof() by.Induction {
	return by.Induction{State: "t, H", Let: []string{"h = 2*k^-n"}, Invariant: inCell("t", "H", "x"), Hence: []string{"H >= 0"}}
}

// sharpSquareFastProof adds that t is x in the cell to the right of 0. On [−1,1],
// that cell exists from the first step on.
func sharpSquareFastProof(length string, from int) by.Steps {
	return func(s *by.Script) {
		s.State("t, H")
		s.Let("h = " + length + "*k^-n")
		invariant := inCell("t", "H", "x")
		s.Conclude(
			s.Invariant("n", 0, invariant, s.Hence(invariant, "H >= 0")...),
			s.Invariant("n", from, []string{"if 0 <= x <= h then t = x"}),
		)
	}
}

func productFastProof() by.Induction {
	return by.Induction{
		State:     "s, H, t, J",
		Let:       []string{"h = 2*k^-n", "u = (x + y)/2", "v = (x - y)/2"},
		Invariant: slices.Concat(inCell("s", "H", "u"), inCell("t", "J", "v")),
		Hence:     []string{"H >= 0", "J >= 0"},
	}
}

const threeSquares = "F, H, F1, H1, F2, H2"

func threeSquaresProof() by.Induction {
	return by.Induction{
		State: threeSquares,
		Let:   []string{"u = (x + y)/2", "u1 = x/2", "u2 = y/2"},
		Invariant: slices.Concat(
			interpolates("F", "H", "u"), interpolates("F1", "H1", "u1"), interpolates("F2", "H2", "u2"),
			[]string{doubles("F", "u"), doubles("F1", "u1"), doubles("F2", "u2")},
		),
	}
}

// axisProof says that on an axis two of the three squares agree, and one is 0.
func axisProof(agrees, vanishes string) by.Induction {
	return by.Induction{State: threeSquares, Invariant: []string{
		"F" + agrees + " = F and H" + agrees + " = H", "F" + vanishes + " = 0 and H" + vanishes + " = 0",
	}}
}

package lemmas

import (
	"slices"

	"github.com/relucert/relucert/props/proof/by"
)

// interpolates is the invariant of a pair (F, H) that squares the number u, given
// in [0,1]. With F(1 − F) ≤ ¼ it bounds the error.
func interpolates(f, h, u string) []string {
	return []string{"0 <= " + f + " <= 1", h + " - " + u + "^2 = 4^-n*" + f + "*(1 - " + f + ")"}
}

// doubles says that F doubles until it first folds. So it is ½ at u = 2^-n/2.
func doubles(f, u string) string {
	return "if 0 <= 2^n*" + u + " <= 1 then " + f + " = 2^n*" + u
}

// squareProof serves Hₙ(x) on [0,1] and Hₙ(|x|) on [−1,1].
func squareProof(more ...string) by.Induction {
	return by.Induction{State: "F, H", Invariant: append(interpolates("F", "H", "x"), more...)}
}

func sharpSquareProof() by.Induction { return squareProof(doubles("F", "x")) }

// productProof has the invariant of the square for each of the two halves, which
// square (x + y)/2 and (x − y)/2 in units of scale.
func productProof(scale string, more ...string) by.Induction {
	return by.Induction{
		State:     "F, H, G, J",
		Let:       []string{"u = (x + y)/2" + scale, "v = (x - y)/2" + scale},
		Invariant: slices.Concat(interpolates("F", "H", "u"), interpolates("G", "J", "v"), more),
	}
}

func sharpProductProof(scale string) by.Induction {
	return productProof(scale, doubles("F", "u"), "if v = 0 then G = 0")
}

package lemmas

import "github.com/relucert/relucert/props/proof/by"

// toEven returns the distance from t to the nearest even integer.
func toEven(t string) string { return "abs(" + t + " - 2*floor((" + t + " + 1)/2))" }

// sawtoothProof rests on the fact that the hat function takes the distance from t
// to the nearest even integer to that from 2t.
func sawtoothProof(s *by.Script) {
	s.State("F")
	s.Reals("t")
	const gap = "floor(t + 1/2) - 2*floor((t + 1)/2)" // it is −1, 0 or 1
	folds := s.Lemma(toEven("t")+" <= 1 and "+toEven("2*t")+" = 1 - abs(2*"+toEven("t")+" - 1)",
		s.Either(gap+" >= -1", gap+" >= 0", gap+" >= 1", gap+" >= 2"))
	starts := s.Lemma("if 0 <= x <= 1 then "+toEven("x")+" = x",
		s.Either("floor((x + 1)/2) >= 0", "floor((x + 1)/2) >= 1", "floor((x + 1)/2) >= 2"))
	s.Conclude(
		s.Induct("n", 0, "if 0 <= x <= 1 then F = "+toEven("2^n*x"), starts, folds.At("t = 2^n*x")),
		s.Invariant("n", 1, []string{"if x <= 0 then F = 0", "if x >= 1 then F = 0"}),
	)
}

// cellProof serves the claims that 2ⁿx = t lies between 2j and an odd neighbour.
func cellProof(s *by.Script) {
	const gap = "floor((t + 1)/2) - j"
	s.Conclude(s.Either(gap+" >= 0", gap+" >= 1", gap+" >= 2"))
}

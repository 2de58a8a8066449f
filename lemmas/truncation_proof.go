package lemmas

import "github.com/relucert/relucert/props/proof/by"

func tailProof(s *by.Script) {
	s.Integers("j")
	falls := s.Induct("j", 0, "if 0 < delta <= 1 and p >= 0 then (1 - delta)^(p + j) <= (1 - delta)^p")
	s.Reals("c")
	term := s.Lemma("if -c <= m <= c then -abs(a)*c <= a*m <= abs(a)*c")
	s.Conclude(s.Invariant("N", 0, []string{"-(1 - delta)^p*A <= tail <= (1 - delta)^p*A"}, falls.At("j = q - p"), term.At("c = (1 - delta)^p")))
}

// degreeProof is (1 − δ)ᵖ ≤ exp(−pδ), where pδ ≥ log₂(1/ε) ≥ log(1/ε).
func degreeProof(s powers) {
	large := s.Have("1/epsilon > 1")
	steps := s.Have("p >= 0 and p*delta >= log2(1/epsilon) >= log(1/epsilon)", large)
	small := s.Lemma("if epsilon > 0 and z >= log(1/epsilon) then exp(-z) <= epsilon",
		s.expIncreases().At("a = z", "b = log(1/epsilon)"), s.ExpOfSum("z", "-z"), s.ExpOfSum("0", "0"))
	s.Conclude(steps, small.At("z = p*delta"), s.growth().At("a = 1", "b = 1 - delta", "z = -delta", "k = p"))
}

func monomialSizeProof(s *by.Script) {
	s.Conclude(s.Invariant("q", 0, []string{"-(1 - delta)^q <= m <= (1 - delta)^q"}))
}

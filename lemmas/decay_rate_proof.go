package lemmas

// decayRateProof undoes the depth bound one function at a time: the power, the
// affine map, and the logarithm.
func decayRateProof(s powers) {
	s.Reals("r")
	strictly := s.Induct("k", 1, "if 0 <= a < b then a^k < b^k")
	root := s.Lemma("if L > 0 and k >= 1 then (L^(1/k))^k = L", s.ofExp().At("z = log(L)/k"))
	power := s.Lemma("if L > 0 and k >= 1 and a >= 0 then L <= a^k iff L^(1/k) <= a",
		root, s.monotone().At("a = L^(1/k)", "b = a"), strictly.At("b = L^(1/k)"))
	affine := s.Lemma("if a > 0 and b > 0 then r <= e*(z/b/a + 1) iff a*(r/e - 1)*b <= z")
	logarithm := s.Lemma("if epsilon > 0 then z <= log(1/epsilon) iff epsilon <= exp(-z)",
		s.expIncreases().At("a = log(1/epsilon)", "b = z"), s.ExpOfSum("z", "-z"), s.ExpOfSum("0", "0"))
	s.Conclude(
		s.Have("d*delta > 0 and 1/epsilon > 1"), s.Have("log2(1/epsilon)/(d*delta)*e >= 0"),
		power.At("k = 2*d", "a = e*(log2(1/epsilon)/(d*delta) + 1)"),
		affine.At("a = d*delta", "b = log(2)", "z = log(1/epsilon)", "r = L^(1/(2*d))"),
		logarithm.At("z = d*delta*(L^(1/(2*d))/e - 1)*log(2)"),
	)
}

package lemmas

func factorialProof(s powers) {
	scaled := s.Lemma("if k >= 0 then (k/e)^k*exp(k) = k^k", s.ofProduct().At("a = k/e", "b = e"), s.ofExp().At("z = 1"))
	s.Conclude(scaled.At("k = d"), s.summand(s.successor()).At("k = d"))
}

func summandProof(s powers) { s.Conclude(s.summand(s.successor()).At("k = d")) }

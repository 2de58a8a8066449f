package lemmas

import "github.com/relucert/relucert/props/proof/by"

// depthBoundProof compares both factors of the depth with Q = (e(t/d + 1))^d,
// where t = log₂(1/ε)/δ. For d ≥ 3, C(p+d, d) ≤ eQ and p(n+2) ≤ Q/e. For d = 2
// the binomial coefficient is a quadratic in p.
func depthBoundProof(s powers) {
	s.Reals("t, c")
	const (
		given = "t >= 0 and 0 <= n <= p <= t + 1"
		q     = "(e*(t/d + 1))^d"
		bound = "p*(n + 2)*binom(p + d, d) <= (e*(t/d + 1))^(2*d)"
	)
	monotone, ofProduct, ofExp, successor := s.monotone(), s.ofProduct(), s.ofExp(), s.successor()
	product := s.Lemma("if 0 <= a <= b and 0 <= c <= z then a*c <= b*z")
	layers := s.Lemma("if " + given + " then 0 <= p*(n + 2) <= (t + 1)*(t + 3)")

	shifted := s.Lemma("if t >= 0 and 0 <= p <= t + 1 and d >= 1 then (p + d)^d <= e*(t + d)^d",
		monotone.At("a = p + d", "b = t + d + 1", "k = d"), successor.At("a = t + d", "k = d"))
	terms := s.Lemma("if t >= 0 and 0 <= p <= t + 1 and d >= 1 then 0 <= binom(p + d, d) <= e*"+q,
		s.binomial(monotone).At("j = p", "k = d"), shifted, s.overFactorial(successor, ofProduct, ofExp).At("a = t + d", "k = d"))

	bernoulli := s.Induct("k", 1, "if z >= 0 then (1 + z)^k >= 1 + k*z + k*(k - 1)/2*z^2")
	quadratic := s.Lemma("if t >= 0 and d >= 3 then (1 + t/d)^d >= 1 + t + t^2/3", bernoulli.At("z = t/d", "k = d"))
	large := s.Lemma("if d >= 3 then exp(d) >= 4*e", s.ExpOfSum("d - 1", "1"), s.ExpOfSum("d - 2", "1"))
	factors := s.Lemma("if d >= 0 then "+q+" = exp(d)*(1 + t/d)^d", ofProduct.At("a = e", "b = 1 + t/d", "k = d"), ofExp.At("z = 1", "k = d"))
	room := s.Lemma("if t >= 0 and d >= 3 then e*(t + 1)*(t + 3) <= "+q,
		quadratic, large, factors, product.At("a = 4*e", "b = exp(d)", "c = 1 + t + t^2/3", "z = (1 + t/d)^d"))

	square := s.Induct("k", 0, "a^(2*k) = (a^k)^2")
	join := s.Lemma("if 0 <= a <= b and 0 <= c <= e*z and e*b <= z then a*c <= z^2", product.At("z = e*z"))
	many := s.Lemma("if "+given+" and d >= 3 then "+bound, layers, terms, room, square.At("a = e*(t/d + 1)", "k = d"),
		join.At("a = p*(n + 2)", "b = (t + 1)*(t + 3)", "c = binom(p + d, d)", "z = "+q))

	s.Conclude(s.Induct("d", 2, "if "+given+" then "+bound, twoVariables(s, given, layers, product), many.At("d = d + 1")).
		At("t = log2(1/epsilon)/delta"))
}

func twoVariables(s powers, given string, layers, product by.Fact) by.Fact {
	pairs := s.Lemma("if 0 <= p <= t + 1 then 0 <= binom(p + 2, 2) <= (t + 2)*(t + 3)/2")
	quartic := s.Lemma("if t >= 0 then (t + 1)*(t + 3)*(t + 2)*(t + 3)/2 <= (t + 2)^4 <= (e*(t/2 + 1))^4")
	return s.Lemma("if "+given+" then p*(n + 2)*binom(p + 2, 2) <= (e*(t/2 + 1))^4", layers, pairs, quartic,
		product.At("a = p*(n + 2)", "b = (t + 1)*(t + 3)", "c = binom(p + 2, 2)", "z = (t + 2)*(t + 3)/2"))
}

func binomialProof(s powers) {
	s.Conclude(s.binomial(s.monotone()).At("j = p", "k = d"),
		s.overFactorial(s.successor(), s.ofProduct(), s.ofExp()).At("a = p + d", "k = d"))
}

// constantProof uses e² = exp(1/k)^(2k) ≥ (1 + 1/k)^(2k), with k = 32.
func constantProof(s powers) {
	doubling := s.Lemma("if 0 <= a <= exp(z) then a^2 <= exp(2*z)", s.ExpOfSum("z", "z"))
	s.Conclude(
		doubling.At("z = 1/32", "a = 33/32"), doubling.At("z = 1/16", "a = (33/32)^2"), doubling.At("z = 1/8", "a = (33/32)^4"),
		doubling.At("z = 1/4", "a = (33/32)^8"), doubling.At("z = 1/2", "a = (33/32)^16"), doubling.At("z = 1", "a = (33/32)^32"),
	)
}

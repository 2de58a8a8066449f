package lemmas

import (
	"fmt"

	"github.com/relucert/relucert/props/proof/by"
)

// powers proves the laws of powers and of exp that a script asks for. They speak
// of real numbers a, b, z and integers j, k.
type powers struct{ *by.Script }

func withPowers(script func(s powers)) by.Steps {
	return func(s *by.Script) {
		s.Reals("a, b, z")
		s.Integers("j, k")
		script(powers{s})
	}
}

func (s powers) monotone() by.Fact { return s.Induct("k", 0, "if 0 <= a <= b then a^k <= b^k") }

func (s powers) ofProduct() by.Fact { return s.Induct("k", 0, "(a*b)^k = a^k*b^k") }

func (s powers) ofExp() by.Fact {
	return s.Induct("k", 0, "exp(z)^k = exp(k*z)", s.ExpOfSum("0", "0"), s.ExpOfSum("k*z", "z"))
}

func (s powers) expIncreases() by.Fact {
	return s.Lemma("a < b iff exp(a) < exp(b)", s.ExpOfSum("a", "b - a"), s.ExpOfSum("b", "a - b"))
}

// logarithm compares log₂ a with a multiple of k, from [powers.expIncreases]. Bits is 1 or 2.
func (s powers) logarithm(bits int, increases by.Fact) by.Fact {
	exponent, step := fmt.Sprint(bits, "*k*log(2)"), fmt.Sprint(bits, "*log(2)")
	power := s.Induct("k", 0, fmt.Sprintf("exp(%s) = %d^k", exponent, 1<<bits),
		s.ExpOfSum("0", "0"), s.ExpOfSum("log(2)", "log(2)"), s.ExpOfSum(exponent, step))
	return s.Lemma(fmt.Sprintf("if a > 0 and k >= 0 then log2(a) <= %d*k iff a <= %d^k", bits, 1<<bits),
		power, increases.At("a = "+exponent, "b = log(a)"))
}

// growth is (1 + z)ᵏ ≤ exp(kz), scaled by aᵏ.
func (s powers) growth() by.Fact {
	factor := s.Lemma("if a >= 0 then a*(1 + z) <= a*exp(z)")
	return s.Induct("k", 0, "if a >= 0 and 0 <= b <= a*(1 + z) then b^k <= a^k*exp(k*z)", factor, s.ExpOfSum("k*z", "z"))
}

// successor is (1 + 1/a)ᵏ ≤ e for a ≥ k.
func (s powers) successor() by.Fact {
	return s.Lemma("if 1 <= k <= a then (a + 1)^k <= e*a^k", s.growth().At("b = a + 1", "z = 1/k"))
}

// summand is kᵏ/k! ≤ eᵏ, from [powers.successor].
func (s powers) summand(successor by.Fact) by.Fact {
	return s.Induct("k", 1, "k^k <= exp(k)*factorial(k)", successor.At("a = k"), s.ExpOfSum("k", "1"))
}

// overFactorial is aᵏ/k! ≤ (ea/k)ᵏ.
func (s powers) overFactorial(successor, ofProduct, ofExp by.Fact) by.Fact {
	scaled := s.Lemma("if k >= 1 then (e*a/k)^k*k^k = exp(k)*a^k",
		ofProduct.At("a = e*a/k", "b = k"), ofProduct.At("b = e"), ofExp.At("z = 1"))
	whole := s.Lemma("if k >= 1 and a >= 0 then a^k <= (e*a/k)^k*factorial(k)",
		scaled, s.summand(successor), s.Lemma("if k >= 1 and a >= 0 then e*a/k >= 0"))
	return s.Lemma("if k >= 1 and a >= 0 then a^k/factorial(k) <= (e*a/k)^k", whole)
}

// binomial bounds C(j+k, k), a product of k factors over k!, by the largest factor.
func (s powers) binomial(monotone by.Fact) by.Fact {
	rising := s.Induct("k", 0, "if j >= 0 then factorial(j + k) <= factorial(j)*(j + k)^k", monotone.At("a = j + k", "b = j + k + 1"))
	return s.Lemma("if j >= 0 and k >= 0 then 0 <= binom(j + k, k) <= (j + k)^k/factorial(k)", rising)
}

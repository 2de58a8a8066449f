package lemmas

import (
	"fmt"

	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
)

// accuracyProof writes r for max(1, p − 1)/ε. Then n + 1 ≥ ½·log₂ r gives
// 4ⁿ⁺¹ ≥ r, and r ≤ 2ᵖ·2ᵖ gives n ≤ p.
func accuracyProof(s powers) {
	s.Let("r = max(1, p - 1)/epsilon")
	increases := s.expIncreases()
	logarithm := func(bits int) by.Fact {
		exponent, step := fmt.Sprint(bits, "*k*log(2)"), fmt.Sprint(bits, "*log(2)")
		power := s.Induct("k", 0, fmt.Sprintf("exp(%s) = %d^k", exponent, 1<<bits),
			s.ExpOfSum("0", "0"), s.ExpOfSum("log(2)", "log(2)"), s.ExpOfSum(exponent, step))
		return s.Lemma(fmt.Sprintf("if a > 0 and k >= 0 then log2(a) <= %d*k iff a <= %d^k", bits, 1<<bits),
			power, increases.At("a = "+exponent, "b = log(a)"))
	}
	twos, fours := logarithm(1), logarithm(2)

	large := s.Have("1/epsilon > 1")
	degree := s.Have("p >= log2(1/epsilon) > 0 and p > 0", large)
	inverse := s.Have("1/epsilon <= 2^p", large, degree, twos.At("a = 1/epsilon", "k = p"))
	small := s.Have("0 < r <= 4^p", large, degree, inverse, s.Induct("k", 0, "2^k >= k + 1").At("k = p"))
	few := s.Have("1 <= n <= p", degree, small, fours.At("a = r", "k = p"))
	s.Conclude(few, s.Have("r <= 4^(n + 1)", small, few, fours.At("a = r", "k = n + 1")))
}

// weightedSum states that errors of at most ε in the monomials add up to at most
// ε‖a‖ in a finite sum.
func weightedSum() props.Statement {
	return props.Recurrence{
		Params: props.Params{props.Real("epsilon >= 0", ""), props.Integer("N >= 0", "").DrawnUpTo(8)}, Count: "N",
		Terms: props.Params{props.Real("a", ""), props.Real("m", ""), props.Real("m - epsilon <= g <= m + epsilon", "")},
		Sequences: []props.Sequence{
			{Name: "f", First: "0", Next: "f + a*m"}, {Name: "R", First: "0", Next: "R + a*g"}, {Name: "A", First: "0", Next: "A + abs(a)"},
		},
	}.Satisfies("abs(f - R) <= epsilon*A")
}

func weightedSumProof(s *by.Script) {
	s.Conclude(s.Invariant("N", 0, []string{"-epsilon*A <= f - R <= epsilon*A"}))
}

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

	large := s.Lemma("if 0 < epsilon < 1 then 1/epsilon > 1")
	degree := s.Lemma("if 0 < delta <= 1 and a > 1 and p >= log2(a)/delta then p >= log2(a) and p > 0")
	small := s.Lemma("if p >= 1 and 0 < a <= 2^p then 0 < max(1, p - 1)*a <= 4^p and (p - 1)*a <= max(1, p - 1)*a",
		s.Induct("k", 0, "2^k >= k + 1").At("k = p"))
	enough := s.Lemma("if n >= 0 and z <= 4^(n + 1) then z*4^-(n + 1) <= 1")
	s.Conclude(
		large, degree.At("a = 1/epsilon"), twos.At("a = 1/epsilon", "k = p"), small.At("a = 1/epsilon"),
		fours.At("a = r", "k = p"), fours.At("a = r", "k = n + 1"), enough.At("z = (p - 1)/epsilon"),
	)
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

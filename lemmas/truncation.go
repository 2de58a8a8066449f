package lemmas

import (
	"math/big"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
)

// Truncation cuts a power series off at the degree that the accuracy needs.
var Truncation = Catalogue.Add("truncation", "Truncating a power series", func(l *props.Lemma) {
	l.From(lecture, "video 5, Approximating Real-Analytic Functions: truncation")
	l.Says(`Let $f = \sum_k a_k x^k$ in $d$ variables, with $\|a\| = \sum_k |a_k|$, and let $f_p$ keep its terms of degree at most $p$.`)
	delta, epsilon := props.Real("0 < delta <= 1", "1/32, 1/8, 1/2, 1"), props.Real("0 < epsilon < 1", "2^-64, 2^-9, 1/10, 1/2")

	p, count := props.Integer("p >= 0", "").DrawnUpTo(8), props.Integer("N >= 0", "").DrawnUpTo(8)
	l.Step("monomials", props.Recurrence{
		Params: props.Params{delta, props.Integer("q >= 0", "").DrawnUpTo(12)}, Count: "q",
		Terms:     props.Params{props.Real("-1 + delta <= x <= 1 - delta", "")},
		Sequences: []props.Sequence{{Name: "m", First: "1", Next: "x*m"}},
	}.Satisfies("abs(m) <= (1 - delta)^q")).Proof(by.Steps(monomialSizeProof)).
		Note(`So a monomial of degree $q$ is at most $(1-\delta)^q$ on $[-1+\delta, 1-\delta]^d$.`)
	l.Claim("tail", props.Recurrence{
		Params: props.Params{delta, p, count}, Count: "N",
		Terms: props.Params{
			props.Real("a", ""), props.Integer("q > p", "").DrawnUpTo(16), props.Real("-(1 - delta)^q <= m <= (1 - delta)^q", ""),
		},
		Sequences: []props.Sequence{{Name: "tail", First: "0", Next: "tail + a*m"}, {Name: "A", First: "0", Next: "A + abs(a)"}},
	}.Satisfies("abs(tail) <= (1 - delta)^p*A")).Proof(by.Steps(tailProof)).RestsOn(l.Own("monomials")).
		Note(`The tail is any $N$ terms of $f - f_p$, with coefficients $a_k$ and monomials $m_k$ of degrees $q_k$, and $A_N \le \|a\|$.`)
	l.Step("polynomials", props.Property(`$|f - f_p| \le (1-\delta)^p \|a\|$ on $[-1+\delta, 1-\delta]^d$, for finite sums`, func(t *rapid.T) {
		d, p := rapid.IntRange(1, 3).Draw(t, "d"), rapid.IntRange(0, 8).Draw(t, "p")
		r := exact.Int(1).Sub(props.Params{delta}.Draw(t).Rat("delta"))
		f, x := polynomials(d, 6).Draw(t, "f"), props.Point(exact.Cube(r.Neg(), r, d)).Draw(t, "x")
		var tail, norm exact.Rat
		for k, a := range f.Terms() {
			if norm = norm.Add(a.Abs()); k.Degree() > p {
				tail = tail.Add(exact.Term(a, k).At(x...))
			}
		}
		props.AtMost(t, tail.Abs(), r.Pow(p).Mul(norm))
	}))
	l.Claim("degree", props.Inequality("(1 - delta)^p <= epsilon", delta, epsilon, degree())).Proof(withPowers(degreeProof)).
		Neighbour(props.Inequality("(1 - delta)^p <= epsilon^2", delta, epsilon, degree()))

	l.Step("count", props.Worded{
		Params: props.Params{props.Integer("d >= 1", "1..5").DrawnUpTo(6), props.Integer("p >= 0", "0..12").DrawnUpTo(18)},
		Says:   `there are $\binom{p+d}{d}$ monomials of degree at most $p$`,
		Method: "counting",
		Decide: func(t require.TestingT, v props.Values) {
			d, p := v.Int("d"), v.Int("p")
			require.Equal(t, new(big.Int).Binomial(int64(p+d), int64(d)).Int64(), countMonomials(d, p))
		},
	})
})

// degree is the parameter p of the analytic theorem.
func degree() props.Param { return props.Integer("p = ceil(log2(1/epsilon)/delta)", "") }

// countMonomials counts the exponents k ∈ ℕ^d with |k| ≤ p, one by one.
func countMonomials(d, p int) (count int64) {
	if d == 0 {
		return 1
	}
	for k := 0; k <= p; k++ {
		count += countMonomials(d-1, p-k)
	}
	return count
}

// polynomials generates polynomials in d variables, with exponents up to top.
func polynomials(d, top int) *rapid.Generator[exact.Poly] {
	term := rapid.Custom(func(t *rapid.T) exact.Poly {
		k := rapid.SliceOfN(rapid.IntRange(0, top), d, d).Draw(t, "k")
		return exact.Term(props.Matrix(1, 1).Draw(t, "a").At(0, 0), exact.MonomialOf(k...))
	})
	return rapid.Map(rapid.SliceOfN(term, 1, 6), func(terms []exact.Poly) exact.Poly { return exact.SumOf(terms...) })
}

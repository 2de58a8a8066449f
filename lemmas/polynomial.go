package lemmas

import (
	"context"
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

// Polynomial shares products between the terms of a polynomial.
var Polynomial = Catalogue.Add("polynomial", "Polynomials with shared products", func(l *props.Lemma) {
	l.Says(`By Horner's rule in each variable, a downward-closed set of $T$ exponents needs $T - 1$ products, ` +
		`where the lecture spends $p$ on each. Below, $f$ is the sum of all monomials of degree at most $p$.`)
	l.BuildsOn(Product, Monomial)
	f := func(v props.Values) exact.Poly {
		var terms []exact.Poly
		for k := range approx.ExpSeries(slices.Repeat(exact.Ints(1), v.Int("d"))...).Truncation(v.Int("p")).Terms() {
			terms = append(terms, exact.Term(exact.Int(1), k))
		}
		return exact.SumOf(terms...)
	}
	full := props.Approximation{
		Params: props.Params{
			props.Integer("n >= 1", "2, 10").DrawnUpTo(12), props.Integer("d >= 1", "1..3").DrawnUpTo(3), props.Integer("p >= 1", "1, 2, 5").DrawnUpTo(5),
		},
		Network: func(v props.Values) relu.Network { return approx.Polynomial(f(v), v.Int("d"), v.Int("n")) },
		Certified: func(ctx context.Context, v props.Values) (certify.Bound, error) {
			return approx.CertifiedPolynomial(ctx, f(v), v.Int("d"), v.Int("n"))
		},
		Domain: "[-1,1]^d", Target: "f(x)",
		TargetAt: func(v props.Values) expr.Expr { return expr.FromPoly(f(v), v.Int("d")) },
	}

	l.Claim("error", full.ErrorAtMost("p*binom(p + d, d)*2^(-2*(n+1))")).Neighbour(full.ErrorAtMost("2^(-2*(n+2))"))
	l.Claim("size", full.Size("B <= 4*binom(p + d, d)", "W <= 2*d + 9", "L <= (binom(p + d, d) - 1)*(n + 1) + 1"))
	l.Step("any", props.Property(`Any $f$ whose exponents lie in a downward-closed set of $T$ has a network with `+
		`$L \le (T-1)(n+1) + 1$ and an error of at most $\deg f \cdot \|a\| \cdot 2^{-2(n+1)}$`, func(t *rapid.T) {
		n, d := rapid.IntRange(1, 10).Draw(t, "n"), rapid.IntRange(1, 3).Draw(t, "d")
		f, x := polynomials(d, 3).Draw(t, "f"), props.Point(exact.Cube(exact.Int(-1), exact.Int(1), d)).Draw(t, "x")
		net, norm := approx.Polynomial(f, d, n), props.Must(approx.PolynomialSeries(f, d).Norm().Exact(nil))
		props.AtMost(t, net.At(x...).Sub(f.At(x...)).Abs(), exact.Int(f.Degree()).Mul(norm).Shift(-2*(n+1)))
		require.LessOrEqual(t, net.Depth(), (len(divisors(f))-1)*(n+1)+1)
	}))
})

// divisors returns the least downward-closed set that holds 1 and the monomials of f.
func divisors(f exact.Poly) map[exact.Monomial]bool {
	closed := map[exact.Monomial]bool{{}: true}
	var add func(exact.Monomial)
	add = func(m exact.Monomial) {
		closed[m] = true
		for v := range m.Powers() {
			if lower, _ := m.Quo(exact.VarPower(v, 1)); !closed[lower] {
				add(lower)
			}
		}
	}
	for m := range f.Terms() {
		add(m)
	}
	return closed
}

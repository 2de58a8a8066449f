package lemmas

import (
	"context"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

// Monomial multiplies p coordinates by a chain of product networks.
var Monomial = Catalogue.Add("monomial", "Monomials by a chain of products", func(l *props.Lemma) {
	l.From(lecture, "video 5, Proof: Approximating Monomials")
	l.Says(`The step $\Psi_i$ maps $(x, y)$ to $(x, m(x_i, y))$, where $m$ is the product network, and $\Phi$ chains $p$ steps. ` +
		`Their errors add up; the lemma as printed holds by another network.`)
	l.BuildsOn(Product, SparseConcat)
	chain := monomials(approx.Monomial, approx.CertifiedMonomial)
	short := chain
	short.Params = slices.Clone(chain.Params)
	short.Params[2] = props.Integer("1 <= p <= 3", "1..3")

	l.Claim("error", chain.ErrorAtMost("min((p - 1)*2^(-2*(n+1)), 2^-n)")).
		Neighbour(chain.ErrorAtMost("min(p - 1, 1)*2^(-2*(n+1))")).
		Corrects(props.Erratum{
			Number:  10,
			Kind:    props.FailedStep,
			Printed: chain.ErrorAtMost("2^(-2*n-1)"),
			Witness: "n=2, d=2, i=(1, 1, 2, 2), x=(5/8, 7/8)",
			Edit:    `The chain errs by at most $\min((p-1) 2^{-2(n+1)}, 2^{-n})$. The printed bound holds for $p \le 3$, and for every $p$ by another network.`,
		})
	l.Claim("size", chain.Size("B <= 8", "W <= 2*d + 10", "L = p*(n + 2)"))

	l.Step("recurrence", chainOfProducts().Satisfies("abs(z - P) <= min((p - 1)*2^(-2*(n+1)), 2^-n)")).Proof(by.Steps(recurrenceProof)).
		Note(`$\Phi_n$ is the product network, so $z_p$ is what the chain computes from the factors $a_1, \dots, a_p$.`)
	l.Step("short", short.ErrorAtMost("2^(-2*n-1)"))
	l.Step("depth", chain.Size("L = p*(n + 2)")).Corrects(props.Erratum{
		Number:  9,
		Kind:    props.Misprint,
		Printed: chain.Size("L = p*(n + 3)"),
		Edit:    `In the proof, replace $p(n+3)$ by $p(n+2)$.`,
	})
	monomialStep(l)
})

// monomials describes a construction for the monomial with the factors i.
func monomials(
	build func(n, d int, factors ...int) relu.Network,
	certified func(ctx context.Context, n, d int, factors ...int) (certify.Bound, error),
) props.Approximation {
	factors := func(v props.Values) []int {
		fromZero := v.Ints("i")
		for k := range fromZero {
			fromZero[k]--
		}
		return fromZero
	}
	return props.Approximation{
		Params: props.Params{
			props.Integer("n >= 1", "1, 2, 8, 20").DrawnUpTo(20), props.Integer("d >= 1", "1, 2, 5").DrawnUpTo(5),
			props.Integer("p >= 1", "1..4, 10, 100").DrawnUpTo(24), props.Indices("i", "p", "d"),
		},
		Network: func(v props.Values) relu.Network { return build(v.Int("n"), v.Int("d"), factors(v)...) },
		Certified: func(ctx context.Context, v props.Values) (certify.Bound, error) {
			return certified(ctx, v.Int("n"), v.Int("d"), factors(v)...)
		},
		Domain: "[-1,1]^d", Target: `x_{i_1} \cdots x_{i_p}`,
		TargetAt: func(v props.Values) expr.Expr {
			exponents := make([]int, v.Int("d"))
			for _, i := range factors(v) {
				exponents[i]++
			}
			return expr.FromPoly(exact.Term(exact.Int(1), exact.MonomialOf(exponents...)), len(exponents))
		},
	}
}

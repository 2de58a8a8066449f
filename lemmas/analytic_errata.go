package lemmas

import (
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// analyticErrata adds the three corrections to [Analytic] and its proof.
func analyticErrata(l *props.Lemma) {
	half := exact.Frac(1, 2)
	parabola := props.Approximation{
		Params: props.Params{props.Choice("c", "1/3584, 1, 100")}, Name: `\Phi_{c x_1^2}`,
		Network: func(v props.Values) relu.Network {
			f := approx.PolynomialSeries(exact.Var(0).Pow(2).Scale(v.Rat("c")), 2)
			return props.Must(approx.Analytic(f, half, exact.Pow2(-6)))
		},
	}
	l.Step("weights", parabola.Size("B <= 8*max(1, c)")).
		Note(`Here $f = c x_1^2$, so $\|a\| = c$, with $d = 2$, $\delta = \frac12$ and $\epsilon = 2^{-6}$.`).
		Corrects(props.Erratum{
			Number:  11,
			Kind:    props.FalseStatement,
			Printed: parabolaWithinItsNorm(),
			Edit:    `Replace $B \le 8\|a\|$ by $B \le 8 \max(1, \|a\|)$.`,
			RestsOn: []props.Premise{SlopeBound},
		})

	d := props.Integer("d >= 2", "2..5").DrawnUpTo(6)
	shared := props.Approximation{
		Params: props.Params{d, props.Integer("k >= 1", "1..3").DrawnUpTo(3)},
		Network: func(v props.Values) relu.Network {
			f := approx.ExpSeries(slices.Repeat(exact.Ints(1), v.Int("d"))...)
			return props.Must(approx.Analytic(f, exact.Int(1), exact.Pow2(-v.Int("k"))))
		},
	}
	summed := props.Approximation{
		Params: props.Params{d}, Name: `\Phi^{\mathrm{sum}}`,
		Network: func(v props.Values) relu.Network {
			return relu.DeepSum(approx.Monomial(1, v.Int("d"), 0, 0), approx.Monomial(1, v.Int("d"), 0, 1))
		},
	}
	l.Step("width", shared.Size("W <= d + 12 <= 2*d + 10")).
		Note(`Here $f = \exp(x_1 + \dots + x_d)$, with $\delta = 1$ and $\epsilon = 2^{-k}$.`).
		Corrects(props.Erratum{
			Number:  14,
			Kind:    props.FailedStep,
			Printed: summed.Size("W <= 2*d + 11"),
			Edit:    `A deep sum of the monomials can have width $4d + 12$. Let them share $x$, and carry it as $\rho(x + 1)$: then $W \le d + 12$.`,
		})

	delta, epsilon := props.Real("0 < delta <= 1", "1/32, 1/2"), props.Real("0 < epsilon < 1", "2^-16, 2^-8, 1/2")
	printedN := props.Integer("n = ceil(log2(1/epsilon)/2)", "")
	power := props.Approximation{
		Params:  props.Params{delta, epsilon, degree(), printedN, props.Integer("1 <= q <= p", "")},
		Network: func(v props.Values) relu.Network { return approx.Monomial(v.Int("n"), 1, make([]int, v.Int("q"))...) },
		Domain:  "[-1+delta,1-delta]", Target: "x^q",
	}
	l.Step("accuracy", props.Inequality("(p - 1)*2^(-2*(n+1))/epsilon <= 1 <= n <= p",
		delta, epsilon, degree(), props.Integer("n = max(1, ceil(log2(max(1, p - 1)/epsilon)/2) - 1)", ""))).
		Proof(withPowers(accuracyProof)).
		Note(`So each chain of products errs by at most $\epsilon$, and the depth bound still applies.`).
		Corrects(props.Erratum{
			Number:  13,
			Kind:    props.FailedStep,
			Printed: power.ErrorAtMost("2*epsilon"),
			Witness: "delta=1/32, epsilon=1/256, q=84, x=(31/32)",
			Edit: `Take the least $n \ge 1$ with $p - 1 \le 4^{n+1}\epsilon$. ` +
				`The witness refutes the printed $n$ at one $\epsilon$, not below every threshold.`,
		})
	l.Step("damped", dampedChain().Satisfies("abs(z - P) <= 2^(-2*(n+1))/delta")).Proof(by.Steps(dampedProof)).
		Note(`$\Phi_n$ is the product network. On $[-1+\delta, 1-\delta]^d$ each factor damps the earlier errors.`)
	l.Step("printed-accuracy", props.Inequality("2^(-2*(n+1))/delta <= 2*epsilon", props.Real("1/8 <= delta <= 1", "1/8, 1/2"), epsilon, printedN)).
		Proof(withPowers(printedAccuracyProof)).
		Note(`So for $\delta \ge \frac18$ the printed $n$ is enough: a monomial that is kept errs by at most $2\epsilon$, ` +
			`and one that is dropped by at most $\epsilon$.`)
}

// parabolaWithinItsNorm is the theorem as printed, for f = c·x₁². For small c,
// no network with B ≤ 8c and W ≤ 14 comes close to f on [−½,½]², at any depth.
func parabolaWithinItsNorm() props.Statement {
	return props.Worded{
		Params: props.Params{props.Real("c > 0", "1/3584"), props.Real("0 < epsilon < 1/32", "1/33")},
		Says:   `some network with $B \le 8c$ and $W \le 14$ is within $2\epsilon c$ of $c x_1^2$ on $[-\frac12, \frac12]^2$`,
		Decide: func(t require.TestingT, v props.Values) {
			c, allowed := v.Rat("c"), relu.Size{L: 2, W: 14, B: v.Rat("c").Shift(3)}
			if allowed.B.Mul(exact.Int(allowed.W)).Cmp(exact.Int(1)) > 0 {
				panic("deep networks of this size can be steep")
			}
			// From x₁ = 0 to ±½, f rises by c/4. An affine map cannot rise on both
			// sides. A deeper network rises by at most half its slope, and as
			// BW ≤ 1 the slope bound is largest at L = 2. Either errs, at one of
			// two points, by half of what it falls short.
			rise := c.Shift(-2)
			least := rise.Sub(steepest(allowed).Shift(-1)).Shift(-1)
			require.Truef(t, least.Cmp(v.Rat("epsilon").Mul(c).Shift(1)) <= 0,
				"every such network errs by at least %v·c, which is more than 2εc for this and every smaller ε", least.Quo(c))
			panic("the slope bound does not rule such a network out")
		},
	}
}

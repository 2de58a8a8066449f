package lemmas

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// monomialStep adds what the proof of [Monomial] needs of one step Ψᵢ.
func monomialStep(l *props.Lemma) {
	n := props.Integer("n >= 1", "1..8, 20")
	step := props.Approximation{
		Params: props.Params{n, props.Integer("d >= 1", "1..5"), props.Integer("1 <= i <= d", "1..d")}, Name: `\Psi_i`,
		Network: func(v props.Values) relu.Network { return approx.MonomialStep(v.Int("n"), v.Int("d"), v.Int("i")-1) },
	}
	l.Step("step-size", step.Size("B <= 8", "W <= 2*d + 10", "L = n + 2"))
	l.Step("step-error", props.Worded{
		Params: step.Params,
		Says:   `$\mathrm{R}(\Psi_i)(x, y) = (x, m(x_i, y))$, which is within $2^{-2n-1}$ of $(x, x_i y)$ on $[-1, 1]^{d+1}$`,
		Method: "normal form",
		Decide: func(_ require.TestingT, v props.Values) {
			d := v.Int("d")
			x := relu.Affine(exact.Beside(exact.Identity(d), exact.Zeros(d, 1)))
			m := relu.Concat(approx.Product(v.Int("n")), relu.Select(d+1, v.Int("i")-1, d))
			if !step.Network(v).SameRealization(relu.Fork(x, m)) {
				panic("the normal form is not that of (x, m(xᵢ, y))")
			}
		},
	}).RestsOn(Product.Claim("error"))

	every := props.Params{props.Integer("n >= 1", "1..32")}
	l.Step("range", props.Approximation{Params: every, Family: approx.ProductFamily(), Name: "m", Domain: "[-1,1]^2", Target: "0"}.
		ErrorAtMost("1")).Proof(productProof("", "H <= 1", "J <= 1")).Note(`So each step's input stays in $[-1, 1]$.`)
	atOne := relu.Fixed(relu.Affine(exact.Dense(exact.Ints(1), exact.Ints(0)), exact.Ints(0, 1)...))
	l.Step("unit", props.Approximation{
		Params: every, Family: approx.ProductFamily().Between(relu.Fixed(relu.Identity(1, 1)), atOne), Name: `m(\cdot, 1)`,
		Domain: "[-1,1]", Target: "x",
	}.Realizes()).Proof(unitProof()).Note(`So the first factor adds no error.`)

	square := props.Point(exact.Cube(exact.Int(-1), exact.Int(1), 2))
	l.Step("edge", props.Property(`$|m(x, y) - xy| \le 2^{-n}(1 - |x|)$ on $[-1, 1]^2$`, func(t *rapid.T) {
		n, p := every.Draw(t).Int("n"), square.Draw(t, "(x, y)")
		props.AtMost(t, approx.Product(n).At(p...).Sub(p[0].Mul(p[1])).Abs(), exact.Int(1).Sub(p[0].Abs()).Shift(-n))
	}))
	l.Step("lipschitz", props.Property(`On $[-1, 1]^2$, $m$ is 1-Lipschitz in $y$, and $(2 - 2^{-n})$-Lipschitz in the maximum norm`, func(t *rapid.T) {
		n, p, q := every.Draw(t).Int("n"), square.Draw(t, "p"), square.Draw(t, "q")
		requireLipschitz(t, n, exact.Int(1), p, []exact.Rat{p[0], q[1]})
		requireLipschitz(t, n, exact.Int(2).Sub(exact.Pow2(-n)), p, q)
	})).Corrects(props.Erratum{
		Number: 8,
		Kind:   props.FailedStep,
		Printed: props.Worded{
			Params: props.Params{n.Listing("1")},
			Says:   `$\mathrm{R}(\Psi_i)$ is 1-Lipschitz`,
			Decide: func(t require.TestingT, v props.Values) {
				requireLipschitz(t, v.Int("n"), exact.Int(1), exact.Ints(1, 1), []exact.Rat{exact.Frac(1, 2), exact.Frac(1, 2)})
				panic("these two points are no witness")
			},
		},
		Edit: `Replace "1-Lipschitz" by "1-Lipschitz in $y$".`,
	})
	diagonal := relu.Fixed(relu.Affine(exact.Dense(exact.Ints(1), exact.Ints(1))))
	l.Step("steepest", props.Approximation{
		Params: every, Family: approx.ProductFamily().Between(relu.Fixed(relu.Identity(1, 1)), diagonal), Name: `\Phi^{\mathrm{diag}}_n`,
		Domain: "[1 - 2^-n,1]", Target: "1 - (2 - 2^-n)*(1 - x)",
	}.Realizes()).Proof(by.Steps(steepestProof)).
		Note(`$\Phi^{\mathrm{diag}}_n$ realizes $m(x, x)$. So the Lipschitz constant $2 - 2^{-n}$ is attained.`)
}

// requireLipschitz requires |m(p) − m(q)| ≤ constant·‖p − q‖∞.
func requireLipschitz(t require.TestingT, n int, constant exact.Rat, p, q []exact.Rat) {
	m := approx.Product(n)
	distance := exact.Max(p[0].Sub(q[0]).Abs(), p[1].Sub(q[1]).Abs())
	require.Truef(t, m.At(p...).Sub(m.At(q...)).Abs().Cmp(constant.Mul(distance)) <= 0, "m%s = %v and m%s = %v, at a distance of %v",
		exact.FormatPoint(p), m.At(p...), exact.FormatPoint(q), m.At(q...), distance)
}

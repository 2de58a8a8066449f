package lemmas

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu/approx"
)

// SquareInterpolant approximates x² on [0,1] by a sum of saw-teeth.
var SquareInterpolant = Catalogue.Add("square-interpolant", "Saw-teeth interpolate the square", func(l *props.Lemma) {
	l.From(lecture, "video 3, Saw-Tooth Approximation of the Square Function")
	l.Says(`$H_n(x) = x - \sum_{k=1}^n 4^{-k} F_k(x)$ interpolates $x^2$ at the multiples of $2^{-n}$. $\Phi_n$ realizes $H_n$.`)
	l.BuildsOn(Sawtooth)
	h := props.Approximation{
		Params: props.Params{everyN()}, Family: approx.InterpolantFamily(),
		Domain: "[0,1]", Target: "x^2", Worst: []string{"2^(-n-1)"},
	}
	raised := h
	raised.Target = "x^2 + 2^(-2*n-3)"

	l.Claim("error", h.ErrorAtMost("2^(-2*(n+1))")).Proof(squareProof()).
		Neighbour(h.ErrorAtMost("(1 - 2^-200) * 2^(-2*(n+1))"))
	l.Claim("sharp", h.ErrorEquals("2^(-2*(n+1))")).Proof(sharpSquareProof())

	const proof = "video 3, Proof: Approximating the Square Function by Saw-Tooths"
	l.Step("definition", props.Worded{
		Params: props.Params{props.Integer("n >= 1", "1..24").DrawnUpTo(64)},
		Says:   `$\mathrm{R}(\Phi_n) = H_n$ on $\mathbb{R}$`,
		Method: "normal form",
		Decide: func(_ require.TestingT, v props.Values) {
			if n := v.Int("n"); !approx.Interpolant(n).SameRealization(approx.YarotskyWide(n)) {
				panic("the normal form is not that of the sum of saw-teeth")
			}
		},
		Property: func(t *rapid.T) {
			n, x := rapid.IntRange(1, 64).Draw(t, "n"), aroundUnit().Draw(t, "x")
			props.Equal(t, approx.Interpolant(n).At(x), interpolant(n, x))
		},
	})
	l.Step("nodes", props.Worded{
		Params: props.Params{props.Integer("n >= 1", "1..10")},
		Says:   `on $[0, 1]$, $H_n$ is linear between the points $k 2^{-n}$, and equals $x^2$ at them`,
		Method: byPieces,
		Decide: func(t require.TestingT, v props.Values) {
			n := v.Int("n")
			net := approx.Interpolant(n)
			breaks := props.Must(net.PiecesOn(unit(), maxPieces)).Breaks
			requireKnots(t, breaks, 1, 1<<n-1, n)
			for _, x := range append(breaks, exact.Ints(0, 1)...) {
				props.Equal(t, net.At(x), x.Pow(2))
			}
		},
		Property: func(t *rapid.T) {
			n := rapid.IntRange(1, 64).Draw(t, "n")
			x := props.GridPoint(unit(), n).Draw(t, "x")
			props.Equal(t, approx.Interpolant(n).At(x), x.Pow(2))
		},
	}).At(proof)
	l.Step("above", raised.ErrorAtMost("2^(-2*n-3)")).At(proof).Proof(squareProof()).
		Note(`That is, $x^2 \le H_n(x) \le x^2 + 2^{-2(n+1)}$.`)
	a, b := props.Real("a", ""), props.Real("b > a", "")
	l.Step("secant", props.Inequality("0 <= (a + b)*x - a*b - x^2 <= ((b - a)/2)^2", a, b, props.Real("a <= x <= b", ""))).Proof(by.Cases{}).
		At("video 3, Check: a secant is worst half-way").
		Note(`$(a + b)x - ab$ is the secant of $x^2$ through $a$ and $b$.`)
	l.Step("midpoint", props.Inequality("(a + b)*x - a*b - x^2 = ((b - a)/2)^2", a, b, props.Real("x = (a + b)/2", ""))).Proof(by.Cases{}).
		At("video 3, Check: a secant is worst half-way")
})

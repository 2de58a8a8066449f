package lemmas

import (
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/notation"
	"github.com/relucert/relucert/relu"
)

// SparseConcat bounds the size of Φ¹ ⊙ Φ² = Φ¹ • Id • Φ².
var SparseConcat = Catalogue.Add("sparse-concat", "Sparse concatenation", func(l *props.Lemma) {
	l.From(lecture, "video 1, Properties of Sparse Concatenation")
	l.Says(`Let $\Phi^2$ have $d$ outputs and $\Phi^1$ have $d$ inputs. With an identity of depth 2 between them, ` +
		`$\Phi^1 \odot \Phi^2$ composes the two without multiplying their weights.`)
	l.BuildsOn(Identity, ConcatDensity)

	weights := func(factor exact.Rat) func(*rapid.T, relu.Network, relu.Network) {
		return func(t *rapid.T, outer, inner relu.Network) {
			props.AtMost(t, exact.Int(relu.SparseConcat(outer, inner).Size().M), factor.Mul(exact.Int(outer.Size().M+inner.Size().M)))
		}
	}
	l.Claim("weights", forPairs(`$M(\Phi^1 \odot \Phi^2) \le 2(M(\Phi^1) + M(\Phi^2))$`, weights(exact.Int(2)))).
		Neighbour(forPairs(`the same with a factor just below 2`, weights(exact.Frac(199, 100))))
	l.Claim("realization", forPairs(`$\mathrm{R}(\Phi^1 \odot \Phi^2) = \mathrm{R}(\Phi^1) \circ \mathrm{R}(\Phi^2)$`,
		func(t *rapid.T, outer, inner relu.Network) {
			joined, y := relu.SparseConcat(outer, inner), props.Vector(inner.Inputs()).Draw(t, "y")
			props.EqualPoints(t, joined.Eval(y...), outer.Eval(inner.Eval(y...)...))
			props.SameRealization(t, joined, relu.Concat(outer, inner))
		}))
	l.Claim("size", forPairs(`$\Phi^1 \odot \Phi^2$ has $L = L_1 + L_2$, $W \le \max(W_1, W_2, 2d)$ and $B \le \max(B_1, B_2)$`,
		func(t *rapid.T, outer, inner relu.Network) {
			s, s1, s2 := relu.SparseConcat(outer, inner).Size(), outer.Size(), inner.Size()
			require.Equal(t, s1.L+s2.L, s.L)
			require.LessOrEqual(t, s.W, max(s1.W, s2.W, 2*outer.Inputs()))
			props.AtMost(t, s.B, exact.Max(s1.B, s2.B))
		}))

	l.Step("formula", forPairs(`$\Phi^1 \odot \Phi^2$ has the layers of $\Phi^2$ and of $\Phi^1$, `+
		`with the two at the joint doubled by their negatives`, func(t *rapid.T, outer, inner relu.Network) {
		layers, joint := slices.Concat(inner.LayerList(), outer.LayerList()), inner.Depth()
		a, b := layers[joint-1].Weights(), exact.Dense(layers[joint-1].Biases())
		layers[joint-1] = relu.NewLayer(exact.Stack(a, a.Neg()), exact.Beside(b, b.Neg()).DenseRow(0)...)
		a = layers[joint].Weights()
		layers[joint] = relu.NewLayer(exact.Beside(a, a.Neg()), layers[joint].Biases()...)
		require.True(t, relu.SparseConcat(outer, inner).SameWeights(relu.Of(layers...)), "the layers differ")
	}))
	l.Step("attained", props.Approximation{
		Params: props.Params{props.Integer("d >= 1", "1..16").DrawnUpTo(200)},
		Name:   `\Phi^{\mathrm{Id}}_{d,1} \odot \Phi^{\mathrm{Id}}_{d,1}`,
		Network: func(v props.Values) relu.Network {
			return relu.SparseConcat(relu.Identity(v.Int("d"), 1), relu.Identity(v.Int("d"), 1))
		},
	}.Size("M = 2*(d + d)")).Note(`So the factor 2 cannot be lowered.`)
	l.Step("deeper", forPairs(`An identity of depth $k > 2$ at the joint keeps the realization, adds $2d(k-2)$ weights, `+
		`and gives $B \le \max(1, B_1, B_2)$`, func(t *rapid.T, outer, inner relu.Network) {
		d, k := outer.Inputs(), rapid.IntRange(3, 8).Draw(t, "k")
		deeper, joined := relu.Concat(outer, relu.Identity(d, k), inner), relu.SparseConcat(outer, inner)
		props.SameRealization(t, deeper, joined)
		require.Equal(t, joined.Size().M+2*d*(k-2), deeper.Size().M)
		props.AtMost(t, deeper.Size().B, exact.Max(exact.Int(1), outer.Size().B, inner.Size().B))
	})).At("video 1, the remark on deeper sparse concatenations")
})

// forPairs tests a claim on random networks that can be concatenated.
func forPairs(says notation.Text, check func(t *rapid.T, outer, inner relu.Network)) props.Statement {
	return props.Property(says, func(t *rapid.T) {
		dims := rapid.SliceOfN(rapid.IntRange(1, 3), 3, 3).Draw(t, "dimensions")
		check(t, props.Network(dims[1], dims[2]).Draw(t, "Φ¹"), props.Network(dims[0], dims[1]).Draw(t, "Φ²"))
	})
}

package lemmas

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
)

// SlopeBound limits how steep a network of given size can be. The lecture does
// not state it; two of its errata rest on it.
var SlopeBound = Catalogue.Add("slope-bound", "Size limits the slope", func(l *props.Lemma) {
	l.Says(`Along each of the $W^{L-1}$ paths from an input to an output, the weights multiply to at most $B^L$.`)

	slopes := func(bound func(relu.Size) exact.Rat) func(*rapid.T) {
		return func(t *rapid.T) {
			d := rapid.IntRange(1, 3).Draw(t, "d")
			net := rapid.OneOf(props.Network(d, rapid.IntRange(1, 2).Draw(t, "outputs")), saturated(d)).Draw(t, "Φ")
			x, j := props.Vector(d).Draw(t, "x"), rapid.IntRange(0, d-1).Draw(t, "j")
			line := relu.Affine(exact.Dense(exact.Identity(d).DenseRow(j)).Transpose(), x...)
			for _, piece := range props.Must(relu.Concat(net, line).Pieces(maxPieces)).Lines {
				for _, output := range piece {
					props.AtMost(t, output.Slope.Abs(), bound(net.Size()))
				}
			}
		}
	}
	l.Claim("bound", props.Property(`Every partial slope of $\mathrm{R}(\Phi)$ is at most $B^L W^{L-1}$`, slopes(steepest))).
		Neighbour(props.Property(`Every partial slope is a little less`, slopes(func(s relu.Size) exact.Rat {
			return steepest(s).Mul(exact.Int(1).Sub(exact.Pow2(-200)))
		})))
	l.Step("unit", oneUnit()).Proof(by.Steps(oneUnitProof)).
		Note(`So each layer after the first multiplies the largest slope by at most $WB$.`)
})

// steepest returns B^L·W^(L−1).
func steepest(s relu.Size) exact.Rat { return s.B.Pow(s.L).Mul(exact.Int(s.W).Pow(s.L - 1)) }

// saturated generates networks that meet the bound: all their weights are equal,
// and all their hidden layers have the full width.
func saturated(inputs int) *rapid.Generator[relu.Network] {
	return rapid.Custom(func(t *rapid.T) relu.Network {
		weight, width := props.Rational().Draw(t, "B").Abs(), rapid.IntRange(inputs, 5).Draw(t, "W")
		full := func(columns int) relu.Layer {
			return relu.NewLayer(exact.Dense(slices.Repeat([][]exact.Rat{slices.Repeat([]exact.Rat{weight}, columns)}, width)...))
		}
		later := slices.Repeat([]relu.Layer{full(width)}, rapid.IntRange(0, 4).Draw(t, "L − 1"))
		return relu.Of(append([]relu.Layer{full(inputs)}, later...)...)
	})
}

package lemmas

import (
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu/approx"
)

// Sawtooth gets 2ⁿ linear pieces from n + 1 layers.
var Sawtooth = Catalogue.Add("sawtooth", "Saw-tooth functions", func(l *props.Lemma) {
	l.From(lecture, "video 2, saw-tooth functions")
	l.Says(`The saw-tooth $F_n$ is 0 outside $(0, 1)$, and linear between the points $k 2^{-n}$, where it is 0 for even $k$ ` +
		`and 1 for odd $k$. $\Phi_n$ is the $n$-fold concatenation of the hat network.`)
	l.BuildsOn(Hat)
	n := props.Integer("n >= 1", "1..64").DrawnUpTo(200)
	listable := props.Params{props.Integer("n >= 1", "1..10").DrawnUpTo(11)}
	saw := props.Approximation{Params: props.Params{n}, Family: approx.SawtoothFamily(), Domain: "[0,1]"}

	l.Claim("formula", saw.Piecewise(
		props.Piece{Value: toEven("2^n*x"), If: "0 <= x <= 1"}, props.Piece{Value: "0", If: "x <= 0"}, props.Piece{Value: "0", If: "x >= 1"},
	)).Proof(by.Steps(sawtoothProof)).Note(`On $[0, 1]$, this is the distance from $2^n x$ to the nearest even integer.`)
	l.Step("cells", props.Inequality(toEven("t")+" = abs(t - 2*j)", props.Integer("j", ""), props.Real("2*j - 1 <= t <= 2*j + 1", ""))).
		Proof(by.Steps(cellProof)).Note(`With $t = 2^n x$, these are the lecture's formulas for the cells $i = 2j$ and $i = 2j - 1$.`)
	l.Step("definition", props.Worded{
		Params: listable,
		Says:   `$\mathrm{R}(\Phi_n) = F_n$ on $\mathbb{R}$`,
		Method: byPieces,
		Decide: func(t require.TestingT, v props.Values) {
			n := v.Int("n")
			pieces := props.Must(approx.Sawtooth(n).Pieces(maxPieces))
			requireKnots(t, pieces.Breaks, 0, 1<<n, n)
			for _, x := range slices.Concat(exact.Ints(-1), pieces.Breaks, exact.Ints(2)) {
				props.Equal(t, approx.Sawtooth(n).At(x), sawtooth(n, x))
			}
		},
		Property: func(t *rapid.T) {
			n, x := saw.Params.Draw(t).Int("n"), aroundUnit().Draw(t, "x")
			props.Equal(t, approx.Sawtooth(n).At(x), sawtooth(n, x))
		},
	})
	l.Claim("size", saw.Size("B <= 4", "W <= 3", "L = n + 1")).Proof(by.Cases{}).Neighbour(saw.Size("B < 4"))

	l.Step("pieces", props.Worded{
		Params: listable,
		Says:   `$\mathrm{R}(\Phi_n)$ breaks exactly at the points $k 2^{-n}$ of $[0, 1]$: it has $2^n$ pieces there, and $2^n + 2$ on $\mathbb{R}$`,
		Method: byPieces,
		Decide: func(t require.TestingT, v props.Values) {
			n := v.Int("n")
			onLine := props.Must(approx.Sawtooth(n).Pieces(maxPieces))
			requireKnots(t, onLine.Breaks, 0, 1<<n, n)
			require.Equal(t, 1<<n+2, onLine.Len())
			require.Equal(t, 1<<n, props.Must(approx.Sawtooth(n).PiecesOn(unit(), maxPieces)).Len())
		},
	})
	l.Step("composition", props.Property(`$F_{n+1} = F \circ F_n$ on $\mathbb{R}$`, func(t *rapid.T) {
		n, x := saw.Params.Draw(t).Int("n"), aroundUnit().Draw(t, "x")
		props.Equal(t, sawtooth(n+1, x), sawtooth(1, sawtooth(n, x)))
	})).At("video 2, Check: the saw-tooth is a composition of hat functions")
})

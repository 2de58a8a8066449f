package lemmas

import (
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/notation"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// PieceCount bounds the number of linear pieces of a network with one input.
var PieceCount = Catalogue.Add("piece-count", "Counting linear pieces", func(l *props.Lemma) {
	l.From(lecture, "video 2, the remark on the number of pieces")
	l.Says(`Let $\Phi$ have one input, and hidden layers of $N_1, \dots, N_{L-1}$ units. On each linear piece of the ` +
		`earlier layers, a unit adds at most one break.`)
	l.BuildsOn(Sawtooth)
	hidden := func(least, most int) *rapid.Generator[relu.Network] {
		return rapid.Custom(func(t *rapid.T) relu.Network {
			widths := rapid.SliceOfN(rapid.IntRange(1, 5), least, most).Draw(t, "hidden widths")
			return props.NetworkOf(slices.Concat([]int{1}, widths, []int{1})...).Draw(t, "Φ")
		})
	}
	atMost := func(says notation.Text, nets *rapid.Generator[relu.Network], bound func(relu.Network) int) props.Worded {
		return props.Property(says, func(t *rapid.T) {
			net := nets.Draw(t, "Φ")
			requirePieces(t, net, bound(net))
		})
	}
	printed := func(says notation.Text, witness relu.Network) props.Worded {
		return props.Worded{Says: says, Decide: func(t require.TestingT, _ props.Values) {
			s := witness.Size()
			bound, _ := exact.Int(s.W).Pow(s.L - 1).Int()
			requirePieces(t, witness, bound)
			panic("the witness has no more pieces than printed")
		}}
	}
	one := relu.NewLayer(exact.Identity(1))

	l.Claim("deep", props.Property(`$\mathrm{R}(\Phi)$ has at most $\prod_l (N_l + 1) \le (W+1)^{L-1}$ pieces`, func(t *rapid.T) {
		// Random deep networks have few pieces, and folding ones have many.
		net := rapid.OneOf(hidden(0, 4), rivals(approx.FoldingFamily(4, unit()).Unroll)).Draw(t, "Φ")
		requirePieces(t, net, mostPieces(net))
		require.LessOrEqual(t, mostPieces(net), mostPiecesAtWidth(net))
	})).
		Neighbour(atMost(`It has fewer`, hidden(1, 4), func(net relu.Network) int { return mostPieces(net) - 1 })).
		Corrects(props.Erratum{
			Number:  5,
			Kind:    props.FalseStatement,
			Printed: printed(`A network of depth $L$ has at most $W^{L-1}$ pieces`, approx.Hat()),
			Edit:    `Replace $W^{L-1}$ by $(W+1)^{L-1}$.`,
		})
	l.Claim("shallow", atMost(`With two layers, it has at most $W + 1$ pieces`, hidden(1, 1), func(net relu.Network) int { return net.Size().W + 1 })).
		Corrects(props.Erratum{
			Number:  4,
			Kind:    props.FalseStatement,
			Printed: printed(`A network of two layers has at most $W$ pieces`, relu.Of(one, one)),
			Edit:    `Replace $W$ by $W + 1$.`,
		})
	l.Claim("weights", atMost(`With two layers, it has at most $\max(1, M)$ pieces`, hidden(1, 1), func(net relu.Network) int { return max(1, net.Size().M) })).
		At("video 2, Check: the pieces of a two-layer network")
})

// mostPieces returns ∏(Nₗ + 1) over the hidden layers.
func mostPieces(net relu.Network) int {
	product := 1
	for _, width := range net.Architecture()[1:net.Depth()] {
		product *= width + 1
	}
	return product
}

// mostPiecesAtWidth returns (W+1)^(L−1).
func mostPiecesAtWidth(net relu.Network) int {
	pieces, _ := exact.Int(net.Size().W + 1).Pow(net.Depth() - 1).Int()
	return pieces
}

func requirePieces(t require.TestingT, net relu.Network, bound int) {
	pieces := props.Must(net.Pieces(maxPieces)).Len()
	require.LessOrEqualf(t, pieces, bound, "%v has W = %d, L = %d and %d > %d pieces", net, net.Size().W, net.Depth(), pieces, bound)
}

package lemmas

import (
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

// SquareLowerBound limits how well any network can approximate x².
var SquareLowerBound = Catalogue.Add("square-lower-bound", "No network squares much faster", func(l *props.Lemma) {
	l.Says(`One of $P$ linear pieces on $[0, 1]$ has length at least $1/P$, and no line follows $x^2$ closely on it.`)
	l.BuildsOn(PieceCount, SquareFast)
	misses := func(factor int, pieces func(relu.Network) int) func(*rapid.T) {
		return func(t *rapid.T) {
			net := rivals(approx.CentredFoldingFamily(rapid.IntRange(2, 5).Draw(t, "k"), unit()).Unroll).Draw(t, "Φ")
			problem := certify.Problem{Net: net, Domain: expr.MustDomain("[0,1]"), Targets: []expr.Expr{expr.MustTarget("x^2")}}
			sup := props.Must(certify.Sup(t.Context(), problem, certify.Options{}))
			props.AtMost(t, exact.Int(pieces(net)).Pow(-2).Quo(exact.Int(factor)), sup.Lower)
		}
	}

	l.Claim("networks", props.Property(`With $D$ hidden layers, $\sup_{[0,1]} |x^2 - \mathrm{R}(\Phi)| \ge \frac{1}{8 (W+1)^{2D}}$`,
		misses(8, mostPiecesAtWidth))).RestsOn(PieceCount.Claim("deep"))
	l.Claim("pieces", props.Property(`With $P$ pieces on $[0, 1]$, the error is at least $\frac{1}{8P^2}$`, misses(8, piecesOnUnit))).
		Neighbour(props.Property(`It is at least $\frac{1}{7P^2}$`, misses(7, piecesOnUnit)))
	l.Step("one-piece", props.Inequality(
		"max(abs(a^2 - s*a - c), max(abs(b^2 - s*b - c), abs(((a + b)/2)^2 - s*(a + b)/2 - c))) >= (b - a)^2/8",
		props.Real("a", ""), props.Real("b > a", ""), props.Real("s", ""), props.Real("c", ""),
	)).Proof(by.Cases{}).Note(`So the line $sx + c$ misses $x^2$ by that much at an end of $[a, b]$ or at its midpoint.`)
})

// rivals generates networks of one input that try to beat a lower bound: random
// ones, and the best known ones of small depth, disturbed a little or not at all.
func rivals(best func(n int, _ ...exact.Rat) relu.Network) *rapid.Generator[relu.Network] {
	disturbed := rapid.Custom(func(t *rapid.T) relu.Network {
		layers := best(rapid.IntRange(1, 3).Draw(t, "n")).LayerList()
		i := rapid.IntRange(0, len(layers)-1).Draw(t, "layer")
		noise := props.Matrix(layers[i].Outputs(), layers[i].Inputs()).Draw(t, "noise").Scale(exact.Pow2(-12))
		layers[i] = relu.NewLayer(layers[i].Weights().Add(noise), layers[i].Biases()...)
		return relu.Of(layers...)
	})
	return rapid.OneOf(disturbed, props.Network(1, 1))
}

func piecesOnUnit(net relu.Network) int { return props.Must(net.PiecesOn(unit(), maxPieces)).Len() }

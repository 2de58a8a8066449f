package lemmas

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// DepthSeparation shows that shallow networks need exponential width to follow
// a saw-tooth. The argument is Telgarsky's.
var DepthSeparation = Catalogue.Add("depth-separation", "Depth cannot be traded for width", func(l *props.Lemma) {
	l.Says(`$F_n$ and the level $\frac12$ enclose $2^n - 1$ triangles of area $2^{-n-2}$, alternately above and below. ` +
		`A continuous function $g$ with $P$ linear pieces changes sides at most $P$ times, so it misses at least $2^{n-1} - P - 1$ of them. ` +
		`The argument is Telgarsky's.`)
	l.BuildsOn(Sawtooth, PieceCount)
	far := func(level exact.Rat, pieces func(relu.Network) int) func(*rapid.T) {
		return func(t *rapid.T) {
			n, g := rapid.IntRange(1, 9).Draw(t, "n"), rivals(approx.SawtoothFamily().Unroll).Draw(t, "g")
			props.AtMost(t, level.Sub(exact.Int(pieces(g)+1).Shift(-n-2)), distanceOnUnit(approx.Sawtooth(n), g))
		}
	}

	l.Claim("pieces", props.Property(`$\int_0^1 |F_n - g| \ge \frac18 - (P+1) 2^{-n-2}$ for continuous $g$ with $P$ pieces`, far(exact.Frac(1, 8), piecesOnUnit))).
		Neighbour(props.Property(`The same with $\frac12$ for $\frac18$`, far(exact.Frac(1, 2), piecesOnUnit)))
	l.Claim("networks", props.Property(`For a network $g$ this holds with $P = (W+1)^{L-1}$`, far(exact.Frac(1, 8), mostPiecesAtWidth))).
		RestsOn(PieceCount.Claim("deep"))
	l.Step("width", props.Inequality("1/8 - (P + 1)*2^(-n-2) >= 1/16", props.Integer("n >= 3", "3..10, 64"), props.Integer("1 <= P <= 2^(n-2) - 1", "1, 2^(n-2) - 1"))).
		Proof(by.Cases{}).
		Note(`So a network closer than $\frac{1}{16}$ to $F_n$ has $(W+1)^{L-1} \ge 2^{n-2}$.`)
})

// distanceOnUnit returns ∫₀¹ |R(a) − R(b)|, exactly.
func distanceOnUnit(a, b relu.Network) (integral exact.Rat) {
	gap := relu.Difference(a, b)
	// |gap| is linear wherever ρ(gap) and ρ(−gap) are, and there its midpoint gives its mean.
	signs := relu.Of(relu.NewLayer(exact.Dense(exact.Ints(1), exact.Ints(-1))), relu.NewLayer(exact.Identity(2)))
	pieces := props.Must(relu.Concat(signs, gap).PiecesOn(unit(), maxPieces))
	ends := slices.Concat(exact.Ints(0), pieces.Breaks, exact.Ints(1))
	for i := range pieces.Len() {
		cell := exact.Range{Lo: ends[i], Hi: ends[i+1]}
		integral = integral.Add(gap.At(cell.Mid()).Abs().Mul(cell.Width()))
	}
	return integral
}

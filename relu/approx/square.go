package approx

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// InterpolantFamily realizes Hₙ on ℝ. Its state is (Fₖ, Hₖ), and with
// s = 4^-k a step computes
//
//	Fₖ = 2ρ(Fₖ₋₁) − 4ρ(Fₖ₋₁ − ½) + 2ρ(Fₖ₋₁ − 1),
//	Hₖ = ρ(Hₖ₋₁) − ρ(−Hₖ₋₁) − s·Fₖ.
func InterpolantFamily() relu.Family {
	units := relu.NewLayer(
		exact.Diagonal(column(1, 1, 1), column(1, -1)),
		exact.Int(0), exact.Frac(-1, 2), exact.Int(-1), exact.Int(0), exact.Int(0),
	)
	hatAndCarry := relu.Of(units, relu.NewLayer(exact.Diagonal(row(2, -4, 2), row(1, -1))))
	subtract := relu.NewBlock(relu.PolyLayer{
		{constant(1), constant(0), constant(0)},
		{relu.Stage().Neg(), constant(1), constant(0)},
	})
	return relu.Family{
		First: linear(column(1, 1)),
		Step:  subtract.After(relu.Fixed(hatAndCarry)),
		Last:  linear(row(0, 1)),
		Ratio: exact.Frac(1, 4),
	}
}

// Interpolant returns a network for Hₙ, of depth n + 1 and width 5.
func Interpolant(n int) relu.Network { return InterpolantFamily().Unroll(n) }

// SquareFamily realizes Hₙ(|x|).
func SquareFamily() relu.Family {
	return InterpolantFamily().Between(linear(row(1)), relu.Fixed(abs()))
}

// abs realizes |x| = ρ(x) + ρ(−x).
func abs() relu.Network { return relu.Of(relu.NewLayer(column(1, -1)), relu.NewLayer(row(1, 1))) }

// Square returns a network for x² on [−1,1], of depth n + 2 and width 5, with
// error 4^-(n+1).
func Square(n int) relu.Network { return SquareFamily().Unroll(n) }

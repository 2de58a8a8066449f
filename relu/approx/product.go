package approx

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// polarize turns squares on [−1,1] into products on [−1,1]², by
// xy = ((x+y)/2)² − ((x−y)/2)².
func polarize(square relu.Family) relu.Family {
	halfSumAndDifference := exact.Stack(row(1, 1), row(1, -1)).Scale(exact.Frac(1, 2))
	return square.Beside(square).Between(linear(row(1, -1)), linear(halfSumAndDifference))
}

// ProductFamily approximates xy on [−1,1]² by two members of [SquareFamily].
func ProductFamily() relu.Family { return polarize(SquareFamily()) }

// Product returns a network for xy on [−1,1]², of depth n + 2 and width 10,
// with error 4^-(n+1).
func Product(n int) relu.Network { return ProductFamily().Unroll(n) }

// ScaledProductFamily approximates xy on [−K,K]² by K²·m(x/K, y/K), where m is
// from [ProductFamily]. Its one parameter is K.
func ScaledProductFamily() relu.Family {
	zero, inverse := constant(0), relu.Reciprocal(0)
	shrink := relu.NewBlock(relu.PolyLayer{{inverse, zero, zero}, {zero, inverse, zero}})
	grow := relu.NewBlock(relu.PolyLayer{{relu.Param(0).Pow(2), zero}})
	return ProductFamily().Between(grow, shrink)
}

// ScaledProduct returns a network for xy on [−K,K]², with error K²·4^-(n+1).
func ScaledProduct(n int, k exact.Rat) relu.Network { return ScaledProductFamily().Unroll(n, k) }

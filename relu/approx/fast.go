package approx

import (
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// FoldingFamily interpolates x² at kⁿ + 1 equidistant points of the given
// range, of length ℓ, with n hidden layers of k + 1 units. Its error there is
// (ℓ/kⁿ)²/4. It needs k ≥ 2, and a range that is not a point.
//
// The state is (t, H), where t ∈ [0,h] is the distance from x to one end of
// its cell, of length h, and H − x² = t(h − t). So H ≥ 0, and one unit carries
// it. A step cuts the cell into k of length c = h/k. With uⱼ = ρ(t − jc),
//
//	t ← u₀ − 2u₁ + 2u₂ − ⋯,
//	H ← ρ(H) − c·((k−1)u₀ − 2u₁ − 2u₂ − ⋯),
//
// where the subtracted term interpolates t(h − t) at the multiples of c.
func FoldingFamily(k int, on exact.Range) relu.Family {
	if k < 2 || on.Width().Sign() <= 0 {
		panic(fmt.Sprintf("approx: %d folds of the range %v", k, on))
	}
	zero, one := constant(0), constant(1)
	cell := relu.Stage().Scale(on.Width())
	units := relu.PolyLayer{{one, zero, zero}}
	t, sum := []exact.Poly{one}, []exact.Poly{cell.Scale(exact.Int(1 - k))}
	for j := 1; j < k; j++ {
		units = append(units, []exact.Poly{one, zero, cell.Scale(exact.Int(-j))})
		t = append(t, constant(2-4*(j%2)))
		sum = append(sum, cell.Scale(exact.Int(2)))
	}
	// The first cell is the whole range [a,b], with the secant (a+b)x − ab.
	a, b := on.Lo, on.Hi
	start := relu.Affine(exact.Dense([]exact.Rat{exact.Int(1), a.Add(b)}).Transpose(), a.Neg(), a.Mul(b).Neg())
	return relu.Family{
		First: relu.Fixed(start),
		Step: relu.NewBlock(
			append(units, []exact.Poly{zero, one, zero}),
			relu.PolyLayer{append(t, zero, zero), append(sum, one, zero)},
		),
		Last:  linear(row(0, 1)),
		Ratio: exact.Frac(1, k),
	}
}

// CentredFoldingFamily is [FoldingFamily] lowered by half of its error, which
// halves that error.
func CentredFoldingFamily(k int, on exact.Range) relu.Family {
	half := relu.Stage().Scale(on.Width()).Pow(2).Scale(exact.Frac(1, 8))
	return FoldingFamily(k, on).Between(relu.NewBlock(relu.PolyLayer{{constant(1), half.Neg()}}), linear(row(1)))
}

// SquareFastFamily is [FoldingFamily] on [−1,1].
func SquareFastFamily(k int) relu.Family {
	return FoldingFamily(k, exact.Range{Lo: exact.Int(-1), Hi: exact.Int(1)})
}

// SquareFast returns a network for x² on [−1,1] that folds k times a layer:
// depth n + 1, width k + 1, weights at most 2, and error k^(−2n).
func SquareFast(k, n int) relu.Network { return SquareFastFamily(k).Unroll(n) }

// ProductFastFamily approximates xy on [−1,1]² by two members of
// [SquareFastFamily].
func ProductFastFamily(k int) relu.Family { return polarize(SquareFastFamily(k)) }

// ProductFast returns a network for xy on [−1,1]² that folds k times a layer:
// depth n + 1, width 2k + 2, weights at most 2, and error at most k^(−2n).
func ProductFast(k, n int) relu.Network { return ProductFastFamily(k).Unroll(n) }

// ThreeSquareFamily is Yarotsky's product on [−1,1]², which is exactly 0 on
// both axes: xy = 2((x+y)/2)² − 2(x/2)² − 2(y/2)², with each square from
// [SquareFamily]. Its error is 4^-n.
func ThreeSquareFamily() relu.Family {
	square := SquareFamily()
	halves := exact.Stack(row(1, 1), row(1, 0), row(0, 1)).Scale(exact.Frac(1, 2))
	return square.Beside(square).Beside(square).Between(linear(row(2, -2, -2)), linear(halves))
}

package props

import (
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// Rational generates rationals: mostly small fractions, sometimes very large
// or very small ones. It shrinks towards small integers.
func Rational() *rapid.Generator[exact.Rat] {
	scaled := rapid.Custom(func(t *rapid.T) exact.Rat {
		return fraction(1000, 1000).Draw(t, "x").Shift(rapid.IntRange(-80, 80).Draw(t, "exponent"))
	})
	return rapid.OneOf(fraction(16, 8), fraction(1000, 1000), scaled)
}

func fraction(maxNumerator, maxDenominator int) *rapid.Generator[exact.Rat] {
	return rapid.Custom(func(t *rapid.T) exact.Rat {
		return exact.Frac(rapid.IntRange(-maxNumerator, maxNumerator).Draw(t, "p"), rapid.IntRange(1, maxDenominator).Draw(t, "q"))
	})
}

// Within generates points of a range. It aims where claims about these
// networks break: at dyadic knots of every scale, and close to the ends.
func Within(r exact.Range) *rapid.Generator[exact.Rat] {
	unit := exact.Range{Hi: exact.Int(1)}
	knot := rapid.Custom(func(t *rapid.T) exact.Rat {
		return GridPoint(unit, rapid.IntRange(1, 72).Draw(t, "level")).Draw(t, "knot")
	})
	ratio := rapid.Custom(func(t *rapid.T) exact.Rat {
		q := rapid.IntRange(1, 1000).Draw(t, "q")
		return exact.Frac(rapid.IntRange(0, q).Draw(t, "p"), q)
	})
	nearEnd := rapid.Custom(func(t *rapid.T) exact.Rat {
		gap := ratio.Draw(t, "gap").Shift(-rapid.IntRange(1, 72).Draw(t, "exponent"))
		if rapid.Bool().Draw(t, "upper") {
			return exact.Int(1).Sub(gap)
		}
		return gap
	})
	return rapid.Map(rapid.OneOf(knot, ratio, nearEnd), func(s exact.Rat) exact.Rat { return r.Lo.Add(s.Mul(r.Width())) })
}

// GridPoint generates the ends of the 2^level equal cells of a range.
func GridPoint(r exact.Range, level int) *rapid.Generator[exact.Rat] {
	return rapid.Custom(func(t *rapid.T) exact.Rat {
		// Binary digits spread evenly, where a drawn integer would be small.
		var s exact.Rat
		for k := 1; k <= level; k++ {
			if rapid.Bool().Draw(t, "digit") {
				s = s.Add(exact.Pow2(-k))
			}
		}
		if rapid.Bool().Draw(t, "upper end") {
			s = s.Add(exact.Pow2(-level))
		}
		return r.Lo.Add(s.Mul(r.Width()))
	})
}

// Point generates points of a box.
func Point(box exact.Box) *rapid.Generator[[]exact.Rat] {
	return rapid.Custom(func(t *rapid.T) []exact.Rat {
		x := make([]exact.Rat, box.Dim())
		for i := range x {
			x[i] = Within(box.Side(i)).Draw(t, "x")
		}
		return x
	})
}

// Vector generates points of ℝ^dim.
func Vector(dim int) *rapid.Generator[[]exact.Rat] { return rapid.SliceOfN(Rational(), dim, dim) }

// Matrix generates matrices of small fractions, many of them zero.
func Matrix(rows, cols int) *rapid.Generator[exact.Matrix] {
	row := rapid.SliceOfN(fraction(9, 6), cols, cols)
	return rapid.Map(rapid.SliceOfN(row, rows, rows), func(r [][]exact.Rat) exact.Matrix { return exact.Dense(r...) })
}

// Network generates networks with up to three hidden layers of up to four units.
func Network(inputs, outputs int) *rapid.Generator[relu.Network] {
	return rapid.Custom(func(t *rapid.T) relu.Network {
		hidden := rapid.SliceOfN(rapid.IntRange(1, 4), 0, 3).Draw(t, "hidden widths")
		return NetworkOf(append(append([]int{inputs}, hidden...), outputs)...).Draw(t, "network")
	})
}

// NetworkOf generates networks of the architecture N₀, …, N_L.
func NetworkOf(architecture ...int) *rapid.Generator[relu.Network] {
	return rapid.Custom(func(t *rapid.T) relu.Network {
		layers := make([]relu.Layer, len(architecture)-1)
		for i := range layers {
			inputs, outputs := architecture[i], architecture[i+1]
			layers[i] = relu.NewLayer(Matrix(outputs, inputs).Draw(t, "A"), Matrix(1, outputs).Draw(t, "b").DenseRow(0)...)
		}
		return relu.Of(layers...)
	})
}

package exact_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
)

func vectors(n int) *rapid.Generator[[]exact.Rat] {
	return rapid.SliceOfN(rapid.OneOf(rapid.Map(rapid.IntRange(-1, 1), exact.Int), rats()), n, n)
}

func matrices(rows, cols int) *rapid.Generator[exact.Matrix] {
	return rapid.Map(rapid.SliceOfN(vectors(cols), rows, rows), func(r [][]exact.Rat) exact.Matrix { return exact.Dense(r...) })
}

func TestMatrixProductAgreesWithTheDenseOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := matrices(2, 3).Draw(t, "a"), matrices(3, 4).Draw(t, "b")
		want := [][]exact.Rat{make([]exact.Rat, 4), make([]exact.Rat, 4)}
		for i := range 2 {
			for j := range 4 {
				for k := range 3 {
					want[i][j] = want[i][j].Add(a.At(i, k).Mul(b.At(k, j)))
				}
			}
		}
		require.True(t, exact.Dense(want...).Equal(a.Mul(b)))
		require.True(t, b.Transpose().Mul(a.Transpose()).Equal(a.Mul(b).Transpose()))
		require.True(t, a.Add(a.Neg()).Equal(exact.Zeros(2, 3)))
		x := vectors(4).Draw(t, "x")
		require.Equal(t, exact.FormatPoint(a.Apply(b.Apply(x))), exact.FormatPoint(a.Mul(b).Apply(x)))
	})
}

func TestBlocks(t *testing.T) {
	a, b := exact.Dense(exact.Ints(1, 0)), exact.Dense(exact.Ints(-3, 2))
	assert.Equal(t, "[[1, 0, 0, 0], [0, 0, -3, 2]]", exact.Diagonal(a, b).String())
	assert.Equal(t, "[[1, 0], [-3, 2]]", exact.Stack(a, b).String())
	assert.Equal(t, "[[1, 0, -3, 2]]", exact.Beside(a, b).String())
	assert.Equal(t, "3", b.MaxAbs().String())
	one := exact.Int(1)
	assert.True(t, a.Equal(exact.Sparse(2, []exact.Entry{{Col: 1, Value: one}, {Col: 0, Value: one}, {Col: 1, Value: one.Neg()}})))
}

func polys() *rapid.Generator[exact.Poly] {
	terms := rapid.Custom(func(t *rapid.T) exact.Poly {
		exponents := rapid.SliceOfN(rapid.IntRange(0, 2), 3, 3).Draw(t, "exponents")
		return exact.Term(exact.Int(rapid.IntRange(-2, 2).Draw(t, "c")), exact.MonomialOf(exponents...))
	})
	return rapid.Map(rapid.SliceOfN(terms, 0, 6), func(ps []exact.Poly) exact.Poly { return exact.SumOf(ps...) })
}

func TestPolynomialsFormARingThatEvaluationRespects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, q, x := polys().Draw(t, "p"), polys().Draw(t, "q"), vectors(3).Draw(t, "x")
		require.True(t, p.Mul(q).At(x...).Equal(p.At(x...).Mul(q.At(x...))))
		require.True(t, p.Sub(q).At(x...).Equal(p.At(x...).Sub(q.At(x...))))
		require.True(t, p.Add(q).Mul(p.Sub(q)).Equal(p.Pow(2).Sub(q.Pow(2))))
		require.True(t, p.Mul(q).Derivative(1).Equal(p.Derivative(1).Mul(q).Add(p.Mul(q.Derivative(1)))))
		inner := []exact.Poly{exact.Var(2), q, exact.Var(0)}
		require.True(t, p.Substitute(func(v int) exact.Poly { return inner[v] }).At(x...).Equal(p.At(x[2], q.At(x...), x[0])))
		for m, c := range p.Terms() {
			require.True(t, p.Coefficient(m).Equal(c))
		}
	})
}

func TestBox(t *testing.T) {
	sides := []exact.Range{{Lo: exact.Int(0), Hi: exact.Int(1)}, {Lo: exact.Int(-1), Hi: exact.Int(1)}}
	box := exact.NewBox(sides...)
	sides[0].Hi, box.Sides()[1].Hi = exact.Int(9), exact.Int(9)
	assert.Equal(t, "[0,1]x[-1,1]", box.String())
	assert.True(t, box.Contains(exact.Ints(1, -1)))
	assert.False(t, box.Contains(exact.Ints(-1, 1)))
	assert.False(t, box.Contains(exact.Ints(1)))
	cube := exact.Cube(exact.Int(-1), exact.Int(1), 2)
	assert.True(t, cube.Covers(box))
	assert.False(t, box.Covers(cube))
}

func ExampleRat() {
	tenth := exact.MustParse("0.1")
	fmt.Println(tenth.Add(exact.Frac(1, 5)), exact.Pow2(-21).Pow(2))
	// Output: 3/10 2^-42
}

func ExamplePoly() {
	x, y := exact.Var(0), exact.Var(1)
	fmt.Println(x.Add(y).Pow(2).Sub(x.Sub(y).Pow(2)).Scale(exact.Frac(1, 4)))
	// Output: x1*x2
}

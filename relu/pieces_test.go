package relu_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// tiedMatrix draws from so few values that units often coincide or cancel.
func tiedMatrix(t *rapid.T, rows, cols int) exact.Matrix {
	entry := rapid.SampledFrom(append(exact.Ints(1, -1, 0, 0, 2, -2), exact.Frac(1, 2), exact.Frac(-1, 3)))
	return exact.Dense(rapid.SliceOfN(rapid.SliceOfN(entry, cols, cols), rows, rows).Draw(t, "matrix")...)
}

func tiedNetwork(t *rapid.T, inputs, outputs int) relu.Network {
	var layers []relu.Layer
	for _, width := range append(rapid.SliceOfN(rapid.IntRange(1, 4), 0, 4).Draw(t, "widths"), outputs) {
		layers = append(layers, relu.NewLayer(tiedMatrix(t, width, inputs), tiedMatrix(t, 1, width).DenseRow(0)...))
		inputs = width
	}
	return relu.Of(layers...)
}

// allKnots returns points of r between which net is linear: for each layer in
// turn, it adds the zeros that interpolation finds between the points so far.
func allKnots(net relu.Network, r exact.Range) []exact.Rat {
	knots := []exact.Rat{r.Lo, r.Hi}
	for depth := 1; depth < net.Depth(); depth++ {
		prefix := relu.Of(net.LayerList()[:depth]...)
		for i := range len(knots) - 1 {
			a, b := knots[i], knots[i+1]
			right := prefix.Eval(b)
			for k, left := range prefix.Eval(a) {
				if left.Sign()*right[k].Sign() < 0 {
					knots = append(knots, a.Add(b.Sub(a).Mul(left).Quo(left.Sub(right[k]))))
				}
			}
		}
		slices.SortFunc(knots, exact.Rat.Cmp)
	}
	return knots
}

func TestPiecesAreExactAndMaximal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := tiedNetwork(t, 1, rapid.IntRange(1, 3).Draw(t, "outputs"))
		r := exact.Range{Lo: exact.Pow2(60).Neg(), Hi: exact.Pow2(60)}
		p, err := net.Pieces(1000)
		if rapid.Bool().Draw(t, "bounded") {
			r.Lo = exact.Frac(rapid.IntRange(-4, 2).Draw(t, "lo"), 2)
			r.Hi = r.Lo.Add(exact.Frac(rapid.IntRange(0, 8).Draw(t, "width"), 2))
			p, err = net.PiecesOn(r, 1000)
		}
		require.NoError(t, err)
		require.Len(t, p.Breaks, p.Len()-1)
		for _, x := range append(allKnots(net, r), p.Breaks...) {
			for k, y := range net.Eval(x) {
				require.True(t, p.LinesAt(x)[k].At(x).Equal(y), "output %d at %v", k, x)
			}
		}
		previous := r.Lo
		for i, x := range p.Breaks {
			require.True(t, previous.Cmp(x) < 0 && x.Cmp(r.Hi) < 0, "break %v out of order", x)
			require.True(t, slices.EqualFunc(p.Lines[i], p.Lines[i+1], func(a, b relu.Line) bool { return a.At(x).Equal(b.At(x)) }))
			require.False(t, slices.EqualFunc(p.Lines[i], p.Lines[i+1], func(a, b relu.Line) bool { return a.Slope.Equal(b.Slope) }))
			previous = x
		}
	})
}

func TestPiecesLimit(t *testing.T) {
	p, err := approx.Sawtooth(5).Pieces(34)
	require.NoError(t, err)
	require.Equal(t, 34, p.Len())

	_, err = approx.Sawtooth(1000).Pieces(33)
	require.ErrorIs(t, err, relu.ErrTooManyPieces)
	require.EqualError(t, err, "too many linear pieces: more than 33 after layer 5 of 1001")

	_, err = approx.Product(1).Pieces(10)
	require.ErrorContains(t, err, "one input")
	_, err = approx.Hat().PiecesOn(exact.Range{Lo: exact.Int(1)}, 10)
	require.ErrorContains(t, err, "reversed")
}

func ExampleNetwork_Pieces() {
	p, _ := approx.Hat().Pieces(100)
	fmt.Println(p.Breaks, p.Lines)
	// Output: [0 1/2 1] [[{0 0}] [{2 0}] [{-2 2}] [{0 0}]]
}

func BenchmarkPieces(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	float32s := func(n int) []exact.Rat {
		v := make([]exact.Rat, n)
		for i := range v {
			v[i] = exact.FromFloat64(float64(float32(random.NormFloat64())))
		}
		return v
	}
	for _, widths := range [][]int{{1, 64, 64, 64, 64, 1}, {1, 1000, 1}, {1, 1000, 1000, 1}} {
		var layers []relu.Layer
		for i, width := range widths[1:] {
			rows := make([][]exact.Rat, width)
			for r := range rows {
				rows[r] = float32s(widths[i])
			}
			layers = append(layers, relu.NewLayer(exact.Dense(rows...), float32s(width)...))
		}
		b.Run(fmt.Sprint(widths), func(b *testing.B) {
			for b.Loop() {
				_, err := relu.Of(layers...).Pieces(1 << 20)
				require.NoError(b, err)
			}
		})
	}
}

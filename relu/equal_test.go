package relu_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

func TestNormalFormAbsorbsTheCalculus(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 3)
		d, n := size.Draw(t, "inputs"), size.Draw(t, "outputs")
		a, b, outer := tiedNetwork(t, d, n), tiedNetwork(t, d, n), tiedNetwork(t, n, 2)
		require.True(t, relu.Concat(outer, a).SameRealization(relu.SparseConcat(outer, a)))
		require.True(t, relu.Concat(outer, relu.Identity(n, 4), a).SameRealization(relu.Concat(outer, a)))
		require.True(t, relu.DeepSum(a, b, a).SameRealization(relu.WideSum(b, relu.Scale(exact.Int(2), a))))
		require.True(t, relu.Concat(relu.Select(2*n, n), relu.Fork(a, b)).SameRealization(relu.Concat(relu.Select(n, 0), b)))
	})
}

func TestNormalFormAbsorbsSkips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := relu.Deepen(tiedNetwork(t, 2, 1), 6)
		from := rapid.IntRange(1, 4).Draw(t, "from")
		width := net.Architecture()[from]
		skip := relu.Skip{From: from, To: 6, Weights: tiedMatrix(t, 1, width)}
		branch := relu.Of(append(net.LayerList()[:from], relu.NewLayer(skip.Weights))...)
		require.True(t, relu.WithSkips(net, skip).SameRealization(relu.DeepSum(net, branch)))
	})
}

func TestSameRealizationIsNeverWrong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A changed entry often does not matter, so both answers are common.
		a := tiedNetwork(t, 1, 1)
		layers := a.LayerList()
		i := rapid.IntRange(0, len(layers)-1).Draw(t, "layer")
		l := layers[i]
		rows := make([][]exact.Entry, l.Outputs())
		rows[0] = []exact.Entry{{Value: tiedMatrix(t, 1, 1).At(0, 0)}}
		bias := l.Biases()
		bias[0] = bias[0].Add(tiedMatrix(t, 1, 1).At(0, 0))
		layers[i] = relu.NewLayer(l.Weights().Add(exact.Sparse(l.Inputs(), rows...)), bias...)
		b := relu.Of(layers...)

		gap := relu.Difference(a, b)
		knots := allKnots(gap, exact.Range{Lo: exact.Pow2(60).Neg(), Hi: exact.Pow2(60)})
		differ := slices.ContainsFunc(knots, func(x exact.Rat) bool { return !gap.At(x).IsZero() })
		require.False(t, differ && a.SameRealization(b))
	})
}

func TestSameRealizationTellsNeighboursApart(t *testing.T) {
	require.False(t, approx.Square(30).SameRealization(approx.Square(31)))
	require.False(t, approx.Square(3).SameRealization(approx.Interpolant(3)))
	require.False(t, relu.Select(1, 0).SameRealization(relu.Select(2, 0)))
	require.False(t, relu.Select(1, 0).SameRealization(relu.Select(1, 0, 0)))
}

func ExampleNetwork_SameRealization() {
	fmt.Println(approx.YarotskyDeep(12).SameRealization(approx.Interpolant(12)))
	// Output: true
}

// Expanded, the running sum of these networks would take gigabytes.
func TestSameRealizationOfDeepNetworks(t *testing.T) {
	net := approx.Square(5000)
	require.True(t, net.SameRealization(relu.Concat(net, relu.Identity(1, 2))))
	require.False(t, net.SameRealization(relu.Scale(exact.Int(2), net)))
}

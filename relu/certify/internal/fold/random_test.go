package fold

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/internal/testenv"
	"github.com/relucert/relucert/relu"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// drawNumbers draws from so few values that ties and degenerate cuts are common.
func drawNumbers(t *rapid.T, n int) []exact.Rat {
	values := append(exact.Ints(1, -1, 0, 2, -2, 0), exact.Frac(1, 2), exact.Frac(-1, 3), exact.Frac(3, 4))
	return rapid.SliceOfN(rapid.SampledFrom(values), n, n).Draw(t, "numbers")
}

func drawLayer(t *rapid.T, inputs, outputs int) relu.Layer {
	rows := make([][]exact.Rat, outputs)
	for i := range rows {
		rows[i] = drawNumbers(t, inputs)
	}
	return relu.NewLayer(exact.Dense(rows...), drawNumbers(t, outputs)...)
}

func drawNetwork(t *rapid.T, inputs, units int) relu.Network {
	var layers []relu.Layer
	for units > 0 {
		width := rapid.IntRange(1, units).Draw(t, "width")
		layers = append(layers, drawLayer(t, inputs, width))
		inputs, units = width, units-width
	}
	return relu.Of(append(layers, drawLayer(t, inputs, 1))...)
}

func drawTarget(t *rapid.T, d int) exact.Poly {
	line := func() exact.Poly {
		c := drawNumbers(t, d+1)
		p := exact.Const(c[d])
		for i := range d {
			p = p.Add(exact.Var(i).Scale(c[i]))
		}
		return p
	}
	p := line()
	for range rapid.IntRange(0, 3).Draw(t, "squares") {
		p = p.Add(line().Pow(2).Scale(drawNumbers(t, 1)[0]))
	}
	return p
}

func drawBox(t *rapid.T, d int) exact.Box {
	sides := make([]exact.Range, d)
	for i := range sides {
		ends := drawNumbers(t, 2)
		sides[i] = exact.Range{Lo: exact.Min(ends[0].Neg(), ends[1]), Hi: exact.Max(ends[0].Neg(), ends[1])}
	}
	return exact.NewBox(sides...)
}

// requireRange checks the extremes in both modes. The impatient one may decline.
func requireRange(t *rapid.T, want exact.Range, net relu.Network, target exact.Poly, box exact.Box) {
	for _, persist := range []bool{true, false} {
		got, err := Solve(t.Context(), net, target, box, Options{Persist: persist})
		if !persist && err != nil {
			require.ErrorIs(t, err, ErrNoMerge)
			continue
		}
		require.NoError(t, err, "%v against %v on %v", net, target, box)
		require.Equal(t, want.String(), exact.Range{Lo: got.Min.Value, Hi: got.Max.Value}.String(), "%v against %v on %v", net, target, box)
	}
}

func TestSmallNetworksAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := rapid.IntRange(1, 3).Draw(t, "d")
		net, target, box := drawNetwork(t, d, 7-d-rapid.IntRange(0, 3).Draw(t, "fewer")), drawTarget(t, d), drawBox(t, d)
		requireRange(t, oracle(net, target, box), net, target, box)
	})
}

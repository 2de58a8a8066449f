package lemmas

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu"
)

// SkipConnections removes skip connections without adding depth.
var SkipConnections = Catalogue.Add("skip-connections", "Skip connections", func(l *props.Lemma) {
	l.From(lecture, "video 1, skip connections")
	l.Says(`A skip connection joins two layers that are not adjacent. Identity channels can carry its value instead.`)
	l.BuildsOn(Identity)

	removal := func(remove func(relu.Network, ...relu.Skip) relu.Network) func(*rapid.T) {
		return func(t *rapid.T) {
			widths := rapid.SliceOfN(rapid.IntRange(1, 3), 3, 6).Draw(t, "architecture")
			net := props.NetworkOf(widths...).Draw(t, "Φ")
			skips := rapid.SliceOfN(skipsOf(widths), 1, 4).Draw(t, "skips")
			plain := remove(net, skips...)
			require.Equal(t, net.Depth(), plain.Depth())
			props.SameRealization(t, plain, keepingEveryStage(net, skips))
		}
	}
	l.Claim("removal", props.Property(`A network with skip connections equals one without, of the same depth`, removal(relu.WithSkips))).
		Neighbour(props.Property(`Skip connections can be dropped`, removal(func(net relu.Network, _ ...relu.Skip) relu.Network { return net })))
})

func skipsOf(widths []int) *rapid.Generator[relu.Skip] {
	return rapid.Custom(func(t *rapid.T) relu.Skip {
		from := rapid.IntRange(0, len(widths)-3).Draw(t, "from")
		to := rapid.IntRange(from+2, len(widths)-1).Draw(t, "to")
		return relu.Skip{From: from, To: to, Weights: props.Matrix(widths[to], widths[from]).Draw(t, "weights")}
	})
}

// keepingEveryStage spells out what skip connections mean: each layer reads
// the list of all earlier stages, and appends its own.
func keepingEveryStage(net relu.Network, skips []relu.Skip) relu.Network {
	widths := net.Architecture()
	stages := relu.Identity(net.Inputs(), 1)
	for i, layer := range net.Layers() {
		from := make([]exact.Matrix, i+1)
		for k := range i {
			from[k] = exact.Zeros(widths[i+1], widths[k])
		}
		from[i] = layer.Weights()
		for _, s := range skips {
			if s.To == i+1 {
				from[s.From] = from[s.From].Add(s.Weights)
			}
		}
		next := relu.NewLayer(exact.Beside(from...), layer.Biases()...)
		if i == net.Depth()-1 {
			return relu.Concat(relu.Of(next), stages)
		}
		rectified := relu.Of(next, relu.NewLayer(exact.Identity(widths[i+1])))
		stages = relu.Concat(relu.Fork(relu.Identity(stages.Outputs(), 2), rectified), stages)
	}
	panic("a network has a last layer")
}

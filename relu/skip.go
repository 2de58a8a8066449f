package relu

import (
	"fmt"

	"github.com/relucert/relucert/exact"
)

// A Skip is a connection past at least one layer of a network. Stage 0 is
// the input, and stage i is the output of the i-th affine map, after ρ.
// The skip adds Weights times stage From to stage To, before ρ.
type Skip struct {
	From, To int
	Weights  exact.Matrix
}

// WithSkips returns a plain network, of the same depth, that realizes net
// with the given skip connections. Each stage is carried for as long as a
// skip needs it: the input as ρ(x) and ρ(−x), a hidden stage h ≥ 0 as ρ(h).
func WithSkips(net Network, skips ...Skip) Network {
	widths := net.Architecture()
	needed := make([]int, len(widths)) // the last stage that each stage feeds by a skip
	into := make([][]Skip, len(widths))
	for _, s := range skips {
		if s.From < 0 || s.To < s.From+2 || s.To > net.Depth() {
			panic(fmt.Sprintf("relu: a skip from stage %d to stage %d at depth %d", s.From, s.To, net.Depth()))
		}
		needed[s.From] = max(needed[s.From], s.To)
		into[s.To] = append(into[s.To], s)
	}

	// read[k] gives stage k from the units of the layer built last.
	read := map[int]exact.Matrix{0: exact.Identity(widths[0])}
	live := []int{0}
	layers := make([]Layer, net.Depth())
	for i, l := range net.Layers() {
		own := l.weights.Mul(read[i])
		for _, s := range into[i+1] {
			own = own.Add(s.Weights.Mul(read[s.From]))
		}
		units, readers, stages := []exact.Matrix{own}, []exact.Matrix{exact.Identity(own.Rows())}, []int{i + 1}
		for _, k := range live {
			if needed[k] <= i+1 {
				continue
			}
			carried, reader := read[k], exact.Identity(widths[k])
			if k == 0 {
				carried, reader = exact.Stack(carried, carried.Neg()), exact.Beside(reader, reader.Neg())
			}
			units, readers, stages = append(units, carried), append(readers, reader), append(stages, k)
		}
		weights := exact.Stack(units...)
		layers[i] = layerOwning(weights, append(l.Biases(), make([]exact.Rat, weights.Rows()-own.Rows())...))

		read, live = map[int]exact.Matrix{}, stages
		before := 0
		for j, reader := range readers {
			after := weights.Rows() - before - reader.Cols()
			read[stages[j]] = exact.Beside(exact.Zeros(reader.Rows(), before), reader, exact.Zeros(reader.Rows(), after))
			before += reader.Cols()
		}
	}
	return Of(layers...)
}

package fold

import (
	"cmp"
	"context"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/internal/normal"
)

// A circuit is the part of a network's normal form that its output depends on.
type circuit struct {
	inputs   int
	nodes    []normal.Node
	output   normal.Form
	order    []int   // the sums, each after those that it reads
	kinks    [][]int // the kinks of each sum, by rising threshold
	hints    []hint  // nil in a dense network
	carriers []bool  // the sums that seem to carry a total; nil without hints
}

// newCircuit returns the circuit for the sum of the outputs of layers.
func newCircuit(ctx context.Context, layers []relu.Layer, box exact.Box, dense bool) (*circuit, error) {
	g := normal.Compact(box.Dim())
	x := g.Inputs()
	for _, l := range layers[:len(layers)-1] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		x = g.Activate(l, x)
	}
	last := layers[len(layers)-1]
	total := relu.NewLayer(exact.Dense(slices.Repeat(exact.Ints(1), last.Outputs())))
	c := &circuit{inputs: box.Dim(), nodes: g.Nodes, output: g.Apply(total, g.Apply(last, x))[0], kinks: make([][]int, len(g.Nodes))}

	live := make([]bool, len(c.nodes))
	for _, t := range c.output.Terms {
		live[t.Node] = true
	}
	for n, node := range slices.Backward(c.nodes) {
		switch {
		case live[n] && node.Kind == normal.Kink:
			live[node.Of], c.kinks[node.Of] = true, append(c.kinks[node.Of], n)
		case live[n] && node.Kind == normal.Sum:
			for _, t := range node.Terms {
				live[t.Node] = true
			}
			slices.SortFunc(c.kinks[n], c.byThreshold)
			c.order = append(c.order, n)
		}
	}
	slices.Reverse(c.order)
	if !dense {
		c.hints = sample(c.nodes, live, box)
		c.carriers = c.findCarriers()
		c.sortByPitch()
	}
	return c, nil
}

// sortByPitch puts coarse folds before fine ones, whatever their layers. Two
// channels that fold at different speeds then stay in step.
func (c *circuit) sortByPitch() {
	pitch := make([]float64, len(c.nodes))
	for _, s := range c.order {
		if !c.carriers[s] {
			pitch[s] = c.hints[s].pitch
		}
		for _, t := range c.nodes[s].Terms {
			pitch[s] = max(pitch[s], pitch[c.owner(t.Node)])
		}
	}
	slices.SortStableFunc(c.order, func(a, b int) int { return cmp.Compare(pitch[a], pitch[b]) })
}

// byThreshold orders the kinks of one sum.
func (c *circuit) byThreshold(a, b int) int { return c.nodes[a].Threshold.Cmp(c.nodes[b].Threshold) }

// owner returns the sum of a kink, and any other node itself.
func (c *circuit) owner(n int) int {
	if n >= c.inputs && c.nodes[n].Kind == normal.Kink {
		return c.nodes[n].Of
	}
	return n
}

// switches reports whether a kink is thought to be both on and off in the box.
func (c *circuit) switches(kink int) bool { return c.hints[kink].on && c.hints[kink].off }

// denseSide is the side of the smallest square of weights that counts as dense.
const denseSide = 5

// isDense reports whether one of the first layers starts with a full block of
// weights, in which no row is a multiple of another. Training and noise give
// such layers. They keep pieces apart, so that it is no use trying to merge.
func isDense(net relu.Network) bool {
	return slices.ContainsFunc(head(net, 3), func(l relu.Layer) bool {
		cols := min(l.Inputs(), denseSide)
		var block []normal.Terms
		for r := 0; r*cols < denseSide*denseSide; r++ {
			if r == l.Outputs() {
				return false
			}
			var row normal.Terms
			for j := range cols {
				row = append(row, normal.Term{Node: j, Coef: l.Weights().At(r, j)})
			}
			multiple := func(other normal.Terms) bool {
				_, ok := row.Ratio(other)
				return ok
			}
			if slices.ContainsFunc(row, func(t normal.Term) bool { return t.Coef.IsZero() }) || slices.ContainsFunc(block, multiple) {
				return false
			}
			block = append(block, row)
		}
		return true
	})
}

// head returns the first layers of net, at most n of them.
func head(net relu.Network, n int) (layers []relu.Layer) {
	for _, l := range net.Layers() {
		if layers = append(layers, l); len(layers) == n {
			break
		}
	}
	return layers
}

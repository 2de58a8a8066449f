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
	inputs int
	nodes  []normal.Node
	output normal.Form
	order  []int   // the sums, each after those that it reads
	kinks  [][]int // the kinks of each sum, by rising threshold
	hints  []hint  // nil in a dense network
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
			slices.SortFunc(c.kinks[n], func(a, b int) int { return c.nodes[a].Threshold.Cmp(c.nodes[b].Threshold) })
			c.order = append(c.order, n)
		}
	}
	slices.Reverse(c.order)
	if !dense {
		c.hints = sample(c.nodes, live, box)
		c.sortByPitch()
	}
	return c, nil
}

// sortByPitch puts coarse folds before fine ones, whatever their layers. Two
// channels that fold at different speeds then stay in step.
func (c *circuit) sortByPitch() {
	pitch := make([]float64, len(c.nodes))
	for _, s := range c.order {
		if slices.ContainsFunc(c.kinks[s], c.switches) {
			pitch[s] = c.hints[s].pitch
		}
		for _, t := range c.nodes[s].Terms {
			pitch[s] = max(pitch[s], pitch[c.owner(t.Node)])
		}
	}
	slices.SortStableFunc(c.order, func(a, b int) int { return cmp.Compare(pitch[a], pitch[b]) })
}

// owner returns the sum of a kink, and any other node itself.
func (c *circuit) owner(n int) int {
	if n >= c.inputs && c.nodes[n].Kind == normal.Kink {
		return c.nodes[n].Of
	}
	return n
}

// switches reports whether a kink is thought to be both on and off in the box.
func (c *circuit) switches(kink int) bool {
	return c.hints == nil || c.hints[kink].on && c.hints[kink].off
}

// denseRows is the number of unrelated long rows that make a layer dense.
const denseRows = 8

// isDense reports whether one of the first hidden layers starts with long rows
// that read the same unit and are no multiples of each other. Training gives
// such layers. They keep every direction of the input, so no pieces will merge.
func isDense(net relu.Network) bool {
	for i, l := range net.Layers() {
		if i > 2 {
			break
		}
		var heads []normal.Terms
		for r := range min(l.Outputs(), denseRows) {
			var head normal.Terms
			for j, w := range l.Weights().Row(r) {
				if head = append(head, normal.Term{Node: j, Coef: w}); len(head) == denseRows {
					break
				}
			}
			related := func(other normal.Terms) bool {
				_, multiple := head.Ratio(other)
				return multiple || head[0].Node != other[0].Node
			}
			if len(head) < denseRows || slices.ContainsFunc(heads, related) {
				break
			}
			heads = append(heads, head)
		}
		if len(heads) == denseRows {
			return true
		}
	}
	return false
}

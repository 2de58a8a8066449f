// Package normal rewrites networks into a normal form: a graph in which every
// unit is ρ(s − t) for a sum s of earlier nodes and a threshold t.
//
// It uses only identities that hold on all of ℝ:
//
//	ρ(cu) = cρ(u) for c > 0,   ρ(−u) = ρ(u) − u,   ρ(u) = u if u ≥ 0 by its form.
//
// Units that agree up to a factor become one node, and a value that is carried
// as ρ(u) − ρ(−u), or as ρ(ρ(u)), passes through no unit at all.
package normal

import (
	"encoding/binary"
	"slices"

	"github.com/relucert/relucert/exact"
)

// A Kind says how a node gets its value.
type Kind uint8

// The kinds of nodes.
const (
	Input Kind = iota // a coordinate of the input
	Sum               // the sum of Terms
	Kink              // ρ(node Of − Threshold), where Of is a sum
)

// A Node is one value of a [Graph].
type Node struct {
	Kind      Kind
	Terms     Terms
	Of        int
	Threshold exact.Rat
}

// A Graph holds the units of any number of networks with one input space.
type Graph struct {
	// Nodes lists the inputs first, and every node after those it reads.
	Nodes []Node

	expand bool
	inputs int
	sums   map[string][]int // by a key that multiples of a sum share
	kinks  map[string]int   // by sum and threshold
	key    []byte           // scratch space
	terms  []Term           // scratch space
}

// Expanded returns an empty graph whose forms mention inputs and kinks only.
// That makes the most forms equal, but a running sum grows with the depth.
func Expanded(inputs int) *Graph {
	g := Compact(inputs)
	g.expand = true
	return g
}

// Compact returns an empty graph whose forms may mention sums, so that they
// are about as short as the rows of the network.
func Compact(inputs int) *Graph {
	return &Graph{Nodes: make([]Node, inputs), inputs: inputs, sums: map[string][]int{}, kinks: map[string]int{}}
}

// Inputs returns the coordinates of the input.
func (g *Graph) Inputs() []Form {
	x := make([]Form, g.inputs)
	for i := range x {
		x[i].Terms = Terms{{i, exact.Int(1)}}
	}
	return x
}

// An Affine is a map x ↦ Ax + b.
type Affine interface {
	Weights() exact.Matrix
	Bias(i int) exact.Rat
}

// Apply returns Ax + b.
func (g *Graph) Apply(layer Affine, x []Form) []Form {
	y := make([]Form, layer.Weights().Rows())
	for i := range y {
		y[i] = g.row(layer, i, x)
		y[i].Terms = slices.Clone(y[i].Terms)
	}
	return y
}

// Activate returns ρ(Ax + b), and adds the nodes that it needs.
func (g *Graph) Activate(layer Affine, x []Form) []Form {
	y := make([]Form, layer.Weights().Rows())
	for i := range y {
		y[i] = g.relu(g.row(layer, i, x))
	}
	return y
}

// row returns (Ax + b)ᵢ in scratch space.
func (g *Graph) row(layer Affine, i int, x []Form) Form {
	constant := layer.Bias(i)
	g.terms = g.terms[:0]
	for j, w := range layer.Weights().Row(i) {
		g.terms = x[j].Terms.AppendTo(g.terms, w)
		constant = constant.Add(w.Mul(x[j].Const))
	}
	return Form{Collect(g.terms), constant}
}

// relu returns ρ(f), and keeps no reference to the terms of f.
func (g *Graph) relu(f Form) Form {
	switch {
	case g.keepsSign(f, -1):
		return Form{}
	case g.keepsSign(f, 1):
		return Form{slices.Clone(f.Terms), f.Const}
	}
	// f = c(s − t), so ρ(f) is cρ(s − t) or |c|ρ(t − s).
	s, c := g.sum(f.Terms)
	k := g.kink(s, f.Const.Quo(c).Neg())
	if c.Sign() > 0 {
		return Form{Terms: Terms{{k, c}}}
	}
	return g.mirror(k, c.Neg())
}

// mirror returns cρ(t − s) = c(ρ(s − t) − s + t), where node k is ρ(s − t).
func (g *Graph) mirror(k int, c exact.Rat) Form {
	kink := g.Nodes[k]
	s := g.Nodes[kink.Of].Terms
	if !g.expand && len(s) > 1 {
		s = Terms{{kink.Of, exact.Int(1)}}
	}
	terms := s.AppendTo(make([]Term, 0, len(s)+1), c.Neg())
	return Form{append(terms, Term{k, c}), c.Mul(kink.Threshold)}
}

// keepsSign reports whether sign·f ≥ 0 is evident: it is a sum of kinks and a
// constant with no negative weight, or a mirrored kink. That covers every
// result of relu, so ρ∘ρ = ρ holds for the forms themselves.
func (g *Graph) keepsSign(f Form, sign int) bool {
	spoils := func(t Term) bool { return g.Nodes[t.Node].Kind != Kink || t.Coef.Sign() != sign }
	if !slices.ContainsFunc(f.Terms, spoils) && f.Const.Sign() != -sign {
		return true
	}
	if len(f.Terms) < 2 || !g.expand && len(f.Terms) > 2 {
		return false
	}
	last := f.Terms[len(f.Terms)-1]
	return !spoils(last) && f.Equal(g.mirror(last.Node, last.Coef))
}

// sum returns a sum node s and the c with terms = c·s.
func (g *Graph) sum(terms Terms) (s int, c exact.Rat) {
	first, last := terms[0], terms[len(terms)-1]
	if len(terms) == 1 && g.Nodes[first.Node].Kind == Sum {
		return first.Node, first.Coef
	}
	g.key = binary.AppendUvarint(g.key[:0], uint64(first.Node))
	g.key = binary.AppendUvarint(g.key, uint64(last.Node))
	if len(terms) > 1 {
		g.key = terms[1].Coef.Quo(first.Coef).AppendKey(g.key)
	}
	similar := g.sums[string(g.key)]
	for _, s := range similar {
		if c, ok := terms.Ratio(g.Nodes[s].Terms); ok {
			return s, c
		}
	}
	g.sums[string(g.key)] = append(similar, len(g.Nodes))
	g.Nodes = append(g.Nodes, Node{Kind: Sum, Terms: slices.Clone(terms)})
	return len(g.Nodes) - 1, exact.Int(1)
}

// kink returns the node ρ(s − threshold).
func (g *Graph) kink(s int, threshold exact.Rat) int {
	g.key = threshold.AppendKey(binary.AppendUvarint(g.key[:0], uint64(s)))
	k, known := g.kinks[string(g.key)]
	if !known {
		k = len(g.Nodes)
		g.kinks[string(g.key)] = k
		g.Nodes = append(g.Nodes, Node{Kind: Kink, Of: s, Threshold: threshold})
	}
	return k
}

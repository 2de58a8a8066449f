// Package relu has ReLU networks over exact rationals, and their calculus.
//
// A network Φ is a sequence of affine maps. Its realization R(Φ) applies them
// in turn, with ρ(x) = max(0, x) on every coordinate between two maps.
package relu

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/relucert/relucert/exact"
)

// A Network is a non-empty sequence of layers whose shapes fit. It is
// immutable, and shares its layers with the networks it was built from, so
// concatenation takes constant time in the depth. The zero value is not a
// network.
type Network struct {
	first, last Layer // the same layer at depth 1
	between     *rope // the layers in between
	size        Size
}

// Size holds the measures of a network, as the lecture names them.
type Size struct {
	L int       `json:"depth"`        // depth: the number of affine maps
	W int       `json:"width"`        // width: the largest layer, input and output included
	M int       `json:"weights"`      // the number of non-zero weights and biases
	B exact.Rat `json:"weight_bound"` // the largest absolute value of a weight or bias
}

func (s Size) plus(t Size) Size {
	return Size{L: s.L + t.L, W: max(s.W, t.W), M: s.M + t.M, B: exact.Max(s.B, t.B)}
}

// New returns the network of the given layers, first to last, or says why
// they do not fit.
func New(layers ...Layer) (Network, error) {
	if len(layers) == 0 {
		return Network{}, errors.New("a network needs at least one layer")
	}
	for i := 1; i < len(layers); i++ {
		if takes, has := layers[i].Inputs(), layers[i-1].Outputs(); takes != has {
			return Network{}, fmt.Errorf("layer %d takes %d inputs, but layer %d has %d outputs", i+1, takes, i, has)
		}
	}
	first, last := layers[0], layers[len(layers)-1]
	if len(layers) == 1 {
		return Network{first: first, last: first, size: first.size}, nil
	}
	return deep(first, leaf(slices.Clone(layers[1:len(layers)-1])...), last), nil
}

// Of is [New] for layers that are known to fit. It panics if they do not.
func Of(layers ...Layer) Network {
	net, err := New(layers...)
	if err != nil {
		panic("relu: " + err.Error())
	}
	return net
}

// Affine returns the network of depth 1 that realizes x ↦ weights·x + bias.
func Affine(weights exact.Matrix, bias ...exact.Rat) Network { return Of(NewLayer(weights, bias...)) }

// deep returns a network of depth at least 2.
func deep(first Layer, between *rope, last Layer) Network {
	size := first.size.plus(last.size)
	if between != nil {
		size = size.plus(between.size)
	}
	return Network{first, last, between, size}
}

// Inputs returns the input dimension.
func (n Network) Inputs() int { return n.first.Inputs() }

// Outputs returns the output dimension.
func (n Network) Outputs() int { return n.last.Outputs() }

// First returns the affine map that is applied first.
func (n Network) First() Layer { return n.first }

// Last returns the affine map that is applied last.
func (n Network) Last() Layer { return n.last }

// Size returns L, W, M and B, in constant time.
func (n Network) Size() Size { return n.size }

// Depth returns L, which is 0 only for the zero value.
func (n Network) Depth() int { return n.size.L }

// Layers yields the layers from the input to the output, numbered from 0.
func (n Network) Layers() iter.Seq2[int, Layer] {
	return func(yield func(int, Layer) bool) {
		if n.size.L == 0 || !yield(0, n.first) || n.size.L == 1 {
			return
		}
		i := 1
		for run := range n.between.runs() {
			for _, l := range run {
				if !yield(i, l) {
					return
				}
				i++
			}
		}
		yield(i, n.last)
	}
}

// LayerList returns the layers as a fresh slice.
func (n Network) LayerList() []Layer {
	layers := make([]Layer, n.size.L)
	for i, l := range n.Layers() {
		layers[i] = l
	}
	return layers
}

// Architecture returns N₀, …, N_L: the input dimension and the number of
// outputs of each layer.
func (n Network) Architecture() []int {
	widths := make([]int, 1, n.size.L+1)
	widths[0] = n.Inputs()
	for _, l := range n.Layers() {
		widths = append(widths, l.Outputs())
	}
	return widths
}

// SameWeights reports whether n and m have equal layers. Networks with
// different weights may still have one realization.
func (n Network) SameWeights(m Network) bool {
	return slices.EqualFunc(n.LayerList(), m.LayerList(), Layer.Equal)
}

// String writes n as the lecture does: ((A₁, b₁), …, (A_L, b_L)).
func (n Network) String() string {
	layers := make([]string, n.size.L)
	for i, l := range n.Layers() {
		layers[i] = l.String()
	}
	return "(" + strings.Join(layers, ", ") + ")"
}

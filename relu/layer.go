package relu

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
)

// A Layer is an affine map x ↦ Ax + b. It is immutable, and networks share
// it: two occurrences of one layer are ==, which makes it a cheap key for
// caches. [Layer.Equal] compares the weights. The zero value is not a layer.
type Layer struct{ *affine }

type affine struct {
	weights exact.Matrix
	bias    []exact.Rat
	size    Size
	dyadic  bool
}

// NewLayer returns x ↦ weights·x + bias. Without a bias, it is zero.
func NewLayer(weights exact.Matrix, bias ...exact.Rat) Layer {
	if len(bias) == 0 {
		return layerOwning(weights, make([]exact.Rat, weights.Rows()))
	}
	return layerOwning(weights, slices.Clone(bias))
}

func layerOwning(weights exact.Matrix, bias []exact.Rat) Layer {
	if len(bias) != weights.Rows() {
		panic(fmt.Sprintf("relu: %d biases for %d rows of weights", len(bias), weights.Rows()))
	}
	size := Size{L: 1, W: max(weights.Rows(), weights.Cols()), M: weights.NonZeros(), B: weights.MaxAbs()}
	dyadic := weights.IsDyadic()
	for _, b := range bias {
		if !b.IsZero() {
			dyadic = dyadic && b.IsDyadic()
			size.M++
			size.B = exact.Max(size.B, b.Abs())
		}
	}
	return Layer{&affine{weights, bias, size, dyadic}}
}

// Inputs returns the number of columns of A.
func (l Layer) Inputs() int { return l.weights.Cols() }

// Outputs returns the number of rows of A.
func (l Layer) Outputs() int { return l.weights.Rows() }

// Weights returns A.
func (l Layer) Weights() exact.Matrix { return l.weights }

// Bias returns bᵢ.
func (l Layer) Bias(i int) exact.Rat { return l.bias[i] }

// Biases returns a copy of b.
func (l Layer) Biases() []exact.Rat { return slices.Clone(l.bias) }

// Apply returns Ax + b.
func (l Layer) Apply(x []exact.Rat) []exact.Rat {
	y := l.weights.Apply(x)
	for i, b := range l.bias {
		y[i] = y[i].Add(b)
	}
	return y
}

// After returns the affine map l∘inner.
func (l Layer) After(inner Layer) Layer {
	return layerOwning(l.weights.Mul(inner.weights), l.Apply(inner.bias))
}

// Equal reports whether l and m have the same weights and biases.
func (l Layer) Equal(m Layer) bool {
	return l == m || l.weights.Equal(m.weights) && slices.EqualFunc(l.bias, m.bias, exact.Rat.Equal)
}

// String writes l as (A, b).
func (l Layer) String() string {
	b := exact.Dense(l.bias).String()
	return "(" + l.weights.String() + ", " + b[1:len(b)-1] + ")"
}

// sideBySide returns the block-diagonal map of the given ones.
func sideBySide(layers []Layer) Layer {
	blocks := make([]exact.Matrix, len(layers))
	var bias []exact.Rat
	for i, l := range layers {
		blocks[i] = l.weights
		bias = append(bias, l.bias...)
	}
	return layerOwning(exact.Diagonal(blocks...), bias)
}

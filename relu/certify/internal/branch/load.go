package branch

import (
	"math"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/relu"
)

// A loader converts exact networks for one algebra.
//
// As ρ(2ᵏz) = 2ᵏρ(z), it is free to give each unit a scale. It uses that to keep
// enclosures within the range of float64: in the square network they grow as 4ⁿ,
// while the weights on them fall as 4⁻ⁿ.
type loader[T interval.Kernel[T], W comparable] struct {
	network[T, W]
	algebra algebra[T, W]
	store   []term[W]

	// The true variable v is 2^scales[v] times ours, which lies in spans[v], and is
	// below about 2^sizes[v].
	spans         []T
	scales, sizes []int

	rough bool // neither scale nor account for rounded weights: the result is only a hint
}

// load returns the network for the sum of nets, which have one output each, on a box.
func (l *loader[T, W]) load(nets []relu.Network, sides []T) *network[T, W] {
	for _, side := range sides {
		l.addVariable(side, 0)
	}
	direct := exact.Zeros(1, len(sides)) // the networks without units
	var parts []row[T, W]
	var bias exact.Rat
	for _, net := range nets {
		l.store = make([]term[W], 0, net.Size().M)
		from := 0
		for k, layer := range net.Layers() {
			switch {
			case k < net.Depth()-1:
				from = l.addUnits(layer, from)
				continue
			case k == 0:
				direct = direct.Add(layer.Weights())
			default:
				parts = append(parts, l.row(layer.Weights(), 0, from, exact.Rat{}, 0))
			}
			bias = bias.Add(layer.Bias(0))
		}
	}
	l.output = l.row(direct, 0, 0, bias, 0)
	for _, part := range parts {
		l.output = row[T, W]{append(l.output.terms, part.terms...), l.output.bias.Add(part.bias)}
	}
	return new(l.network)
}

// addUnits adds a layer whose inputs start at the variable from, and returns
// where its outputs start.
func (l *loader[T, W]) addUnits(layer relu.Layer, from int) int {
	start, weights := len(l.spans), layer.Weights()
	for i := range layer.Outputs() {
		scale := l.pickScale(weights, i, from, layer.Bias(i))
		l.units = append(l.units, l.row(weights, i, from, layer.Bias(i), scale))
		l.addVariable(l.algebra.dot(&l.units[len(l.units)-1], l.spans).Relu(), scale)
	}
	return start
}

func (l *loader[T, W]) addVariable(span T, scale int) {
	const extreme = 1100
	size := min(max(math.Ilogb(span.Abs().Hi()), -extreme/2), extreme)
	l.spans, l.scales, l.sizes = append(l.spans, span), append(l.scales, scale), append(l.sizes, scale+size)
}

// pickScale returns the exponent of a row's largest term, or 0 if that is moderate.
func (l *loader[T, W]) pickScale(weights exact.Matrix, i, from int, bias exact.Rat) int {
	const moderate, extreme = 200, 1 << 24
	size := -extreme
	if !bias.IsZero() {
		size = bias.Log2()
	}
	for j, value := range weights.Row(i) {
		size = max(size, value.Log2()+l.sizes[from+j])
	}
	if l.rough || max(size, -size) < moderate || max(size, -size) >= extreme {
		return 0
	}
	return size
}

// row converts row i of a matrix whose columns start at the variable from, and
// divides it by 2^scale. What W cannot hold of a weight moves into the bias.
func (l *loader[T, W]) row(weights exact.Matrix, i, from int, bias exact.Rat, scale int) row[T, W] {
	b, residue := l.algebra.weight(bias.Shift(-scale))
	r := row[T, W]{bias: l.algebra.enclose(b).Add(residue)}
	start := len(l.store)
	for j, value := range weights.Row(i) {
		w, residue := l.algebra.weight(value.Shift(l.scales[from+j] - scale))
		l.store = append(l.store, term[W]{from + j, w})
		if !l.rough && !residue.IsZero() {
			r.bias = r.bias.Add(residue.Mul(l.spans[from+j]))
		}
	}
	r.terms = slices.Clip(l.store[start:])
	l.terms += len(r.terms)
	return r
}

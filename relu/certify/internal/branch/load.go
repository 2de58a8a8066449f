package branch

import (
	"encoding/binary"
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
	known   map[string]int // the variable of each row, if there are several networks

	// The true variable v is 2^scales[v] times ours, which lies in spans[v], and is
	// below about 2^sizes[v].
	spans         []T
	scales, sizes []int

	rough bool // neither scale nor account for rounded weights: the result is only a hint
}

// load returns the network for the sum of nets, which have one output each, on a
// box. A unit that several of them have in common is loaded once, so that what
// cancels in the sum is never enclosed.
func (l *loader[T, W]) load(nets []relu.Network, sides []T) *network[T, W] {
	inputs := make([]int, len(sides))
	for j, side := range sides {
		inputs[j] = l.addVariable(side, 0)
	}
	if len(nets) > 1 {
		l.known = map[string]int{}
	}
	var output, entries []exact.Entry
	var bias exact.Rat
	for _, net := range nets {
		l.store = make([]term[W], 0, net.Size().M)
		variables := inputs
		for k, layer := range net.Layers() {
			if k == net.Depth()-1 {
				output, bias = appendRow(output, layer, 0, variables), bias.Add(layer.Bias(0))
				break
			}
			next := make([]int, layer.Outputs())
			for i := range next {
				entries = appendRow(entries[:0], layer, i, variables)
				next[i] = l.addUnit(l.ordered(entries), layer.Bias(i))
			}
			variables = next
		}
	}
	l.output = l.row(l.ordered(output), bias, 0)
	return new(l.network)
}

// appendRow appends the weights of row i of a layer, whose inputs are the given variables.
func appendRow(entries []exact.Entry, layer relu.Layer, i int, variables []int) []exact.Entry {
	for j, value := range layer.Weights().Row(i) {
		entries = append(entries, exact.Entry{Col: variables[j], Value: value})
	}
	return entries
}

// ordered sorts the entries of a row, and adds up those of one variable. Only a
// sum of networks needs that.
func (l *loader[T, W]) ordered(entries []exact.Entry) []exact.Entry {
	if l.known == nil {
		return entries
	}
	var sums []exact.Entry
	for v, value := range exact.Sparse(len(l.spans), entries).Row(0) {
		sums = append(sums, exact.Entry{Col: v, Value: value})
	}
	return sums
}

// addUnit returns the variable for ρ of a row.
func (l *loader[T, W]) addUnit(entries []exact.Entry, bias exact.Rat) int {
	if l.known != nil {
		key := bias.AppendKey(nil)
		for _, e := range entries {
			key = e.Value.AppendKey(binary.AppendUvarint(key, uint64(e.Col)))
		}
		if v, ok := l.known[string(key)]; ok {
			return v
		}
		l.known[string(key)] = len(l.spans)
	}
	scale := l.pickScale(entries, bias)
	l.units = append(l.units, l.row(entries, bias, scale))
	return l.addVariable(l.algebra.dot(&l.units[len(l.units)-1], l.spans).Relu(), scale)
}

func (l *loader[T, W]) addVariable(span T, scale int) int {
	const extreme = 1100
	size := min(max(math.Ilogb(span.Abs().Hi()), -extreme/2), extreme)
	l.spans, l.scales, l.sizes = append(l.spans, span), append(l.scales, scale), append(l.sizes, scale+size)
	return len(l.spans) - 1
}

// pickScale returns the exponent of a row's largest term, or 0 if that is moderate.
func (l *loader[T, W]) pickScale(entries []exact.Entry, bias exact.Rat) int {
	const moderate, extreme = 200, 1 << 24
	size := -extreme
	if !bias.IsZero() {
		size = bias.Log2()
	}
	for _, e := range entries {
		size = max(size, e.Value.Log2()+l.sizes[e.Col])
	}
	if l.rough || max(size, -size) < moderate || max(size, -size) >= extreme {
		return 0
	}
	return size
}

// row converts a row, and divides it by 2^scale. What W cannot hold of a weight
// moves into the bias.
func (l *loader[T, W]) row(entries []exact.Entry, bias exact.Rat, scale int) row[T, W] {
	b, residue := l.algebra.weight(bias.Shift(-scale))
	r := row[T, W]{bias: l.algebra.enclose(b).Add(residue)}
	start := len(l.store)
	for _, e := range entries {
		w, residue := l.algebra.weight(e.Value.Shift(l.scales[e.Col] - scale))
		l.store = append(l.store, term[W]{e.Col, w})
		if !l.rough && !residue.IsZero() {
			r.bias = r.bias.Add(residue.Mul(l.spans[e.Col]))
		}
	}
	r.terms = slices.Clip(l.store[start:])
	l.terms += len(r.terms)
	return r
}

package relu

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
)

// Concat returns Φ₁ • ⋯ • Φₖ, which realizes R(Φ₁) ∘ ⋯ ∘ R(Φₖ): the last
// network is applied first. Where two networks meet, their affine maps merge.
// It panics if the dimensions do not fit.
func Concat(outer Network, inner ...Network) Network {
	for _, next := range inner {
		if outer.Inputs() != next.Outputs() {
			panic(fmt.Sprintf("relu: a network with %d inputs after one with %d outputs", outer.Inputs(), next.Outputs()))
		}
		switch merged := outer.first.After(next.last); {
		case outer.size.L == 1 && next.size.L == 1:
			outer = Of(merged)
		case outer.size.L == 1:
			outer = deep(next.first, next.between, merged)
		case next.size.L == 1:
			outer = deep(merged, outer.between, outer.last)
		default:
			outer = deep(next.first, join(next.between, []Layer{merged}, outer.between), outer.last)
		}
	}
	return outer
}

// Repeat returns Φ • ⋯ • Φ with k ≥ 1 factors, in time logarithmic in k.
func Repeat(net Network, k int) Network {
	switch {
	case k < 1:
		panic("relu: a network repeated less than once")
	case k == 1:
		return net
	case k%2 == 1:
		return Concat(net, Repeat(net, k-1))
	}
	return Repeat(Concat(net, net), k/2)
}

// Identity returns a network of the given depth ≥ 1 that realizes the
// identity on ℝ^d, by x = ρ(x) − ρ(−x) and ρ∘ρ = ρ.
func Identity(d, depth int) Network {
	id := exact.Identity(d)
	switch {
	case depth < 1:
		panic("relu: an identity of depth less than 1")
	case depth == 1:
		return Affine(id)
	}
	carry := slices.Repeat([]Layer{NewLayer(exact.Identity(2 * d))}, depth-2)
	return deep(NewLayer(exact.Stack(id, id.Neg())), leaf(carry...), NewLayer(exact.Beside(id, id.Neg())))
}

// SparseConcat returns Φ₁ ⊙ ⋯ ⊙ Φₖ: concatenation with an identity of depth 2
// at each joint, so that no two weight matrices are multiplied.
func SparseConcat(outer Network, inner ...Network) Network {
	for _, next := range inner {
		outer = Concat(outer, Identity(outer.Inputs(), 2), next)
	}
	return outer
}

// Deepen returns a network of the given depth ≥ L(net) with the same
// realization, by an identity after net.
func Deepen(net Network, depth int) Network {
	if depth == net.size.L {
		return net
	}
	return Concat(Identity(net.Outputs(), depth-net.size.L+1), net)
}

// Parallel returns FP(Φ₁, …, Φₖ), which realizes (x₁, …, xₖ) ↦ (R(Φ₁)(x₁), …,
// R(Φₖ)(xₖ)) with block-diagonal weights. Shallower networks are deepened first.
func Parallel(nets ...Network) Network {
	depth := 0
	for _, net := range nets {
		depth = max(depth, net.size.L)
	}
	columns := make([][]Layer, len(nets))
	for k, net := range nets {
		columns[k] = Deepen(net, depth).LayerList()
	}
	// Layers that repeat in every column are built once, and stay shared.
	numbers, built := map[Layer]int{}, map[string]Layer{}
	layers, row := make([]Layer, depth), make([]Layer, len(nets))
	var key []byte
	for i := range layers {
		key = key[:0]
		for k, column := range columns {
			if row[k] = column[i]; numbers[row[k]] == 0 {
				numbers[row[k]] = len(numbers) + 1
			}
			key = binary.AppendUvarint(key, uint64(numbers[row[k]]))
		}
		var ok bool
		if layers[i], ok = built[string(key)]; !ok {
			layers[i] = sideBySide(row)
			built[string(key)] = layers[i]
		}
	}
	return Of(layers...)
}

// Select returns the network of depth 1 that maps x ∈ ℝ^d to the listed
// coordinates, which count from 0 and may repeat.
func Select(d int, coordinates ...int) Network {
	rows := make([][]exact.Entry, len(coordinates))
	for i, j := range coordinates {
		rows[i] = []exact.Entry{{Col: j, Value: exact.Int(1)}}
	}
	return Affine(exact.Sparse(d, rows...))
}

// Fork returns a network for x ↦ (R(Φ₁)(x), …, R(Φₖ)(x)).
func Fork(nets ...Network) Network {
	copies := slices.Repeat([]exact.Matrix{exact.Identity(nets[0].Inputs())}, len(nets))
	return Concat(Parallel(nets...), Affine(exact.Stack(copies...)))
}

// Scale returns a network for c·R(net), of the same architecture.
func Scale(c exact.Rat, net Network) Network {
	return Concat(Affine(exact.Identity(net.Outputs()).Scale(c)), net)
}

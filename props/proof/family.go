package proof

import (
	"slices"
	"strconv"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// Realize returns the outputs of a block whose weights are terms.
func (t Theory) Realize(block relu.Block, inputs []Term) []Term {
	values := inputs
	if len(inputs) != block.Inputs() {
		panic("proof: a block with the wrong number of inputs")
	}
	for i, layer := range block.Layers() {
		if i > 0 {
			values = mapped(values, func(x Term) Term { return t.Apply(Relu, x) })
		}
		values = mapped(layer, func(row []Term) Term {
			sum := row[len(values)]
			for j, x := range values {
				sum = sum.Add(row[j].Mul(x))
			}
			return sum
		})
	}
	return values
}

// A Member is Φₙ, the network that [relu.Family.Unroll] builds, where n and the
// parameters are terms. What its methods return is right under [Member.Exists].
type Member struct {
	Theory Theory
	Family relu.Family
	N      Term
	Params []Term
}

// Exists returns the condition under which the family unrolls.
func (m Member) Exists() Formula {
	if !m.Theory.IsInteger(m.N) || m.Family.Ratio.IsZero() {
		return Or()
	}
	return And(AtMost(Term{}, m.N), And(mapped(m.Params, func(p Term) Formula { return Not(Equal(p, Term{})) })...))
}

// at returns a block of the family with its weights at stage k.
func (m Member) at(block relu.Block, k Term) relu.Block {
	value := func(v int) Term {
		switch {
		case v == 0:
			return m.Theory.powerOfNumber(m.Family.Ratio, k)
		case v%2 == 1:
			return m.Params[v/2]
		}
		return m.Theory.Apply(Inverse, m.Params[v/2-1])
	}
	layers := block.Layers()
	for _, row := range slices.Concat(layers...) {
		for j, weight := range row {
			row[j] = weight.Substitute(value)
		}
	}
	return relu.NewBlock(layers...)
}

// Realize returns R(Φₙ) at the inputs, and the state that enters its last
// block. The realization of a concatenation is the composition, so the state is
// defined by recursion.
func (m Member) Realize(inputs []Term) (outputs, state []Term) {
	t, f := m.Theory, m.Family
	first := t.Realize(m.at(f.First, Term{}), inputs)
	names := make([]string, len(first))
	for i := range names {
		names[i] = "s" + strconv.Itoa(i+1)
	}
	state = t.Recursion(names, first, func(k Term, before []Term) []Term { return t.Realize(m.at(f.Step, k), before) })(m.N)
	return t.Realize(m.at(f.Last, m.N), state), state
}

// Size returns L and W of Φₙ, and a new variable for B with what is true of it.
// It is right if the condition holds.
//
// For n ≥ 1 and a step of depth at least 2, no merged map of the concatenation
// spans more than one joint. So the layers of Φₙ are those of Step(1) • First
// but the last, those of Last • Step(n) but the first, and for 1 ≤ k < n the
// inner layers of Step(k+1) • Step(k).
func (m Member) Size() (depth, width, bound Term, known, condition Formula) {
	t, f, one := m.Theory, m.Family, number(1)
	k := t.Variable("k", Integer)
	head := m.at(f.Step, one).After(m.at(f.First, Term{})).Layers()
	joint := m.at(f.Step, k.Add(one)).After(m.at(f.Step, k)).Layers()
	tail := m.at(f.Last, m.N).After(m.at(f.Step, m.N)).Layers()
	if f.Step.Depth() < 2 {
		return depth, width, bound, known, Or()
	}
	ends := slices.Concat(head[:len(head)-1], tail[1:])
	widest := slices.Max(append(mapped(ends, func(l relu.PolyLayer) int { return len(l) }), f.First.Inputs()))

	// B is at least each absolute weight at the ends, and is some absolute weight.
	bound = t.Variable("B", Real)
	outer, inner := signedWeights(ends), signedWeights(joint[1:len(joint)-1])
	is := func(weight Term) Formula { return Equal(bound, weight) }
	known = And(
		And(mapped(outer, func(weight Term) Formula { return AtMost(weight, bound) })...),
		Or(Or(mapped(outer, is)...), And(AtMost(one, k), Less(k, m.N), Or(mapped(inner, is)...))),
	)
	depth = m.N.Scale(exact.Int(f.Step.Depth() - 1)).Add(number(f.First.Depth() + f.Last.Depth() - 1))
	return depth, number(widest), bound, known, And(m.Exists(), AtMost(one, m.N))
}

// signedWeights returns the weights and biases and their negatives, each once.
func signedWeights(layers []relu.PolyLayer) []Term {
	var weights []Term
	for _, weight := range slices.Concat(slices.Concat(layers...)...) {
		for _, signed := range []Term{weight, weight.Neg()} {
			if !slices.ContainsFunc(weights, signed.Equal) {
				weights = append(weights, signed)
			}
		}
	}
	return weights
}

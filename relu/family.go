package relu

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
)

// A Family is a network for every n ≥ 0, given by three blocks and a ratio r:
//
//	Φₙ = Last(rⁿ) • Step(rⁿ) • ⋯ • Step(r²) • Step(r) • First(1).
//
// The argument of a block is the value of the variable [Stage] in its weights,
// which may also depend on non-zero parameters, through [Param] and
// [Reciprocal]. Constructors unroll a family and proofs reason about the same
// value, so a proof is about the weights that are built.
type Family struct {
	First, Step, Last Block
	Ratio             exact.Rat
}

// Stage is the variable of a family that is rᵏ in step k. It is variable 0.
func Stage() exact.Poly { return exact.Var(0) }

// Param is parameter i of a family, from 0. It is variable 2i + 1.
func Param(i int) exact.Poly { return exact.Var(2*i + 1) }

// Reciprocal is 1 divided by parameter i of a family. It is variable 2i + 2.
func Reciprocal(i int) exact.Poly { return exact.Var(2*i + 2) }

// Unroll returns Φₙ at the given parameters.
func (f Family) Unroll(n int, params ...exact.Rat) Network {
	if n < 0 {
		panic(fmt.Sprintf("relu: a family unrolled %d times", n))
	}
	values := []exact.Rat{exact.Int(1)}
	for _, p := range params {
		values = append(values, p, p.Inv())
	}
	net := f.First.At(values...)
	if f.Step.Depth() > 1 && n > 0 {
		net = Concat(f.chain(n, values), net)
	}
	for k := 0; f.Step.Depth() == 1 && k < n; k++ {
		values[0] = values[0].Mul(f.Ratio)
		net = Concat(f.Step.At(values...), net)
	}
	return Concat(f.Last.At(values...), net)
}

// chain returns Step(rⁿ) • ⋯ • Step(r) for a step of depth at least 2, and
// advances the stage in values to rⁿ. Where two steps meet, their maps are
// multiplied once, as polynomials, and not at each joint.
func (f Family) chain(n int, values []exact.Rat) Network {
	step := f.Step.layers
	head, tail := Block{step[:1]}, Block{step[1:]}
	period := head.withStage(Stage().Scale(f.Ratio)).After(tail).evaluators()
	values[0] = values[0].Mul(f.Ratio)
	layers := head.At(values...).LayerList()
	for range n - 1 {
		for _, at := range period {
			layers = append(layers, at(values))
		}
		values[0] = values[0].Mul(f.Ratio)
	}
	return Of(append(layers, tail.At(values...).LayerList()...)...)
}

// withStage returns b with a polynomial in the place of [Stage].
func (b Block) withStage(stage exact.Poly) Block {
	layers := b.Layers()
	for _, row := range slices.Concat(layers...) {
		for c, w := range row {
			row[c] = w.Substitute(func(v int) exact.Poly {
				if v == 0 {
					return stage
				}
				return exact.Var(v)
			})
		}
	}
	return Block{layers}
}

// Between returns the family outer • Φₙ • inner.
func (f Family) Between(outer, inner Block) Family {
	f.First, f.Last = f.First.After(inner), outer.After(f.Last)
	return f
}

// Beside returns the family FP(Φₙ, Ψₙ), where Ψ is g. The two must have one
// ratio, and blocks of equal depths.
func (f Family) Beside(g Family) Family {
	if !f.Ratio.Equal(g.Ratio) {
		panic(fmt.Sprintf("relu: families of ratios %v and %v side by side", f.Ratio, g.Ratio))
	}
	return Family{f.First.Beside(g.First), f.Step.Beside(g.Step), f.Last.Beside(g.Last), f.Ratio}
}

package relu

import (
	"fmt"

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
	for range n {
		values[0] = values[0].Mul(f.Ratio)
		net = Concat(f.Step.At(values...), net)
	}
	return Concat(f.Last.At(values...), net)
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

package approx

import (
	"context"
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify"
)

// upTo returns 0, …, n − 1.
func upTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// checkFactors panics unless there are factors, and each is one of d inputs.
func checkFactors(d int, factors ...int) {
	if len(factors) == 0 || slices.Min(factors) < 0 || slices.Max(factors) >= d {
		panic(fmt.Sprintf("approx: the factors %v among %d inputs, which count from 0", factors, d))
	}
}

// MonomialStep returns Ψᵢ, which maps (x, y) ∈ ℝ^d × ℝ to (x, m(xᵢ, y)), where m is
// [Product]. It has depth n + 2 and width 2d + 10. Inputs count from 0.
func MonomialStep(n, d, i int) relu.Network {
	checkFactors(d, i)
	return relu.Concat(relu.Parallel(relu.Identity(d, n+2), Product(n)), relu.Select(d+1, append(upTo(d), i, d)...))
}

// Monomial returns the lecture's network for a product of p inputs on [−1,1]^d: a
// sparse chain of steps [MonomialStep] that starts from y = 1 and applies the factors
// in the order given. It has depth p(n+2), and errs by at most min((p−1)·4^-(n+1), 2^-n).
func Monomial(n, d int, factors ...int) relu.Network {
	checkFactors(d, factors...)
	step := memoize(func(i int) relu.Network { return MonomialStep(n, d, i) })
	chain := relu.Concat(step(factors[0]), withOne(d))
	for _, i := range factors[1:] {
		chain = relu.SparseConcat(step(i), chain)
	}
	return relu.Concat(relu.Select(d+1, d), chain)
}

// CertifiedMonomial certifies [Monomial], by composing its steps.
func CertifiedMonomial(ctx context.Context, n, d int, factors ...int) (certify.Bound, error) {
	checkFactors(d, factors...)
	m := multiplier{n: n}
	product := m.chained(ctx, len(factors)-1)
	step := memoize(func(i int) certify.Bound { return alongside(certify.Identity, cube(d+1), d, product, i, d) })
	chain := alongside(certify.Identity, cube(d), d, m.timesOne(ctx), factors[0])
	for _, i := range factors[1:] {
		chain = certify.SparseCompose(step(i), chain)
	}
	return lastAsMonomial(ctx, chain, d, factors)
}

// MonomialFast returns a network for a product of p inputs on [−1,1]^d that meets the
// lecture's bound for every p: it has depth p(n+2), width at most d + 9, and errs by at
// most 2^(−2n−3). Each of its products folds four times a layer.
func MonomialFast(n, d int, factors ...int) relu.Network {
	checkFactors(d, factors...)
	product := fastMultiplier(n).network()
	step := memoize(func(i int) relu.Network {
		return relu.Concat(relu.Parallel(certify.Carry(cube(d), product.Depth()).Network(), product), relu.Select(d+1, append(upTo(d), i, d)...))
	})
	chain := fastStart(n, d, factors[0]).Network()
	for _, i := range factors[1:] {
		chain = relu.Concat(step(i), chain)
	}
	return relu.Concat(relu.Select(d+1, d), chain)
}

// CertifiedMonomialFast certifies [MonomialFast], by composing its steps.
func CertifiedMonomialFast(ctx context.Context, n, d int, factors ...int) (certify.Bound, error) {
	checkFactors(d, factors...)
	product := fastMultiplier(n).chained(ctx, len(factors)-1)
	step := memoize(func(i int) certify.Bound { return alongside(certify.Carry, cube(d+1), d, product, i, d) })
	chain := fastStart(n, d, factors[0])
	for _, i := range factors[1:] {
		chain = certify.Compose(step(i), chain)
	}
	return lastAsMonomial(ctx, chain, d, factors)
}

// fastMultiplier has n + 2 hidden layers, so that each factor adds that much depth.
func fastMultiplier(n int) multiplier { return multiplier{folds: 4, n: n + 2} }

// fastStart maps x to (x, xᵢ). The first factor needs no product, only its share of the depth.
func fastStart(n, d, i int) certify.Bound {
	return certify.Select(certify.Carry(cube(d), n+2), append(upTo(d), i)...)
}

// alongside runs a block on the listed coordinates of a box, while carry takes the
// first kept coordinates past it. The block's outputs come last.
func alongside(carry func(exact.Box, int) certify.Bound, box exact.Box, kept int, block certify.Bound, inputs ...int) certify.Bound {
	if block.Err() != nil {
		return block
	}
	if kept > 0 {
		block = certify.Beside(carry(exact.NewBox(box.Sides()[:kept]...), block.Network().Depth()), block)
	}
	return certify.Compose(block, certify.Select(certify.Identity(box, 1), append(upTo(kept), inputs...)...))
}

// lastAsMonomial keeps the output after the d inputs, with its target written in powers.
func lastAsMonomial(ctx context.Context, chain certify.Bound, d int, factors []int) (certify.Bound, error) {
	exponents := make([]int, d)
	for _, i := range factors {
		exponents[i]++
	}
	target := expr.FromPoly(exact.Term(exact.Int(1), exact.MonomialOf(exponents...)), d)
	b := certify.Retarget(ctx, certify.Select(chain, d), 0, target, exact.Rat{})
	return b, b.Err()
}

// memoize returns f, computed once for each argument.
func memoize[K comparable, V any](f func(K) V) func(K) V {
	known := map[K]V{}
	return func(k K) V {
		v, ok := known[k]
		if !ok {
			v = f(k)
			known[k] = v
		}
		return v
	}
}

package approx

import (
	"context"
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify"
)

// Polynomial returns a network for f on [−1,1]^d whose terms share their products, by
// Horner's rule in each variable and the network [Product]. If the exponents of f lie in
// a downward-closed set of T, it has depth at most (T−1)(n+1) + 1, width at most 2d + 9
// and weights at most 4·max(1, ‖f‖), and errs by at most deg f·‖f‖·4^-(n+1), where ‖f‖
// sums the absolute values of the coefficients. It panics if f has more than d variables.
func Polynomial(f exact.Poly, d, n int) relu.Network {
	return networkOf(CertifiedPolynomial(context.Background(), f, d, n))
}

// networkOf returns the network of a construction that can only fail by misuse or past a limit.
func networkOf(b certify.Bound, err error) relu.Network {
	if err != nil {
		panic(err)
	}
	return b.Network()
}

// CertifiedPolynomial certifies [Polynomial], by composing its products.
func CertifiedPolynomial(ctx context.Context, f exact.Poly, d, n int) (certify.Bound, error) {
	checkVariables(f, d)
	if f.Degree() > MaxDegree || f.Len() > MaxProducts+1 {
		return certify.Bound{}, tooManyProducts()
	}
	switch products := productsIn(f); {
	case products > MaxProducts:
		return certify.Bound{}, tooManyProducts()
	case products > (relu.MaxLayers-1)/(n+1):
		return certify.Bound{}, tooDeep(relu.MaxLayers)
	}
	type place struct{ channels, input int }
	product := multiplier{n: n}.product(ctx)
	timesInput := memoize(func(at place) certify.Bound {
		return alongside(certify.Carry, cube(at.channels), at.channels-1, product, at.input, at.channels-1)
	})

	// push appends the channel f/‖f‖ ∈ [−1,1] to a state of the given number of channels.
	// With f = xᵢ·q + r and r free of xᵢ, at most one value waits for each variable.
	var push func(state certify.Bound, channels int, f exact.Poly) certify.Bound
	push = func(state certify.Bound, channels int, f exact.Poly) certify.Bound {
		if c, isConstant := f.Constant(); isConstant {
			return certify.Combine(state, replaceLast(channels, 0, exact.Int(c.Sign())))
		}
		i := f.Vars()[0]
		q, r := divide(f, i)
		state = certify.Compose(timesInput(place{channels + 1, i}), push(state, channels, q))
		share := normOf(q).Quo(normOf(f))
		return certify.Combine(push(state, channels+1, r), replaceLast(channels+2, 2, exact.Rat{}, share, exact.Int(1).Sub(share)))
	}
	sum := certify.Select(push(certify.Identity(cube(d), 1), d, f), d)
	b := certify.Retarget(ctx, certify.Combine(sum, replaceLast(1, 1, exact.Rat{}, normOf(f))), 0, expr.FromPoly(f, d), exact.Rat{})
	return b, b.Err()
}

func tooManyProducts() error {
	return fmt.Errorf("%w: a polynomial may have a degree of %d and %d products", ErrTooLarge, MaxDegree, MaxProducts)
}

// productsIn counts the products of Horner's rule, up to just past the limit: one for
// each monomial that starts a term of f, with its factors in order.
func productsIn(f exact.Poly) int {
	starts := map[exact.Monomial]bool{}
	for monomial := range f.Terms() {
		var start exact.Monomial
		for v, k := range monomial.Powers() {
			for ; k > 0 && len(starts) <= MaxProducts; k-- {
				start = start.Mul(exact.VarPower(v, 1))
				starts[start] = true
			}
		}
	}
	return len(starts)
}

// divide returns q and r with f = xᵢ·q + r, where xᵢ does not occur in r.
func divide(f exact.Poly, i int) (q, r exact.Poly) {
	var multiples, others []exact.Poly
	for monomial, c := range f.Terms() {
		if lower, ok := monomial.Quo(exact.VarPower(i, 1)); ok {
			multiples = append(multiples, exact.Term(c, lower))
		} else {
			others = append(others, exact.Term(c, monomial))
		}
	}
	return exact.SumOf(multiples...), exact.SumOf(others...)
}

// replaceLast returns the map on n channels that drops the last few, and appends the
// bias plus the weights times as many of the last channels.
func replaceLast(n, dropped int, bias exact.Rat, weights ...exact.Rat) relu.Layer {
	kept := n - dropped
	sum := exact.Dense(append(make([]exact.Rat, n-len(weights)), weights...))
	return relu.NewLayer(exact.Stack(exact.Beside(exact.Identity(kept), exact.Zeros(kept, dropped)), sum), append(make([]exact.Rat, kept), bias)...)
}

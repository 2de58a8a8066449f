package approx

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify"
)

// shortBits is the length of the pieces into which long constants are cut. It leaves
// float64 some bits for the offsets that are added to a bias when layers merge.
const shortBits = 44

func isFloat(x exact.Rat) bool {
	_, ok := x.Float64()
	return ok
}

func isFloatLayer(l relu.Layer) bool {
	for i := range l.Outputs() {
		for _, w := range l.Weights().Row(i) {
			if !isFloat(w) {
				return false
			}
		}
		if !isFloat(l.Bias(i)) {
			return false
		}
	}
	return true
}

// rounded returns the multiple of 2^k that is nearest to x.
func rounded(x exact.Rat, k int) exact.Rat {
	if x.Log2() < k-2 { // the exact sum below would be as long as x is small
		return exact.Rat{}
	}
	return x.Shift(-k).Add(exact.Frac(1, 2)).Floor().Shift(k)
}

// shortBelow returns a number of about 8 bits that is at most x > 0.
func shortBelow(x exact.Rat) exact.Rat { return x.Neg().RoundUp(8).Neg() }

// ceilLog2 returns the least k with |x| ≤ 2^k, and 0 for x = 0.
func ceilLog2(x exact.Rat) int {
	k := x.Log2()
	if x.IsZero() || x.Abs().Cmp(exact.Pow2(k)) > 0 {
		k++
	}
	return k
}

// readyFor returns b in a form whose last layer merges with l into float64 weights: b
// itself, or b followed by the identity, which keeps the two layers apart.
func readyFor(l relu.Layer, b certify.Bound) certify.Bound {
	if b.Err() != nil || isFloatLayer(l.After(b.Network().Last())) {
		return b
	}
	return certify.Compose(certify.Identity(b.Ranges(), 2), b)
}

// composeFloat is certify.Compose, and keeps float64 weights so.
func composeFloat(outer, inner certify.Bound) certify.Bound {
	if outer.Err() != nil {
		return outer
	}
	return certify.Compose(outer, readyFor(outer.Network().First(), inner))
}

// combineFloat is certify.Combine, and keeps float64 weights so.
func combineFloat(b certify.Bound, l relu.Layer) certify.Bound {
	return certify.Combine(readyFor(l, b), l)
}

// addLinear maps the outputs (t, s) of b to (t, s + w·t + c), for dyadic w and c of any
// length. It adds them in pieces that float64 holds, so long ones take several layers.
func addLinear(b certify.Bound, w, c exact.Rat) certify.Bound {
	for !w.IsZero() || !c.IsZero() {
		wPiece, cPiece := leading(w), leading(c)
		b = combineFloat(b, replaceLast(2, 1, cPiece, wPiece, exact.Int(1)))
		w, c = w.Sub(wPiece), c.Sub(cPiece)
	}
	return b
}

// leading returns x if float64 holds it, and else its first bits.
func leading(x exact.Rat) exact.Rat {
	if isFloat(x) {
		return x
	}
	return rounded(x, x.Log2()-shortBits)
}

package approx

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/relu"
)

// Cosine returns a network for cos(ax) on [−1,1], for a ≥ 1 and k ≥ 1, with
// error at most 2^-k, width at most 11 and depth at most (k+3)² + ⌈log₂ a⌉ + 2.
//
// With 2^m ≥ a and s = a|x|/(2^m·π) ∈ [0,1], it uses
//
//	cos(ax) = cos(π·Fₘ(s)) = sin(πu/2), where u = 1 − 2Fₘ(s) ∈ [−1,1].
//
// The sine's Taylor polynomial of degree q = k + 3 errs by at most
// (π/2)^(q+1)/(q+1)! ≤ 2^-k/4. Its coefficients sum to less than 2.4 in
// absolute value, so products with n = k + 2 add q·2.4·4^-(n+1) ≤ 2^-k/4.
// Rounding the two constants costs far less than the other half.
func Cosine(a exact.Rat, k int) relu.Network {
	m := a.Log2() - 1
	for exact.Pow2(m).Cmp(a) < 0 {
		m++
	}
	pi, _ := interval.Prec(m + k + 64).Pi().LoRat()
	rounded := func(x exact.Rat, bits int) exact.Rat { return x.Shift(bits).Floor().Shift(-bits) }

	scale := rounded(a.Shift(-m).Quo(pi), m+k+16)
	halfWave := SineSeries(rounded(pi.Shift(-1), k+16)).Truncation(k + 3)
	return relu.Concat(Polynomial(halfWave, 1, k+2), relu.Affine(row(-2), exact.Int(1)), Sawtooth(m), relu.Scale(scale, abs()))
}

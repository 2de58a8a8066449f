package approx_test

import (
	"fmt"
	"testing"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

func BenchmarkEvalSquare(b *testing.B) {
	for _, n := range []int{20, 1000} {
		net := approx.Square(n)
		long := exact.Frac(5, 7).Shift(n).Floor().Add(exact.Frac(1, 2)).Shift(-n)
		for i, x := range []exact.Rat{exact.Frac(3, 8), long, exact.Frac(1, 3)} {
			b.Run(fmt.Sprintf("n=%d/x=%s", n, []string{"three-eighths", "long-dyadic", "one-third"}[i]), func(b *testing.B) {
				for b.Loop() {
					net.At(x)
				}
			})
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		for i, build := range []func(int) relu.Network{approx.Square, approx.Product} {
			b.Run(fmt.Sprintf("%s/n=%d", []string{"square", "product"}[i], n), func(b *testing.B) {
				for b.Loop() {
					build(n)
				}
			})
		}
	}
}

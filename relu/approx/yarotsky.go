package approx

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// YarotskyWide returns a network for Hₙ that computes its terms side by side:
// width 3n + 2 at depth n + 1.
func YarotskyWide(n int) relu.Network { return relu.WideSum(interpolantTerms(n)...) }

// YarotskyDeep returns a network for Hₙ that computes its terms one after
// another: width 7 at depth (n+1)(n+2)/2.
func YarotskyDeep(n int) relu.Network { return relu.DeepSum(interpolantTerms(n)...) }

// interpolantTerms returns networks for x and for −4^-k·Fₖ, k = 1, …, n.
func interpolantTerms(n int) []relu.Network {
	sawtooth := relu.Identity(1, 1)
	terms := []relu.Network{sawtooth}
	for k := 1; k <= n; k++ {
		sawtooth = relu.Concat(Hat(), sawtooth)
		terms = append(terms, relu.Scale(exact.Pow2(-2*k).Neg(), sawtooth))
	}
	return terms
}

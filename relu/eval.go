package relu

import (
	"fmt"

	"github.com/relucert/relucert/exact"
)

// Eval returns R(n)(x), exactly. It panics unless x has one entry per input.
func (n Network) Eval(x ...exact.Rat) []exact.Rat {
	value := exact.NewAccumulator(x)
	for i, l := range n.Layers() {
		if i > 0 {
			value.ReLU()
		}
		if l.dyadic {
			value.Apply(l.weights, l.bias)
		} else {
			value = exact.NewAccumulator(l.Apply(value.Values()))
		}
	}
	return value.Values()
}

// At is [Network.Eval] for a network with one output.
func (n Network) At(x ...exact.Rat) exact.Rat {
	if n.Outputs() != 1 {
		panic(fmt.Sprintf("relu: At on a network with %d outputs; use Eval", n.Outputs()))
	}
	return n.Eval(x...)[0]
}

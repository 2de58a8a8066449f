package relu

import (
	"fmt"

	"github.com/relucert/relucert/exact"
)

// Eval returns R(n)(x), exactly. It panics unless x has one entry per input.
func (n Network) Eval(x ...exact.Rat) []exact.Rat {
	for i, l := range n.Layers() {
		if i > 0 {
			for j := range x {
				x[j] = x[j].ReLU()
			}
		}
		x = l.Apply(x)
	}
	return x
}

// At is [Network.Eval] for a network with one output.
func (n Network) At(x ...exact.Rat) exact.Rat {
	if n.Outputs() != 1 {
		panic(fmt.Sprintf("relu: At on a network with %d outputs; use Eval", n.Outputs()))
	}
	return n.Eval(x...)[0]
}

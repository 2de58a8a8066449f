package relu

import (
	"fmt"

	"github.com/relucert/relucert/exact"
)

// MaxValueBits limits the numbers that may arise inside a network; see [Network.CheckGrowth].
const MaxValueBits = 4 * exact.MaxBits

// A growth estimates a sum of products: the exponents of the largest and the
// smallest, and the size of the longest odd part.
type growth struct{ top, bottom, odd int }

func (g growth) times(w exact.Rat) growth {
	return growth{g.top + w.Log2(), g.bottom + w.Log2(), g.odd + w.Bits() - 2}
}

func (g growth) plus(h growth) growth {
	return growth{max(g.top, h.top), min(g.bottom, h.bottom), max(g.odd, h.odd)}
}

func (g growth) bits() int { return max(g.top, 0) - min(g.bottom, 0) + g.odd }

// CheckGrowth returns an error if exact evaluation at a short point may meet
// numbers of more than MaxValueBits bits. Each weight of a file is of limited
// size, but their products along the layers are not.
func (n Network) CheckGrowth() error {
	values, next := make([]growth, n.Inputs()), []growth(nil)
	for k, layer := range n.Layers() {
		for i := range layer.Outputs() {
			sum, empty := growth{}, layer.Bias(i).IsZero()
			if !empty {
				sum = sum.times(layer.Bias(i))
			}
			for j, w := range layer.Weights().Row(i) {
				term := values[j].times(w)
				if empty {
					sum, empty = term, false
				}
				sum = sum.plus(term)
			}
			if sum.bits() > MaxValueBits {
				return fmt.Errorf("by layer %d, the products of the weights pass the limit of %d bits", k+1, MaxValueBits)
			}
			next = append(next, sum)
		}
		values, next = next, values[:0]
	}
	return nil
}

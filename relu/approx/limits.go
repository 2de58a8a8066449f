package approx

import (
	"errors"
	"fmt"

	"github.com/relucert/relucert/interval/expr"
)

// The limits of [Approximate].
const (
	MaxLayers       = 250_000
	MaxInputs       = 64
	MaxOperations   = 1000 // operations on variables in a target
	MaxAccuracyBits = 600  // between the size of a value and the error allowed in it
)

// The limits of the other constructions, besides relu.MaxLayers.
const (
	MaxDegree     = 1000    // of a [Polynomial]
	MaxProducts   = 10_000  // in a [Polynomial]
	MaxTerms      = 1 << 17 // of a [Series.Truncation]
	MaxCosineBits = 400     // the k of [Cosine]
	MaxChannels   = 1 << 18 // the monomials of an [Analytic] network, times its variables
)

// ErrTooLarge is the refusal of a network past a size limit. A construction that returns
// no error panics with it.
var ErrTooLarge = errors.New("the network would be too large")

// A tooDeep is the refusal of a network with more than so many layers.
type tooDeep int

func (n tooDeep) Error() string { return fmt.Sprintf("%v: more than %d layers", ErrTooLarge, int(n)) }
func (tooDeep) Unwrap() error   { return ErrTooLarge }

func unbounded(e expr.Expr) error {
	return fmt.Errorf("%w: no bound on the values of %.60v was found", ErrTooLarge, e)
}

func tooAccurate() error {
	return fmt.Errorf("%w: some value would be needed to more than %d bits", ErrTooLarge, MaxAccuracyBits)
}

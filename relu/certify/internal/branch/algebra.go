package branch

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
)

// An algebra does the work on whole vectors for one arithmetic T. Weights have
// the type W, whose zero value is 0. Each goroutine has its own algebra.
//
// It holds an affine form for each variable of a network: a linear function of
// symbols in [−1,1], plus an interval. At each point of a box, some one value of
// the symbols puts every variable in its form.
type algebra[T interval.Kernel[T], W comparable] interface {
	// weight returns w and a residue such that r ∈ w + residue.
	weight(r exact.Rat) (w W, residue T)
	// enclose returns an interval that holds w.
	enclose(w W) T
	// scale returns a weight near w·by.
	scale(w W, by float64) W
	// guess returns a hint near w.
	guess(w W) float64

	// dot encloses a row where its variables lie in the given intervals.
	dot(r *row[T, W], values []T) T

	// reset forgets all variables and symbols.
	reset()
	// expand computes the form z of a row from those of its variables, and
	// returns the range of z.
	expand(r *row[T, W]) T
	// lean returns a hint near the size of the coefficient of a symbol in z.
	lean(symbol int) float64
	// define adds a variable with values in span, and with the form slope·z + offset.
	// If symbol is set, a new symbol stands for the position within offset.
	define(span T, slope float64, offset T, symbol bool)

	// accumulate adds about m times the terms of a row to sum, which has a weight
	// for each variable. It encloses the remainder: m times the bias, and what
	// rounding has lost while the variables stay in their spans.
	accumulate(sum []W, m W, r *row[T, W]) T
}

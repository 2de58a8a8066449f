package certify

import (
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
)

// An Outcome says whether [Sup] has done what was asked. The zero value is Undecided.
type Outcome int

// The outcomes. With a bound they are about that bound, and else about the tolerance.
const (
	Undecided Outcome = iota // the enclosure is valid, but does not settle the question
	Certified                // the bound holds, or the enclosure is as narrow as asked
	Refuted                  // the witness violates the bound, or the error is unbounded on R
)

// String returns "undecided", "certified" or "refuted".
func (o Outcome) String() string {
	return [...]string{Undecided: "undecided", Certified: "certified", Refuted: "refuted"}[o]
}

// A Method names what established a result.
type Method string

// The methods of [Sup] and [Search].
const (
	ExactPieces    Method = "exact pieces"
	BranchAndBound Method = "branch and bound"
	Evaluation     Method = "evaluation"
	WitnessSearch  Method = "witness search"
)

// A Result encloses the sup error: Lower ≤ E, and E ≤ Upper if Bounded is set.
// That holds whatever the outcome. The zero value says only that 0 ≤ E.
type Result struct {
	Outcome      Outcome
	Lower, Upper exact.Rat
	Bounded      bool

	// Witness is a point of the domain at which the output numbered Output,
	// counting from 1, errs by at least Lower.
	Witness []exact.Rat
	Output  int

	Method Method
	Steps  int    // the work done, in the unit of [Options.Steps]
	Reason string // why the outcome is Undecided, or why there is no upper bound
}

// IsExact reports whether E is known exactly, as Lower = Upper.
func (r Result) IsExact() bool { return r.Bounded && r.Lower.Equal(r.Upper) }

// String writes the outcome and the enclosure, with seven digits rounded outward.
func (r Result) String() string {
	const digits = 7
	switch {
	case r.IsExact():
		return fmt.Sprintf("%v: E = %v", r.Outcome, r.Lower)
	case r.Bounded:
		return fmt.Sprintf("%v: %s ≤ E ≤ %s", r.Outcome, interval.FormatDown(r.Lower, digits), interval.FormatUp(r.Upper, digits))
	}
	return fmt.Sprintf("%v: %s ≤ E", r.Outcome, interval.FormatDown(r.Lower, digits))
}

package certify

import (
	"context"
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
)

// Answer is [Sup] for a person's question, in which tolerances of 0 ask for E
// exactly also beside a bound.
func Answer(ctx context.Context, p Problem, o Options) (Result, error) {
	if o.Bound == nil || !o.RTol.IsZero() || !o.ATol.IsZero() {
		return Sup(ctx, p, o)
	}
	g, err := newGoal(o, exact.Rat{})
	if err != nil {
		return Result{}, err
	}
	exactly := o
	exactly.Bound, exactly.Strict = nil, false
	r, err := Sup(ctx, p, exactly)
	if err != nil {
		return Result{}, err
	}
	if !r.Bounded { // on R, the witness must still violate the bound
		return Sup(ctx, p, o)
	}
	r.Outcome = Undecided
	return g.conclude(r), nil
}

// Confirm establishes again what a saved result of [Answer] says: its witness,
// both ends and its outcome. It returns Certified if all hold, and else the
// reason, with Refuted if one is false. An error is bad input.
func Confirm(ctx context.Context, p Problem, o Options, saved Result) (outcome Outcome, reason string, err error) {
	g, err := newGoal(o, exact.Rat{}) // the saved ends include the slack
	if err == nil {
		err = p.validate()
	}
	if err != nil {
		return Undecided, "", err
	}
	if attained, err := Attains(p, saved.Witness, saved.Lower); err != nil {
		return Refuted, "the witness: " + err.Error(), nil
	} else if !attained {
		return Refuted, "the error at the witness does not reach the lower bound", nil
	}
	// Asking again is as quick as it was, whereas the saved upper end may be too
	// close to E to be decided as a bound. But a run that was cut short has no end.
	var again Result
	if saved.Outcome != Undecided {
		if again, err = Answer(ctx, p, o); err != nil {
			return Undecided, "", err
		}
		follows := g.conclude(Result{Lower: saved.Lower, Upper: saved.Upper, Bounded: saved.Bounded}).Outcome
		if unbounded := again.Outcome == Refuted && o.Bound == nil && !saved.Bounded; unbounded {
			follows = Refuted
		}
		if follows != saved.Outcome {
			return Refuted, fmt.Sprintf("the verdict %v does not follow from the bounds", saved.Outcome), nil
		}
	}
	if !saved.Bounded || again.Bounded && again.Upper.Cmp(saved.Upper) <= 0 {
		return Certified, "", nil
	}
	return confirmUpper(ctx, p, saved.Upper)
}

func confirmUpper(ctx context.Context, p Problem, upper exact.Rat) (Outcome, string, error) {
	r, err := Sup(ctx, p, Options{Bound: new(expr.Number(upper))})
	switch r.Outcome {
	case Refuted:
		return Refuted, "the error at " + exact.FormatPoint(r.Witness) + " exceeds the upper bound", err
	case Undecided:
		return Undecided, "the upper bound is not established: " + r.Reason, err
	}
	return Certified, "", err
}

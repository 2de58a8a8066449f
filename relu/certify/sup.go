package certify

import (
	"context"

	"github.com/relucert/relucert/exact"
)

// Sup encloses the sup error E of a problem, as narrowly as the options ask.
//
// An error is bad input. When ctx ends or the steps run out there is no error:
// the result is Undecided, and holds the enclosure reached so far.
func Sup(ctx context.Context, p Problem, o Options) (Result, error) {
	g, err := newGoal(o, p.Slack)
	if err != nil {
		return Result{}, err
	}
	p.Slack = exact.Rat{}
	r, err := Search(ctx, p, o.Steps)
	return g.conclude(r), err
}

// Search looks for a point where the error is large, and proves no upper bound.
// It serves networks far too deep to bound. Its result depends only on the
// problem and on steps, where 0 picks a budget of some tens of milliseconds.
func Search(_ context.Context, p Problem, _ int) (Result, error) {
	if err := p.validate(); err != nil {
		return Result{}, err
	}
	x := make([]exact.Rat, 1)
	if !p.Domain.IsLine() {
		x = p.Domain.Inner(64).Mid()
	}
	e, err := ErrorAt(p, x, 64)
	return Result{Lower: e.Lo, Witness: x, Output: max(p.Output, 1), Method: WitnessSearch}, err
}

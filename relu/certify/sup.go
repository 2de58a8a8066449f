package certify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu/certify/internal/branch"
)

const (
	// domainPrecision is the number of bits to which irrational ends are rounded.
	domainPrecision = 1024

	// pointPrecision is the least number of correct bits of the error at a witness.
	pointPrecision = 64

	// turnSteps is the work between two reports of progress.
	turnSteps = 1 << 14
)

// Sup encloses the sup error E of a problem, as narrowly as the options ask.
//
// An error is bad input. When ctx ends or the steps run out there is no error:
// the result is Undecided, and holds the enclosure reached so far. Without either
// limit, a problem that is too hard runs for ever.
func Sup(ctx context.Context, p Problem, o Options) (Result, error) {
	c, err := newCall(ctx, p, o)
	if err != nil {
		return Result{}, err
	}
	if c.wantsExact() && !p.Slack.IsZero() {
		return Result{}, fmt.Errorf("%w for a network whose weights are not rational; give a tolerance above 0", ErrNotExact)
	}
	switch {
	case p.Domain.IsLine():
		err = c.onLine()
	case c.isPoint():
		err = c.atPoint()
	default:
		err = c.onBox()
	}
	if err != nil {
		return Result{}, err
	}
	return c.final(), nil
}

// A call is the state of one run of Sup or Search.
type call struct {
	goal
	ctx          context.Context
	options      Options
	domain       expr.Domain
	inner, outer exact.Box
	residuals    []*residual

	best Result // the lower bound for the stored networks, and the notes
}

func newCall(ctx context.Context, p Problem, o Options) (*call, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	g, err := newGoal(o, p.Slack)
	c := &call{goal: g, ctx: ctx, options: o, domain: p.Domain, residuals: p.residuals()}
	c.inner, c.outer = p.Domain.Inner(domainPrecision), p.Domain.Outer(domainPrecision)
	return c, err
}

// result returns the enclosure so far.
func (c *call) result() Result {
	r := c.best
	r.Witness, r.Bounded = slices.Clone(r.Witness), true
	for _, residual := range c.residuals {
		r.Upper, r.Bounded = exact.Max(r.Upper, residual.upper), r.Bounded && residual.bounded
	}
	if !r.Bounded {
		r.Upper = exact.Rat{}
	}
	return c.conclude(r)
}

func (c *call) decided() bool { return c.result().Outcome != Undecided }

// stepsLeft returns the work that may still be done.
func (c *call) stepsLeft() int {
	switch {
	case c.ctx.Err() != nil:
		return 0
	case c.options.Steps == 0:
		return math.MaxInt
	}
	return max(c.options.Steps-c.best.Steps, 0)
}

// spend counts work.
func (c *call) spend(steps int) { c.best.Steps += min(steps, math.MaxInt-c.best.Steps) }

// final returns the result, with short ends and the reason why it is undecided.
func (c *call) final() Result {
	if c.best.Witness == nil {
		c.offer(c.residuals[0], c.inner.Mid(), pointPrecision)
	}
	r := c.tidy(c.result())
	switch {
	case r.Outcome == Undecided && r.Bounded && r.Lower.Cmp(r.Upper) > 0:
		r.Bounded, r.Reason = false, "internal error: the bounds contradict each other; please report it"
	case r.Outcome != Undecided || r.Reason != "":
	case errors.Is(c.ctx.Err(), context.DeadlineExceeded):
		r.Reason = "the time ran out"
	case c.ctx.Err() != nil:
		r.Reason = "it was interrupted"
	case c.stepsLeft() == 0:
		r.Reason = "the steps ran out"
	case !c.slack.IsZero():
		r.Reason = "the rational network is not close enough to the true one"
	case c.bound != nil:
		r.Reason = "the error is too close to the bound to tell"
	default:
		r.Reason = "the enclosure cannot be made as narrow as asked"
	}
	return r
}

// offer makes x the witness, if the error of r there is the largest so far.
func (c *call) offer(r *residual, x []exact.Rat, prec int) {
	// Where the target cannot be enclosed, the error is still at least 0.
	e, _ := r.errorAt(x, prec)
	c.accept(r, x, e.Lo)
}

// accept is offer for a point where the error is known to be at least lower.
func (c *call) accept(r *residual, x []exact.Rat, lower exact.Rat) {
	if c.best.Witness == nil || lower.Cmp(c.best.Lower) > 0 {
		c.best.Lower, c.best.Witness, c.best.Output = lower, x, r.output
	}
}

func (c *call) isPoint() bool {
	return !slices.ContainsFunc(c.outer.Sides(), func(side exact.Range) bool { return !side.Width().IsZero() })
}

// atPoint solves a problem whose domain is one point.
func (c *call) atPoint() error {
	c.best.Method = Evaluation
	x := c.outer.Mid()
	if shown, err := c.showDefined(); !shown {
		return err
	}
	for prec := pointPrecision; prec <= maxExtraBits && !c.decided(); prec *= 16 {
		for _, r := range c.residuals {
			e, err := r.errorAt(x, prec)
			if err != nil {
				c.best.Reason = err.Error()
				return nil
			}
			if c.wantsExact() && !e.Width().IsZero() {
				return fmt.Errorf("%w: %v is not known to be rational at %s; give a tolerance above 0",
					ErrNotExact, r.target, exact.FormatPoint(x))
			}
			r.bound(e.Hi)
			c.offer(r, x, prec)
		}
	}
	return nil
}

// onBox solves a problem on a box: exactly where that is quick, and else by
// branch and bound.
func (c *call) onBox() error {
	c.best.Method = BranchAndBound
	shown, err := c.showDefined()
	if err != nil {
		return err
	}
	for _, r := range c.residuals {
		r.separate(c.outer.Dim())
	}
	if err := c.refuseInexact(); err != nil {
		return err
	}
	if !shown {
		c.hunt(min(c.stepsLeft(), defaultSearchSteps))
		return nil
	}
	var open []*residual
	for _, r := range c.residuals {
		if !c.tryExact(r) {
			open = append(open, r)
		}
	}
	if open == nil {
		c.best.Method = ExactPieces
	} else if !c.decided() && c.stepsLeft() > 0 {
		c.branchAndBound(open)
	}
	return nil
}

// branchAndBound bounds residuals on the box. If the exact engine applies to
// them, it gets a turn on the open boxes whenever the work has doubled: it
// decides the ties, and the errors that are constant along a kink.
func (c *call) branchAndBound(open []*residual) {
	quadratic := !slices.ContainsFunc(open, func(r *residual) bool { return r.quadratic == nil })
	p := branch.Problem{Inner: c.inner, Outer: c.outer, Enough: func(lower exact.Rat) (exact.Rat, bool) {
		return c.enough(exact.Max(lower, c.best.Lower), quadratic)
	}}
	for _, r := range open {
		p.Residuals = append(p.Residuals, r.engineForm())
	}
	engine := branch.Start(c.ctx, p)

	var found branch.Result
	for exactAt := turnSteps; ; {
		before := found.Steps
		found = engine.Run(min(turnSteps, c.stepsLeft()))
		c.spend(found.Steps - before)
		if found.Bounded {
			for _, r := range open {
				r.bound(found.Upper)
			}
		}
		if found.Over && !(quadratic && found.Blurred) || c.stepsLeft() == 0 {
			break
		}
		if before == 0 && (!found.Bounded || found.Upper.Cmp(found.Lower.Shift(1)) > 0) {
			// This is a hard problem, so a good witness is worth a search of its own.
			if c.hunt(min(c.stepsLeft(), defaultSearchSteps)); c.decided() {
				break
			}
		}
		if quadratic && (found.Steps >= exactAt || found.Over) {
			if c.finishExactly(open, engine, c.exactShare(open, found, exactAt)) {
				c.best.Method, found.Blurred = ExactPieces, false
				break
			}
			exactAt = min(2*exactAt, math.MaxInt/2)
		}
		c.report(found, open[found.Residual])
	}

	r, short, prec := open[found.Residual], engine.ShortWitness(), max(found.Precision, pointPrecision)
	c.offer(r, short, prec)
	if !c.decided() && c.stepsLeft() > 0 {
		c.offer(r, found.Witness, prec)
	}
	if found.Blurred && !c.decided() {
		c.best.Reason = fmt.Sprintf("a precision of %d bits is not enough", found.Precision)
	}
}

// report passes on the progress of the engine, whose witness is for r.
func (c *call) report(found branch.Result, r *residual) {
	if c.options.Progress == nil {
		return
	}
	now := *c
	now.accept(r, found.Witness, found.Lower)
	c.options.Progress(now.result())
}

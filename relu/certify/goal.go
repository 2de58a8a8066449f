package certify

import (
	"errors"
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
)

// Options say when [Sup] stops. The zero value asks for E exactly.
type Options struct {
	// Sup stops once Upper − Lower ≤ RTol·Upper or Upper − Lower ≤ ATol. If both
	// are 0 it finds E exactly, or fails with [ErrNotExact].
	RTol, ATol exact.Rat

	// Bound is a constant C. If it is set, Sup ignores the tolerances and stops
	// once E ≤ C is decided, or with Strict, E < C.
	Bound  *expr.Expr
	Strict bool

	// Steps limits the work, if it is not 0. A step takes some microseconds, and
	// unlike a time-out, a budget gives the same result on every machine.
	Steps int

	// Progress, if set, is called now and then with the enclosure so far, on the
	// goroutine that called Sup.
	Progress func(Result)
}

// ErrNotExact is the refusal of a tolerance of 0 where E cannot be found exactly.
var ErrNotExact = errors.New("the error cannot be found exactly")

// tieBits is the relative distance from a bound, as a power of ½, at which an
// enclosure that still contains it is given up as a tie.
const tieBits = 300

// A goal is the stopping rule of one call.
type goal struct {
	rtol, atol exact.Rat
	bound      *exact.Range // encloses C
	strict     bool
	slack      exact.Rat
}

func newGoal(o Options, slack exact.Rat) (goal, error) {
	g := goal{rtol: o.RTol, atol: o.ATol, strict: o.Strict, slack: slack}
	switch {
	case o.RTol.Sign() < 0 || o.ATol.Sign() < 0:
		return g, errors.New("a tolerance cannot be negative")
	case o.Steps < 0:
		return g, errors.New("the number of steps cannot be negative")
	case o.Bound == nil && o.Strict:
		return g, errors.New("strict needs a bound")
	case o.Bound == nil:
		return g, nil
	}
	bound, err := encloseConstant(*o.Bound, 2*tieBits)
	if err != nil {
		return g, fmt.Errorf("the bound: %w", err)
	}
	g.bound = &bound
	return g, nil
}

// wantsExact reports whether nothing but E itself will do.
func (g goal) wantsExact() bool { return g.bound == nil && g.rtol.IsZero() && g.atol.IsZero() }

// conclude turns an enclosure for the stored networks into the result for the
// true ones. Every outcome is decided here, by comparing rationals.
func (g goal) conclude(r Result) Result {
	r.Lower = r.Lower.Sub(g.slack).ReLU()
	if r.Bounded {
		r.Upper = r.Upper.Add(g.slack)
	}
	switch {
	case g.bound == nil:
		if r.Bounded && r.Upper.Sub(r.Lower).Cmp(exact.Max(g.atol, g.rtol.Mul(r.Upper))) <= 0 {
			r.Outcome = Certified
		}
	case r.Bounded && g.admits(r.Upper, g.bound.Lo):
		r.Outcome = Certified
	case !g.admits(r.Lower, g.bound.Hi):
		r.Outcome = Refuted
	}
	return r
}

// admits reports whether an error of e respects the bound c.
func (g goal) admits(e, c exact.Rat) bool { return e.Cmp(c) < 0 || e.Equal(c) && !g.strict }

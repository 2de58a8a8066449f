package certify

import (
	"errors"
	"fmt"
	"strings"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
)

// An UndefinedError says that a target does not exist at some point of the domain.
type UndefinedError struct {
	Part expr.Expr   // the subexpression that does not exist
	At   []exact.Rat // the point, or one very near it
	Near bool        // At is only near the point
}

func (e *UndefinedError) Error() string {
	values := make([]string, len(e.At))
	for i, name := range expr.InputNames(len(e.At), e.Part) {
		values[i] = name + " = " + e.At[i].String()
		if e.Near {
			values[i] = name + " ≈ " + interval.FormatDown(e.At[i], 6)
		}
	}
	return fmt.Sprintf("the target is undefined in the domain: %v does not exist at %s", e.Part, strings.Join(values, ", "))
}

// showDefined reports whether every target is shown to exist on the whole domain.
// If one is shown not to, that is an error.
func (c *call) showDefined() (bool, error) {
	var sides []interval.Float
	for _, side := range c.outer.Sides() {
		sides = append(sides, interval.Float{}.Span(side.Lo, side.Hi))
	}
	shown := true
	for _, r := range c.residuals {
		if expr.Range(r.target, interval.Float{}, sides).Defined() {
			continue
		}
		check := &definedness{call: c, safe: map[expr.Expr]expr.Expr{}}
		safe, err := check.secure(r.target)
		switch {
		case isUndefined(err):
			return false, err
		case err != nil:
			shown, c.best.Reason = false, err.Error()
		default:
			r.target = safe
		}
	}
	return shown, nil
}

// A definedness checks the conditions of an expression's operations, from the inside out.
type definedness struct {
	*call
	safe map[expr.Expr]expr.Expr
}

// secure shows that e exists on the domain. It returns an expression that equals
// e there, and whose enclosures do not fail where an argument just reaches 0.
func (d *definedness) secure(e expr.Expr) (expr.Expr, error) {
	if _, rational := e.Rational(); rational || e.Op().Arity() == 0 {
		return e, nil
	}
	if safe, ok := d.safe[e]; ok {
		return safe, nil
	}
	args := make([]expr.Expr, e.Op().Arity())
	for i := range args {
		var err error
		if args[i], err = d.secure(e.Arg(i)); err != nil {
			return e, err
		}
	}
	var err error
	switch e.Op() {
	case expr.Div:
		err = d.nonZero(e, args[1])
	case expr.Tan:
		err = d.nonZero(e, expr.Apply(expr.Cos, args[0]))
	case expr.Log, expr.Log2:
		if err = d.require(e, args[0], positive); err != nil && !isUndefined(err) {
			if zero := d.nonZero(e, args[0]); isUndefined(zero) { // as in log(abs(x − pi))
				err = zero
			}
		}
	case expr.Sqrt:
		err = d.require(e, args[0], nonNegative)
		args[0] = expr.Apply(expr.Relu, args[0])
	case expr.Pow:
		err = d.securePower(e, args)
	case expr.Factorial, expr.Binom:
		err = unproven(e)
	}
	d.safe[e] = expr.Apply(e.Op(), args...)
	return d.safe[e], err
}

func (d *definedness) securePower(e expr.Expr, args []expr.Expr) error {
	base, exponent := args[0], args[1]
	if k, ok := exponent.Rational(); ok && k.IsInt() {
		if k.Sign() < 0 {
			return d.nonZero(e, base)
		}
		return nil
	}
	if err := d.require(e, base, nonNegative); err != nil {
		return err
	}
	if args[0] = expr.Apply(expr.Relu, base); exponent.Equal(base) {
		args[1] = args[0] // u^u is enclosed better than other powers
	}
	if _, holds := d.check(exponent, nonNegative); holds == interval.True {
		return nil
	}
	err := d.require(e, expr.Apply(expr.Max, base, exponent), positive)
	if undefined, ok := errors.AsType[*UndefinedError](err); ok {
		if undefined.Near && !exponent.IsConstant() || negative.at(exponent, undefined.At) != interval.True {
			return unproven(e) // 0^0 exists
		}
	}
	return err
}

func isUndefined(err error) bool {
	_, ok := errors.AsType[*UndefinedError](err)
	return ok
}

func unproven(e expr.Expr) error {
	return fmt.Errorf("%v could not be shown to exist on the whole domain", e)
}

// require shows that g has a sign on the domain, as the operation e needs.
func (d *definedness) require(e, g expr.Expr, s sign) error {
	switch x, holds := d.check(g, s); holds {
	case interval.True:
		return nil
	case interval.False:
		return d.undefinedAt(e, x)
	}
	return unproven(e)
}

// undefinedAt says that e does not exist at x, whose irrational entries are ends of the domain.
func (d *definedness) undefinedAt(e expr.Expr, x []expr.Expr) *UndefinedError {
	err := &UndefinedError{Part: e}
	for j, side := range d.domain.Sides() {
		value, rational := x[j].Rational()
		if !rational {
			if value, err.Near = d.inner.Side(j).Hi, true; x[j].Equal(side.Lo) {
				value = d.inner.Side(j).Lo
			}
		}
		err.At = append(err.At, value)
	}
	return err
}

// nonZero shows that g has no zero in the domain, as the operation e needs.
func (d *definedness) nonZero(e, g expr.Expr) error {
	if g.Op() == expr.Mul {
		if err := d.nonZero(e, g.Arg(0)); err != nil {
			return err
		}
		return d.nonZero(e, g.Arg(1))
	}
	if g.Op() == expr.Abs || g.Op() == expr.Pow && positive.at(g.Arg(1), nil) == interval.True {
		return d.nonZero(e, g.Arg(0))
	}
	// A continuous function without a zero keeps its sign on a box.
	good := simplestPoint(d.inner.Sides())
	if negative.at(g, good) == interval.True {
		g = g.Neg()
	}
	err := d.require(e, g, positive)
	if undefined, ok := errors.AsType[*UndefinedError](err); ok && negative.at(g, undefined.At) == interval.True {
		if nonNegative.at(g, good) != interval.True || d.mayJump(g) {
			return unproven(e)
		}
		undefined.At, undefined.Near = zeroBetween(g, good, undefined.At)
	}
	return err
}

// mayJump reports whether g may be discontinuous. Only a power can be, where it
// passes through 0^0.
func (d *definedness) mayJump(g expr.Expr) bool {
	if g.Op() == expr.Pow && !g.Arg(1).IsConstant() {
		if _, avoids := d.check(expr.Apply(expr.Max, g.Arg(0), g.Arg(1)), positive); avoids != interval.True {
			return true
		}
	}
	for i := range g.Op().Arity() {
		if d.mayJump(g.Arg(i)) {
			return true
		}
	}
	return false
}

// zeroBetween closes in on a zero of g between a point where g ≥ 0 and one where
// g < 0. It reports whether the point that it returns is only near the zero.
func zeroBetween(g expr.Expr, good, bad []exact.Rat) (x []exact.Rat, near bool) {
	const halvings = 48
	isZero := func(x []exact.Rat) bool {
		value, err := g.ExactAt(x...)
		return err == nil && value.IsZero()
	}
	for range halvings {
		between, mid := make([]exact.Range, len(good)), make([]exact.Rat, len(good))
		for j := range between {
			between[j] = exact.Range{Lo: exact.Min(good[j], bad[j]), Hi: exact.Max(good[j], bad[j])}
			mid[j] = between[j].Mid()
		}
		if x := simplestPoint(between); isZero(x) {
			return x, false
		}
		if negative.at(g, mid) == interval.True {
			bad = mid
		} else {
			good = mid
		}
	}
	return bad, true
}

package props

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// AtMost requires x ≤ bound.
func AtMost(t require.TestingT, x, bound exact.Rat) {
	require.Truef(t, x.Cmp(bound) <= 0, "%v > %v", x, bound)
}

// Equal requires x = y.
func Equal(t require.TestingT, x, y exact.Rat) {
	require.Truef(t, x.Equal(y), "%v ≠ %v", x, y)
}

// EqualPoints requires x = y, entry by entry.
func EqualPoints(t require.TestingT, x, y []exact.Rat) {
	require.Truef(t, slices.EqualFunc(x, y, exact.Rat.Equal), "%s ≠ %s", exact.FormatPoint(x), exact.FormatPoint(y))
}

// SameRealization requires R(a)(x) = R(b)(x) for all x. A random point may
// refute that. Otherwise the two must have one normal form, or else the claim
// is undecided.
func SameRealization(t *rapid.T, a, b relu.Network) {
	x := Vector(a.Inputs()).Draw(t, "x")
	EqualPoints(t, a.Eval(x...), b.Eval(x...))
	if !a.SameRealization(b) {
		panic(errors.New("the networks agree at this point, but their normal forms differ"))
	}
}

// Must returns value, or panics with err. Inside a check, a failed assertion
// refutes the claim, and a panic leaves it undecided: so use Must, not
// require.NoError, for an error that says nothing about the claim.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// errOpen is the error of a comparison that interval arithmetic leaves open.
// A random case that meets it is not counted.
var errOpen = errors.New("cannot tell")

// A violation is the error of a check that has a witness against its claim.
type violation string

func (v violation) Error() string { return string(v) }

func violated(format string, args ...any) error { return violation(fmt.Sprintf(format, args...)) }

func isViolation(err error) bool {
	_, ok := errors.AsType[violation](err)
	return ok
}

// attempt returns the error of f, or its panic.
func attempt(f func() error) (err error) {
	defer catch(&err)
	return f()
}

// catch, when deferred, turns a panic into *err.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case error:
		*err = cause
	default:
		*err = fmt.Errorf("%v", cause)
	}
}

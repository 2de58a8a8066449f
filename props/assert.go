package props

import (
	"fmt"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
)

// AtMost requires x ≤ bound.
func AtMost(t require.TestingT, x, bound exact.Rat) {
	require.Truef(t, x.Cmp(bound) <= 0, "%v > %v", x, bound)
}

// Equal requires x = y.
func Equal(t require.TestingT, x, y exact.Rat) {
	require.Truef(t, x.Equal(y), "%v ≠ %v", x, y)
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

// A violation is the error of a check that has a witness against its claim.
type violation string

func (v violation) Error() string { return string(v) }

func violated(format string, args ...any) error { return violation(fmt.Sprintf(format, args...)) }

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

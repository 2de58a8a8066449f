package fold_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify/internal/fold"
)

func cube(d int) exact.Box { return exact.Cube(exact.Int(-1), exact.Int(1), d) }

func TestWitnessIsShort(t *testing.T) {
	found, err := fold.Solve(t.Context(), approx.Square(1000), exact.Var(0).Pow(2), cube(1), fold.Options{})
	require.NoError(t, err)
	require.Equal(t, "-2^-2002", found.Min.Value.String())
	require.Equal(t, "2^-1001", found.Min.At[0].String())
	require.True(t, found.Max.Value.IsZero())
}

func TestWorkIsLinearInDepth(t *testing.T) {
	for _, n := range []int{10, 100, 1000} {
		_, err := fold.Solve(t.Context(), approx.Product(n), exact.Var(0).Mul(exact.Var(1)), cube(2), fold.Options{Steps: int64(500 + 130*n)})
		require.NoError(t, err)
	}
}

// The carrier is off only within 2^-40 of 0, where no sample falls.
func TestWrongGuessIsWithdrawn(t *testing.T) {
	dip := relu.Of(relu.NewLayer(exact.Identity(1), exact.Pow2(-40).Neg()), relu.NewLayer(exact.Identity(1)))
	found, err := fold.Solve(t.Context(), relu.Concat(dip, approx.Interpolant(3)), exact.Poly{}, exact.Cube(exact.Int(0), exact.Int(1), 1), fold.Options{})
	require.NoError(t, err)
	require.True(t, found.Max.Value.IsZero(), "%v", found.Max.Value)
}

func TestPersistingStops(t *testing.T) {
	net, target := noisy(approx.Square(40)), exact.Var(0).Pow(2)
	_, err := fold.Solve(t.Context(), net, target, cube(1), fold.Options{Persist: true, Steps: 10_000})
	require.ErrorIs(t, err, fold.ErrBudget)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = fold.Solve(ctx, net, target, cube(1), fold.Options{Persist: true})
	require.ErrorIs(t, err, context.Canceled)
}

func TestManyInputs(t *testing.T) {
	const d = 40
	ones := make([]exact.Rat, d)
	for i := range ones {
		ones[i] = exact.Int(1 - 2*(i%2))
	}
	sum := relu.Affine(exact.Dense(ones))
	found, err := fold.Solve(t.Context(), relu.Concat(sum, relu.Identity(d, 3)), exact.Poly{}, cube(d), fold.Options{})
	require.NoError(t, err)
	require.Equal(t, "40", found.Max.Value.String())

	_, err = fold.Solve(t.Context(), relu.Concat(approx.Hat(), sum), exact.Poly{}, cube(d), fold.Options{Persist: true})
	require.ErrorIs(t, err, fold.ErrBudget)
}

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

// Left of 2^-10 the total falls below 0 and is clipped. The maximum of
// x² − net is at the right end of the box, where the clipping sets its value.
func TestClippedTotal(t *testing.T) {
	end := exact.Pow2(-12)
	found, err := fold.Solve(t.Context(), carriedSquare(2, exact.Pow2(-10))(14), exact.Var(0).Pow(2), exact.Cube(end.Shift(-1), end, 1), fold.Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"2^-26", "2^-24"}, []string{found.Min.Value.String(), found.Max.Value.String()})
}

// The error is a tooth's excess, ε/4 at x = y = ½. The other extreme is next to the
// diagonal, where the second carrier clips, and needs only a bound.
func TestWorstNeedsOneExtreme(t *testing.T) {
	net := polarized(carriedSquare(2, exact.Frac(1, 1000)))(40)
	worst, err := fold.Worst(t.Context(), net, exact.Var(0).Mul(exact.Var(1)), exact.Cube(exact.Int(0), exact.Int(1), 2), fold.Options{})
	require.NoError(t, err)
	require.Equal(t, "1/4000", worst.Value.String())
}

// The samples cannot tell that a total as small as x² is clipped, but a witness can.
func TestGuessIsCorrected(t *testing.T) {
	box := exact.Cube(exact.Pow2(-101), exact.Pow2(-100), 1)
	found, err := fold.Solve(t.Context(), carriedSquare(2, exact.Pow2(-70))(150), exact.Var(0).Pow(2), box, fold.Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"2^-202", "2^-200"}, []string{found.Min.Value.String(), found.Max.Value.String()})
}

// x² − ρ(x − ¼) − ¾ρ(x − ¾) is least at ½, between kinks that come in falling order.
func TestCarrierWithSeveralKinks(t *testing.T) {
	net := relu.Of(
		relu.NewLayer(exact.Dense(exact.Ints(1), exact.Ints(1)), exact.Frac(-3, 4), exact.Frac(-1, 4)),
		relu.NewLayer(exact.Dense([]exact.Rat{exact.Frac(3, 4), exact.Int(1)})))
	for seed := range uint64(20) {
		found, err := fold.SolveMisled(t.Context(), net, exact.Var(0).Pow(2), exact.Cube(exact.Frac(2, 5), exact.Frac(3, 2), 1), seed)
		require.NoError(t, err)
		require.Equal(t, "0", found.Min.Value.String())
	}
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

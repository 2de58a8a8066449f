package certify_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

func TestGapIsSignedAndBudgeted(t *testing.T) {
	net, unit := approx.Square(40), exact.Cube(exact.Int(0), exact.Int(1), 1)
	gap, err := certify.Gap(t.Context(), net, exact.Var(0).Pow(2), unit, 1<<20)
	require.NoError(t, err)
	assert.Equal(t, []string{"0", "2^-82"}, []string{gap.Lo.String(), gap.Hi.String()})

	_, err = certify.Gap(t.Context(), net, exact.Var(0).Pow(2), unit, 10)
	assert.ErrorContains(t, err, "too much work")
	for _, target := range []exact.Poly{exact.Var(0).Pow(3), exact.Var(1)} {
		_, err = certify.Gap(t.Context(), net, target, unit, 1<<20)
		assert.ErrorContains(t, err, "degree at most 2")
	}
}

func TestRangeOfEachOutput(t *testing.T) {
	net, box := relu.Parallel(approx.Product(50), approx.Sawtooth(60)), exact.Cube(exact.Int(-1), exact.Int(1), 3)
	for output, want := range []string{"[-1,1]", "[0,1]"} {
		got, err := certify.Range(t.Context(), net, output, box)
		require.NoError(t, err)
		require.Equal(t, want, got.String())
	}
	_, err := certify.Range(t.Context(), net, 2, box)
	require.ErrorContains(t, err, "no output 2")
	_, err = certify.Range(t.Context(), approx.Hat(), 0, box)
	require.ErrorContains(t, err, "3 dimensions")
}

func ExampleRange() {
	box := exact.Cube(exact.Frac(1, 4), exact.Frac(1, 2), 1)
	fmt.Println(certify.Range(context.Background(), approx.Square(1000), 0, box))
	// Output: [1/16,1/4] <nil>
}

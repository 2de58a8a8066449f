package certify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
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

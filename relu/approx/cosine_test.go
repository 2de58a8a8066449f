package approx_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu/approx"
)

func TestCosineAtAnyFrequency(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		a, k := exact.Frac(rapid.IntRange(3, 1e9).Draw(rt, "3a"), 3), rapid.IntRange(1, 12).Draw(rt, "k")
		b, err := approx.CertifiedCosine(t.Context(), a, k)
		require.NoError(rt, err)
		requireAtMost(rt, b.Error(0), exact.Pow2(-k), "the error")
		requireHoldsAt(rt, b, drawPointIn(rt, b.Domain())...)
	})
	b, err := approx.CertifiedCosine(t.Context(), exact.Int(10), 2)
	require.NoError(t, err)
	requireEngineAgrees(t, b)
}

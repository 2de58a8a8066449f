package lemmas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/lemmas"
	"github.com/relucert/relucert/props"
)

func BenchmarkCheck(b *testing.B) {
	for b.Loop() {
		certificate, err := lemmas.Catalogue.Check(b.Context(), props.Options{})
		require.NoError(b, err)
		require.True(b, certificate.Holds())
	}
}

func BenchmarkProofs(b *testing.B) {
	for b.Loop() {
		_, err := lemmas.Catalogue.Proofs()
		require.NoError(b, err)
	}
}

package lemmas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/lemmas"
	"github.com/relucert/relucert/props"
)

func TestMain(m *testing.M) { lemmas.Catalogue.TestMain(m, "TestLemmas") }

// TestLemmas is the certificate: it passes exactly when `relucert check` does.
func TestLemmas(t *testing.T) { lemmas.Catalogue.Test(t) }

func TestAFalseNeighbourTurnsEachLemmaRed(t *testing.T) {
	certificate, err := lemmas.Catalogue.Falsified().Check(t.Context(), props.Options{})
	require.NoError(t, err)
	for _, id := range lemmas.Catalogue.Order {
		l, _ := certificate.Lemma(id)
		assert.Equal(t, props.Refuted, l.Verdict, id)
	}
	assert.False(t, certificate.Holds())
}

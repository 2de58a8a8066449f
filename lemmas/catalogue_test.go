package lemmas_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/lemmas"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// whole is the certificate that users cite, checked once for the tests below.
var whole = sync.OnceValue(func() props.Certificate {
	return props.Must(lemmas.Catalogue.Check(context.Background(), props.Options{}))
})

func claim(t *testing.T, id string) props.ClaimResult {
	t.Helper()
	c, found := whole().Claim(id)
	require.True(t, found, id)
	return c
}

func TestTheLecturesResultsStayProved(t *testing.T) {
	for _, id := range strings.Fields(`relu-algebra/identity hat/formula sawtooth/formula sawtooth/size
		square-interpolant/error square/error square/sharp square/size product/error product/sharp product/size
		product-scaled/error monomial/recurrence truncation/tail factorial/bound depth-bound/inequality decay-rate/inverse
		square-fast/error product-fast/error`) {
		c := claim(t, id)
		assert.Equal(t, props.Proved, c.Verdict, id)
		assert.True(t, slices.ContainsFunc(c.Evidence, func(e props.Evidence) bool { return e.Verdict == props.Tested }), "%s has no property", id)
	}
}

func TestExactErrorsAreListedWithTheirWitnesses(t *testing.T) {
	for id, build := range map[string]func(int) relu.Network{
		"square-interpolant/sharp": approx.Interpolant, "square/sharp": approx.Square, "product/sharp": approx.Product,
	} {
		c := claim(t, id)
		require.Len(t, c.Values, 65, id)
		for _, v := range c.Values {
			n, x := v.At.Int("n"), v.Witness
			props.Equal(t, v.Lower, exact.Pow2(-2*(n+1)))
			props.Equal(t, *v.Upper, build(n).At(x...).Sub(x[0].Mul(x[len(x)-1])).Abs())
		}
		assert.Equal(t, 1000, c.Values[64].At.Int("n"))
		assert.Contains(t, strings.Join(c.Remarks, "\n"), "interval subdivision confirms", id)
	}
}

func TestTheErrataKeepTheirIdsAndKinds(t *testing.T) {
	got := map[props.ErratumKind][]string{}
	for _, l := range whole().Lemmas {
		for _, e := range l.Errata {
			if l.Source.Title == "ReLU Networks and the Role of Depth" {
				got[e.Kind] = append(got[e.Kind], e.ID)
			}
		}
	}
	for kind, ids := range map[props.ErratumKind]string{
		props.FalseStatement: "identity/width deep-sum/weights piece-count/shallow piece-count/deep analytic/weights decay-rate/base",
		props.FailedStep:     "monomial/lipschitz monomial/error analytic/width analytic/accuracy",
		props.Misprint:       "deep-sum/step-width square/sign product/shape monomial/depth",
	} {
		assert.ElementsMatch(t, strings.Fields(ids), got[kind])
	}
}

package approx_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

func requireAtMost(t require.TestingT, x, bound exact.Rat, what string) {
	require.LessOrEqual(t, x.Cmp(bound), 0, "%s: %v > %v", what, x, bound)
}

// requireHoldsAt checks a Bound at one point, by evaluating its network exactly.
func requireHoldsAt(t require.TestingT, b certify.Bound, x ...exact.Rat) {
	like := interval.Prec(1024)
	var point []interval.Interval
	for _, c := range x {
		point = append(point, like.Const(c))
	}
	for j, value := range b.Network().Eval(x...) {
		miss, ok := expr.Range(b.Target(j), like, point).Sub(like.Const(value)).Abs().LoRat()
		require.True(t, ok && b.Range(j).Contains(value), "output %d at %v", j, x)
		requireAtMost(t, miss, b.Error(j), "the error at "+exact.FormatPoint(x))
	}
}

// drawPointIn draws a point of a grid on the box, which has its corners.
func drawPointIn(t *rapid.T, box exact.Box) []exact.Rat {
	var x []exact.Rat
	for _, side := range box.Sides() {
		x = append(x, side.Hi.Sub(side.Width().Mul(exact.Frac(rapid.IntRange(0, 64).Draw(t, "x"), 64))))
	}
	return x
}

func TestMonomialHasTheKnownValues(t *testing.T) {
	assert.Equal(t, "43/128", approx.Monomial(2, 2, 0, 0, 1, 1).At(exact.Frac(5, 8), exact.Frac(7, 8)).String())
	assert.Equal(t, "2427/8192", approx.Monomial(2, 1, make([]int, 10)...).At(exact.Frac(7, 8)).String())
}

func TestCertifiedMonomialsAreThePlainOnes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		n, d := rapid.IntRange(1, 4).Draw(rt, "n"), rapid.IntRange(1, 5).Draw(rt, "d")
		p := rapid.IntRange(1, 100).Draw(rt, "p")
		factors := rapid.SliceOfN(rapid.IntRange(0, d-1), p, p).Draw(rt, "factors")

		chain, err := approx.CertifiedMonomial(t.Context(), n, d, factors...)
		require.NoError(rt, err)
		require.True(rt, chain.Network().SameWeights(approx.Monomial(n, d, factors...)))
		require.Equal(rt, exact.Min(exact.Int(p-1).Shift(-2*n-2), exact.Pow2(-n)).String(), chain.Error(0).String())
		require.LessOrEqual(rt, chain.Network().Size().W, 2*d+10)

		fast, err := approx.CertifiedMonomialFast(t.Context(), n, d, factors...)
		require.NoError(rt, err)
		require.True(rt, fast.Network().SameWeights(approx.MonomialFast(n, d, factors...)))
		requireAtMost(rt, fast.Error(0), exact.Pow2(-2*n-3), "the fast error")
		require.LessOrEqual(rt, fast.Network().Size().W, d+9)

		x := drawPointIn(rt, chain.Domain())
		for _, b := range []certify.Bound{chain, fast} {
			require.Equal(rt, p*(n+2), b.Network().Depth())
			requireAtMost(rt, b.Network().Size().B, exact.Int(8), "B")
			requireHoldsAt(rt, b, x...)
		}
	})
}

func TestLongFastChainsStayWithinOneCell(t *testing.T) {
	b, err := approx.CertifiedMonomialFast(t.Context(), 1, 1, make([]int, 500)...)
	require.NoError(t, err)
	assert.Equal(t, "1/32", b.Error(0).String())
}

// requireEngineAgrees has the engines enclose the error from the weights alone.
func requireEngineAgrees(t *testing.T, b certify.Bound) {
	p := certify.Problem{Net: b.Network(), Domain: expr.FromBox(b.Domain()), Targets: []expr.Expr{b.Target(0)}}
	r, err := certify.Sup(t.Context(), p, certify.Options{RTol: exact.Frac(1, 100), Steps: 1 << 19})
	require.NoError(t, err)
	require.Equal(t, certify.Certified, r.Outcome)
	requireAtMost(t, r.Lower, b.Error(0), b.Target(0).String())
}

func TestEnginesAgreeOnSmallMonomials(t *testing.T) {
	for _, factors := range [][]int{{0, 1, 1}, {0, 0, 1, 1}, {1, 1, 1, 1, 1}} {
		b, err := approx.CertifiedMonomial(t.Context(), 1, 2, factors...)
		require.NoError(t, err)
		requireEngineAgrees(t, b)
	}
}

func BenchmarkCertifiedMonomial(b *testing.B) {
	factors := slices.Repeat([]int{0, 1, 2, 3, 4}, 20)
	for b.Loop() {
		_, err := approx.CertifiedMonomial(b.Context(), 20, 5, factors...)
		require.NoError(b, err)
	}
}

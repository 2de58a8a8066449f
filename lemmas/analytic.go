package lemmas

import (
	"context"
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

// Analytic is the lecture's theorem, on real power series.
var Analytic = Catalogue.Add("analytic", "Real-analytic functions", func(l *props.Lemma) {
	l.From(lecture, "video 5, Approximating Real-Analytic Functions")
	l.Says(`A power series in $d \ge 2$ variables with $\|a\| = \sum_k |a_k| < \infty$ is approximated on $[-1+\delta, 1-\delta]^d$ ` +
		`to within $2\epsilon\|a\|$, at width $2d + 10$ and at a depth that is a power of $\log(1/\epsilon)$. ` +
		`The claims check this on particular series; it is not proved here for all of them.`)
	l.BuildsOn(Monomial, DeepSum, Truncation, DepthBound)
	one, quarter := exact.Int(1), exact.Frac(1, 4)
	exponential := onSeries(approx.ExpSeries(one, one), "1/2", "2^-9")
	sine := onSeries(approx.SineSeries(quarter, quarter, quarter), "1/2", "2^-6")
	geometric := onSeries(approx.GeometricSeries(exact.Frac(1, 3), exact.Frac(-1, 2)), "1/2, 3/4", "1/16")

	l.Claim("error", exponential.errorClaim()).Neighbour(exponential.byZero().errorClaim())
	l.Claim("size", exponential.sizeClaim())
	l.Claim("sine", sine.errorClaim()).Neighbour(sine.byZero().errorClaim())
	l.Claim("sine-size", sine.sizeClaim())
	l.Claim("geometric", geometric.errorClaim())
	l.Claim("geometric-size", geometric.sizeClaim())

	l.Step("polynomials", props.Property(`The bounds on the error, $B$, $W$ and $L$ hold for polynomials`, func(t *rapid.T) {
		d := rapid.IntRange(2, 3).Draw(t, "d")
		series := approx.PolynomialSeries(polynomials(d, 3).Draw(t, "f"), d)
		delta, epsilon := exact.Frac(rapid.IntRange(6, 8).Draw(t, "8δ"), 8), exact.Frac(1, rapid.IntRange(2, 10).Draw(t, "1/ε"))
		net, r := props.Must(approx.Analytic(series, delta, epsilon)), one.Sub(delta)
		x, norm := props.Point(exact.Cube(r.Neg(), r, d)).Draw(t, "x"), props.Must(series.Norm().Exact(nil))
		props.AtMost(t, net.At(x...).Sub(props.Must(series.Target().ExactAt(x...))).Abs(), epsilon.Mul(norm).Shift(1))
		props.AtMost(t, net.Size().B, exact.Max(one, norm).Shift(3))
		require.LessOrEqual(t, net.Size().W, 2*d+10)
		limit := expr.MustFormula(depthLimit).Enclose(expr.Values{"d": exact.Int(d), "delta": delta, "epsilon": epsilon}, 64)
		require.Equal(t, interval.True, limit.Int(net.Depth()).LessEq(limit), "the network is too deep")
	}))
	l.Step("sum", weightedSum()).Proof(by.Steps(weightedSumProof)).
		Note(`With the monomials $m_k$ and their networks' values $g_k$, the polynomial errs by at most $\epsilon\|a\|$. The tail adds as much.`)
	analyticErrata(l)
})

// A seriesCase is the theorem for one series.
type seriesCase struct {
	props.Approximation
	series approx.Series
}

func onSeries(s approx.Series, deltas, epsilons string) seriesCase {
	return seriesCase{series: s, Approximation: props.Approximation{
		Params: props.Params{props.Choice("delta", deltas), props.Choice("epsilon", epsilons)},
		Network: func(v props.Values) relu.Network {
			return props.Must(approx.Analytic(s, v.Rat("delta"), v.Rat("epsilon")))
		},
		Certified: func(ctx context.Context, v props.Values) (certify.Bound, error) {
			return approx.CertifiedAnalytic(ctx, s, v.Rat("delta"), v.Rat("epsilon"))
		},
		Domain: fmt.Sprintf("[-1+delta,1-delta]^%d", s.Dim()), Target: s.Target().String(),
	}}
}

func (c seriesCase) errorClaim() props.Statement {
	return c.ErrorAtMost(fmt.Sprintf("2*epsilon*(%v)", c.series.Norm()))
}

func (c seriesCase) sizeClaim() props.Statement {
	d := c.series.Dim()
	depth := strings.NewReplacer("2*d", fmt.Sprint(2*d), "d*", fmt.Sprint(d, "*")).Replace(depthLimit)
	return c.Size(fmt.Sprintf("B <= 8*max(1, %v)", c.series.Norm()), fmt.Sprint("W <= ", 2*d+10), "L <= "+depth)
}

// byZero puts the zero network in the place of the theorem's.
func (c seriesCase) byZero() seriesCase {
	c.Network = func(props.Values) relu.Network { return relu.Affine(exact.Zeros(1, c.series.Dim())) }
	c.Certified = nil
	return c
}

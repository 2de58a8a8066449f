package approx_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

type request struct{ target, domain, tolerance string }

func (r request) run(ctx context.Context) (certify.Bound, error) {
	return approx.Approximate(ctx, expr.MustTarget(r.target), expr.MustDomain(r.domain), exact.MustParse(r.tolerance))
}

// requirePromises checks everything that Approximate promises, but for the error between points.
func requirePromises(t require.TestingT, r request, b certify.Bound) {
	domain := expr.MustDomain(r.domain)
	require.True(t, b.Domain().Covers(domain.Outer(1024)))
	require.LessOrEqual(t, b.Network().Size().W, 2*domain.Dim()+10)
	requireAtMost(t, b.Error(0), exact.MustParse(r.tolerance), "the error")
	upper, err := b.Upper(certify.Problem{Net: b.Network(), Domain: domain, Targets: []expr.Expr{expr.MustTarget(r.target)}})
	require.NoError(t, err)
	require.True(t, upper.Equal(b.Error(0)))
	for _, l := range b.Network().Layers() {
		for i := range l.Outputs() {
			for _, w := range append(l.Weights().DenseRow(i), l.Bias(i)) {
				if _, isExact := w.Float64(); !isExact {
					require.Fail(t, "a weight is not a float64", "%v", w)
				}
			}
		}
	}
}

var typicalRequests = []request{
	{"sin(x)", "[-1,1]", "1e-30"},
	{"1/(1+25*x^2)", "[-1,1]", "1e-30"},
	{"log(x)", "[1/2,4]", "1e-30"},
	{"exp(-x^2-y^2)", "[-1,1]^2", "1e-9"},
	{"x/(2+y)", "[-1,1]^2", "1e-9"},
	{"sin(x+y+z)", "[-1,1]^3", "1e-4"},
	{"exp(x+y)", "[-1/2,1/2]^2", "2^-10"},
}

func TestApproximate(t *testing.T) {
	for _, r := range append([]request{
		{"sqrt(x)", "[1e-6,1]", "1e-6"},                  // pieces over many orders of magnitude
		{"exp(-1e6*(x-0.3)^2)", "[0,1]", "1e-3"},         // a spike between the sample points
		{"sin(1e6*x)", "[0,1]", "1e-6"},                  // by doubling
		{"cos(x)", "[1e30,1e30+1]", "1e-12"},             // an offset that is no float64
		{"exp(x)", "[0,700]", "1e298"},                   // values near the end of float64
		{"exp(x)", "[0,1e-40]", "1e-50"},                 // a tiny box
		{"log(1-x)", "[1-1e-19,1-1e-20]", "1e-6"},        // no float64 to cut at
		{"x^y + atan(y/x)", "[1,2]x[-pi,pi]", "1e-6"},    // irrational ends
		{"abs(x+y)*max(x,-y)", "[0,1]^2", "1e-6"},        // kinks on the boundary
		{"log(x^2-x*y+y^2+0.01)", "[-1,1]^2", "1e-4"},    // a range that plain intervals miss
		{"x1*x3 - erf(x2*x4)/tan(x5)", "[1/2,1]^5", "1"}, // a loose tolerance
		{"x/3 + pi*y", "[-5,7]^2", "1e-40"},              // weights in several pieces
		{"1/(1+exp(-x*y))", "[-40,40]^2", "1e-3"},        // one function of xy, since exp(1600) is too large
		{"sqrt(1e-4+x^2-x*y+y^2)/(2+x^2-x*y+y^2)", "[-1,1]^2", "1e-2"},
		{"sin(x*y)", "[1,1]x[0,1]", "1e-9"},
		{"pi", "[0,1]^2", "1e-30"},
		{"((x*y+x)*(x*y-y)+(x*y+1)*(x+y))*((x*y+2)*(x-y)+log(x*y+1.01)*cos(x+y))", "[-1,1]^2", "1e-3"},
	}, typicalRequests...) {
		t.Run(r.target, func(t *testing.T) {
			b, err := r.run(t.Context())
			require.NoError(t, err)
			requirePromises(t, r, b)
			for _, share := range []exact.Rat{{}, exact.Frac(307, 1024), exact.Int(1)} {
				var x []exact.Rat
				for _, side := range b.Domain().Sides() {
					x = append(x, side.Lo.Add(side.Width().Mul(share)))
				}
				requireHoldsAt(t, b, x...)
			}
		})
	}
}

func drawTarget(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"x", "y", "x", "y", "(2*x-1/3)", "(x+y)", "pi"}).Draw(t, "leaf")
	}
	forms := []string{
		"(%s+%s)", "(%s-%s)", "(%s*%s)", "(%s/(2+cos(%s)))", "sin(%s+%s)", "exp(%s/4)*%s", "log(1+%s^2)*%s",
		"sqrt(3+tanh(%s*%s))", "atan(%s)^3*%s", "(2+erf(%s))^cos(%s)", "tan(sin(%s-%s))",
	}
	return "(" + fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "form"), drawTarget(t, depth-1), drawTarget(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))) + ")"
}

func TestApproximateRandomTargets(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := request{
			drawTarget(rt, rapid.IntRange(1, 2).Draw(rt, "depth")),
			rapid.SampledFrom([]string{"[-1,1]^2", "[0,1/3]x[1,2]", "[-2,-1]x[0,1e-3]"}).Draw(rt, "domain"),
			fmt.Sprintf("2^-%d", rapid.IntRange(0, 14).Draw(rt, "bits")),
		}
		b, err := r.run(t.Context())
		require.NoError(rt, err, r)
		requirePromises(rt, r, b)
		requireHoldsAt(rt, b, drawPointIn(rt, b.Domain())...)
	})
}

func TestEnginesAgreeOnSmallApproximations(t *testing.T) {
	for _, r := range []request{{"exp(x+y)", "[-1/2,1/2]^2", "2^-6"}, {"1/(1+25*x^2)", "[-1,1]", "1e-2"}, {"sin(x)", "[0,20]", "1e-1"}} {
		b, err := r.run(t.Context())
		require.NoError(t, err)
		requireEngineAgrees(t, b)
	}
}

func TestDepthGrowsLikeTheSquareOfTheBits(t *testing.T) {
	depth := func(target, domain string, bits int) int {
		b, err := request{target, domain, fmt.Sprintf("2^-%d", bits)}.run(t.Context())
		require.NoError(t, err)
		return b.Network().Depth()
	}
	assert.LessOrEqual(t, depth("exp(x+y)", "[-1/2,1/2]^2", 10), 130)
	for _, bits := range []int{16, 32, 64, 128} {
		assert.LessOrEqual(t, depth("log(x)", "[1/2,4]", bits), bits*bits/2, "at %d bits", bits)
	}
}

func TestAWaveIsDoubledOnlyIfThatIsShallower(t *testing.T) {
	for r, most := range map[request]int{{"sin(x)/x", "[0.1,20]", "1e-9"}: 300, {"x*sin(1e4*x)", "[0,1]", "1e-9"}: 600} {
		b, err := r.run(t.Context())
		require.NoError(t, err)
		assert.LessOrEqual(t, b.Network().Depth(), most, r.target)
	}
}

func TestAffineTargetsAreExact(t *testing.T) {
	b, err := request{"2*x - 3*y/4 + 1", "[0,1]^2", "1e-3"}.run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "(([[2, -3/4]], [1])) 0", fmt.Sprint(b.Network(), " ", b.Error(0)))
}

func TestApproximateRefusesWithAReason(t *testing.T) {
	for r, want := range map[request]string{
		{"abs(x)", "[-1,1]", "1e-3"}:                     "abs(x) is not analytic on the domain",
		{"sqrt(x^2+y^2)", "[-1,1]^2", "1e-3"}:            "its argument is 0 at x ≈ 0, y ≈ 0",
		{"sin(x)", "[-1,1]", "1e-1000"}:                  "more than 600 bits",
		{"atan(1000*x)", "[-1,1]", "1e-170"}:             "more than 250000 layers",
		{"exp(x)", "[0,1000]", "1e430"}:                  "outside the range of float64",
		{"exp(exp(exp(x)))", "[0,10]", "1"}:              "no bound on the values",
		{"x", "[0,1]^65", "1"}:                           "more than 64 inputs",
		{"x*z", "[0,1]^2", "1"}:                          "the target uses z",
		{"sin(x)", "[0,1e99999]", "1e-6"}:                "beyond the range of float64",
		{"sin(x)", "[0,1e300]", "1e-6"}:                  "more than 600 bits",
		{"x" + strings.Repeat("*x", 1001), "[0,1]", "1"}: "more than 1000 operations",
		{"x", "R", "1"}:                                  "must be a box",
		{"x", "[0,1]", "0"}:                              "must be positive",
	} {
		b, err := r.run(t.Context())
		require.ErrorContains(t, err, want)
		require.Error(t, b.Err())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := typicalRequests[0].run(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}

// A saved certificate holds only a recipe and a digest, so a change here stops old ones from verifying.
func TestRecipesGiveTheSameWeightsEverywhere(t *testing.T) {
	for r, want := range map[request]string{
		{"sin(x)", "[0,pi]", "1e-30"}:                                    "fd453cb183cf7ac2",
		{"erf(x)/sqrt(y) + tan(x*y)*log(y)", "[-1,1]x[0.1,1.4]", "1e-9"}: "9359b203e6825f6a",
	} {
		b, err := r.run(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, b.Network().Digest()[:16], r.target)
	}
}

func BenchmarkApproximate(b *testing.B) {
	for _, r := range typicalRequests {
		b.Run(r.target, func(b *testing.B) {
			for b.Loop() {
				_, err := r.run(b.Context())
				require.NoError(b, err)
			}
		})
	}
}

func ExampleApproximate() {
	b, err := approx.Approximate(context.Background(), expr.MustTarget("exp(x+y)"), expr.MustDomain("[-1/2,1/2]^2"), exact.Pow2(-10))
	if err != nil {
		panic(err)
	}
	size := b.Network().Size()
	fmt.Println(size.L, "layers of width", size.W, b.Error(0).Cmp(exact.Pow2(-10)) <= 0)
	// Output: 20 layers of width 10 true
}

package certify_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

// enoughSteps is a budget that only a search which spins would use up.
const enoughSteps = 1 << 19

func zeroNetwork(dim int) relu.Network { return relu.Affine(exact.Zeros(1, dim)) }

// chain returns a network of one input with one unit a layer, from pairs of a weight and a bias.
func chain(numbers ...string) relu.Network {
	var layers []relu.Layer
	for i := 0; i < len(numbers); i += 2 {
		layers = append(layers, relu.NewLayer(exact.Dense([]exact.Rat{exact.MustParse(numbers[i])}), exact.MustParse(numbers[i+1])))
	}
	return relu.Of(layers...)
}

func pose(net relu.Network, target, domain string) certify.Problem {
	return certify.Problem{Net: net, Targets: []expr.Expr{expr.MustTarget(target)}, Domain: expr.MustDomain(domain)}
}

func rtol(text string) certify.Options {
	return certify.Options{RTol: exact.MustParse(text), Steps: enoughSteps}
}

func atMost(bound string) certify.Options {
	return certify.Options{Bound: new(expr.MustTarget(bound)), Steps: enoughSteps}
}

func below(bound string) certify.Options {
	o := atMost(bound)
	o.Strict = true
	return o
}

// solve runs Sup, and checks what every result promises.
func solve(t require.TestingT, p certify.Problem, o certify.Options, want certify.Outcome) certify.Result {
	r, err := certify.Sup(context.Background(), p, o)
	require.NoError(t, err)
	require.Equal(t, want, r.Outcome, "%v: %s", r, r.Reason)
	attained, err := certify.Attains(p, r.Witness, r.Lower)
	require.NoError(t, err)
	require.True(t, attained, "the witness")
	require.True(t, !r.Bounded || r.Lower.Cmp(r.Upper) <= 0)
	require.True(t, want != certify.Undecided || r.Reason != "")
	if want == certify.Certified && o.Bound == nil {
		require.LessOrEqual(t, r.Upper.Sub(r.Lower).Cmp(exact.Max(o.ATol, o.RTol.Mul(r.Upper))), 0)
	}
	return r
}

// encloses checks a result against the true error, a constant expression.
func encloses(t require.TestingT, r certify.Result, truth string) {
	for _, pair := range [][2]expr.Expr{{expr.Number(r.Lower), expr.MustTarget(truth)}, {expr.MustTarget(truth), expr.Number(r.Upper)}} {
		sign, known, err := expr.Cmp(pair[0], pair[1])
		require.NoError(t, err)
		require.True(t, r.Bounded && known && sign <= 0, "%v, but E = %s", r, truth)
	}
}

func TestKnownErrors(t *testing.T) {
	identity, hat := relu.Identity(1, 2), approx.Hat()
	for _, c := range []struct {
		net                   relu.Network
		target, domain, truth string
	}{
		{zeroNetwork(1), "-x^2", "[-10,10]", "100"},
		{zeroNetwork(1), "-x^2+100", "[-10,10]", "100"},
		{zeroNetwork(1), "sin(x)+1", "[-pi/2,3*pi/2]", "2"},
		{zeroNetwork(1), "sin(x)-1", "[-pi/2,3*pi/2]", "2"},
		{zeroNetwork(1), "cos(2*pi*x)+1", "[1/4,5/4]", "2"},
		{zeroNetwork(1), "cos(2*pi*x)-1", "[1/4,5/4]", "2"},
		{zeroNetwork(1), "x^2-1", "[-1,-1/2]", "3/4"},
		{zeroNetwork(1), "x^3", "[-1,-1/2]", "1"},
		{zeroNetwork(1), "x^3+1", "[-1,-1/2]", "7/8"},
		{zeroNetwork(2), "sin(x)-cos(y)-sin(x)*cos(x)", "[-5,5]^2", "1+3*sqrt(3)/4"},
		{zeroNetwork(1), "0.100000000000000006-0.1", "[0,1]", "6e-18"},

		// Targets at the edge of their definition, and with kinks.
		{identity, "sqrt(x)", "[0,1]", "1/4"},
		{identity, "x^(1/3)", "[0,1]", "2/sqrt(27)"},
		{zeroNetwork(1), "sqrt(x-x^2)", "[0,1]", "1/2"},
		{zeroNetwork(1), "sqrt(x-1/3)", "[1/3,1]", "sqrt(2/3)"},
		{zeroNetwork(1), "sqrt(1-x^2)-x", "[-1,1]", "sqrt(2)"},
		{zeroNetwork(1), "1-x^x", "[0,1]", "1-exp(-1/e)"},
		{zeroNetwork(1), "1-(x-1/3)^(x-1/3)", "[1/3,1]", "1-exp(-1/e)"},
		{zeroNetwork(1), "x*log(x)", "[1e-400,1]", "1/e"},
		{zeroNetwork(1), "sqrt(sin(x))-2", "[0,pi]", "2"},
		{zeroNetwork(1), "sqrt(sin(pi*x))", "[0,1]", "1"},
		{zeroNetwork(2), "sqrt(cos(x))*y", "[-pi/2,pi/2]x[0,e]", "e"},
		{zeroNetwork(1), "sqrt(2-x^2)", "[-sqrt(2),sqrt(2)]", "sqrt(2)"},
		{zeroNetwork(1), "sqrt(x*(pi-x))", "[0,pi]", "pi/2"},
		{zeroNetwork(1), "sqrt(1-(x/pi)^2)", "[-pi,pi]", "1"},
		{zeroNetwork(1), "sqrt(1-log(x))", "[1,e]", "1"},
		{zeroNetwork(1), "1/(x^2-x+1)", "[-3,3]", "4/3"},
		{zeroNetwork(2), "1-sqrt((x-1/3)^2+(y-1/7)^2)", "[0,1]^2", "1"},
		{zeroNetwork(1), "min(sin(x),cos(x))", "[0,1.5]", "sqrt(1/2)"},
		{zeroNetwork(2), "2-abs(x-1/3)-abs(x+y-1/5)+sin(x)/8", "[-1/2,1/2]^2", "2+sin(1/3)/8"},

		// Each function of the grammar.
		{identity, "exp(x)-1", "[-1,1]", "e-2"},
		{identity, "log(1+x)", "[0,1]", "1-log(2)"},
		{identity, "log2(1+x)", "[0,1]", "1-1/log(2)-log2(log(2))"},
		{identity, "tan(x)", "[-1,1]", "tan(1)-1"},
		{identity, "atan(x)", "[-1,1]", "1-pi/4"},
		{identity, "sinh(x)", "[-1,1]", "sinh(1)-1"},
		{identity, "cosh(x)", "[0,2]", "cosh(2)-2"},
		{identity, "tanh(x)", "[-1,1]", "1-tanh(1)"},
		{identity, "erf(x)", "[0,2]", "2-erf(2)"},
		{identity, "2^x-1", "[0,1]", "1-1/log(2)-log2(log(2))"},

		// The largest error lies on a kink of the network, or at an irrational end.
		{hat, "sin(x)/2", "[0.1,0.9]", "1-sin(1/2)/2"},
		{identity, "sin(x)", "[0,pi]", "pi"},
		{identity, "x^2", "[0,sqrt(5)]", "5-sqrt(5)"},

		// float64 is not enough.
		{identity, "x+1e-30*sin(3*x)", "[-1,1]", "1e-30"},
		{identity, "x+1e-400*sin(3*x)", "[-1,1]", "1e-400"},
		{identity, "sin(x)", "[0,1e-10]", "1e-10-sin(1e-10)"},
		{identity, "exp(x)", "[1,1+1e-30]", "exp(1+1e-30)-1-1e-30"},
		{chain("1", "1e30", "1", "-1e30", "1", "0"), "sin(x)", "[0,1]", "1-sin(1)"},
		{chain("1e400", "0", "1e-400", "0"), "sin(x)", "[0,1]", "1-sin(1)"},
		{zeroNetwork(1), "exp(x)", "[0,1000]", "exp(1000)"},
		{zeroNetwork(1), "log(x)", "[1e-400,1e400]", "log(1e400)"},

		// The error is constant over a region.
		{identity, "x+pi", "[0,1]", "pi"},
		{zeroNetwork(2), "min(exp(x+y),2)", "[0,1]^2", "2"},
		{relu.Concat(chain("1", "0", "1", "0"), relu.Affine(exact.Dense(exact.Ints(1, 2, -3)))), "relu(x+2*y-3*z)+pi", "[0,1]^3", "pi"},
		{zeroNetwork(3), "sin(y)", "[0,2]^3", "1"},

		{zeroNetwork(6), "sin(x1+x2)*cos(x3)+x4*x5*x6", "[0,1]^6", "2"},
	} {
		t.Run(c.target+" on "+c.domain, func(t *testing.T) {
			encloses(t, solve(t, pose(c.net, c.target, c.domain), rtol("1e-6"), certify.Certified), c.truth)
		})
	}
}

func TestAnyToleranceIsReached(t *testing.T) {
	p := pose(approx.Hat(), "sin(pi*x)", "[0,1]")
	const truth = "sqrt(1-4/pi^2)-2/pi*atan(sqrt(pi^2/4-1))"
	for _, o := range []certify.Options{rtol("2"), rtol("1/2"), rtol("1e-15"), rtol("1e-60"), {ATol: exact.MustParse("1e-25")}} {
		encloses(t, solve(t, p, o, certify.Certified), truth)
	}
}

func TestBounds(t *testing.T) {
	square, sine := pose(approx.Square(1), "x^2", "[-1,1]"), pose(relu.Identity(1, 2), "sin(x)", "[0,1]")
	cubic := pose(zeroNetwork(1), "x^3", "[-1,1/2]")
	for name, c := range map[string]struct {
		p    certify.Problem
		o    certify.Options
		want certify.Outcome
	}{
		"a tie holds":            {square, atMost("1/16"), certify.Certified},
		"a strict tie fails":     {square, below("1/16"), certify.Refuted},
		"just too small":         {square, atMost("(1-2^-200)/16"), certify.Refuted},
		"just large enough":      {square, below("(1+2^-200)/16"), certify.Certified},
		"irrational":             {square, atMost("pi/50"), certify.Certified},
		"irrational, too small":  {square, atMost("pi/51"), certify.Refuted},
		"negative":               {sine, atMost("-1"), certify.Refuted},
		"strictly below 0":       {sine, below("0"), certify.Refuted},
		"close above":            {sine, below("(1-sin(1))*(1+2^-200)"), certify.Certified},
		"close below":            {sine, atMost("(1-sin(1))*(1-2^-200)"), certify.Refuted},
		"an irrational tie":      {sine, atMost("1-sin(1)"), certify.Undecided},
		"a tie at a corner":      {cubic, atMost("1"), certify.Certified},
		"a strict tie at corner": {cubic, below("1"), certify.Refuted},
	} {
		t.Run(name, func(t *testing.T) {
			r := solve(t, c.p, c.o, c.want)
			require.Less(t, r.Steps, enoughSteps)
			if bound, ok := c.o.Bound.Rational(); ok && c.want == certify.Refuted {
				require.True(t, r.Lower.Cmp(bound) > 0 || c.o.Strict && r.Lower.Equal(bound))
			}
		})
	}
}

func TestExactErrors(t *testing.T) {
	for _, c := range []struct {
		net                   relu.Network
		target, domain, truth string
	}{
		{approx.Square(100), "x^2", "[-1,1]", "4^-101"},
		{approx.Product(30), "x*y", "[-1,1]^2", "4^-31"},
		{approx.Hat(), "max(0,min(2*x,2-2*x))", "[-3,3]", "0"},
		{approx.Hat(), "relu(1-abs(2*x-1))+1/3", "R", "1/3"},
		{approx.Hat(), "0", "R", "1"},
		{chain("1", "-1e30", "1", "0"), "relu(x-1e30-1/7)", "R", "1/7"},
		{zeroNetwork(2), "abs(x-y)/3-x*y", "[-1,1]^2", "5/3"},
		{approx.Square(1), "x^2", "[1,1]", "0"},
		{approx.Hat(), "1/x", "1/3", "7/3"},
		{chain("1", "2^24", "1", "-2^24", "1", "0"), "0", "1", "1"},
		{chain("1", "2^60", "1", "-2^60", "1", "0"), "0", "1", "1"},
	} {
		t.Run(c.target+" on "+c.domain, func(t *testing.T) {
			r := solve(t, pose(c.net, c.target, c.domain), rtol("0"), certify.Certified)
			require.True(t, r.IsExact())
			encloses(t, r, c.truth)
		})
	}
}

func TestUnboundedErrorOnTheLine(t *testing.T) {
	p := pose(chain("1", "-5", "1/1000", "0"), "0", "R")
	r := solve(t, p, atMost("1e9"), certify.Refuted)
	require.Positive(t, r.Lower.Cmp(exact.MustParse("1e9")))
	require.Contains(t, r.Reason, "+∞")

	r = solve(t, pose(chain("1", "0", "1", "0"), "x", "R"), rtol("1e-6"), certify.Refuted)
	require.False(t, r.Bounded)
	require.Contains(t, r.Reason, "−∞")
}

func TestASecondNetwork(t *testing.T) {
	p := certify.Problem{Net: approx.Square(40), Against: approx.Square(41), Domain: expr.MustDomain("[-1,1]")}
	encloses(t, solve(t, p, rtol("0"), certify.Certified), "4^-41")

	p = certify.Problem{Net: approx.Interpolant(3), Against: approx.YarotskyWide(3), Domain: expr.MustDomain("[0,1]")}
	encloses(t, solve(t, p, rtol("1e-6"), certify.Certified), "0")
}

func TestSeveralOutputs(t *testing.T) {
	p := pose(relu.Fork(approx.Square(2), relu.Identity(1, 2), approx.Square(1)), "x^2", "[0,1]")
	p.Targets = append(p.Targets, expr.MustTarget("sin(x)"), expr.MustTarget("x^2"))
	r := solve(t, p, rtol("1e-9"), certify.Certified)
	encloses(t, r, "1-sin(1)")
	require.Equal(t, 2, r.Output)

	p.Domain = expr.MustDomain("[0,1/2]")
	r = solve(t, p, rtol("1e-9"), certify.Certified)
	encloses(t, r, "1/16")
	require.Equal(t, 3, r.Output)

	p.Targets, p.Output = p.Targets[:1], 1
	encloses(t, solve(t, p, rtol("0"), certify.Certified), "1/64")
}

func TestSlackWidensBothEnds(t *testing.T) {
	for _, target := range []string{"x^2", "x^2+0*sin(x)"} {
		p := pose(approx.Square(1), target, "[-1,1]")
		p.Slack = exact.Pow2(-10)
		r := solve(t, p, rtol("1/10"), certify.Certified)
		encloses(t, r, "1/16-2^-10")
		encloses(t, r, "1/16+2^-10")
		solve(t, p, rtol("1/100"), certify.Undecided)
		solve(t, p, atMost("1/16"), certify.Undecided)
		solve(t, p, atMost("1/16+2^-9"), certify.Certified)
		solve(t, p, atMost("1/16-2^-9"), certify.Refuted)
	}
}

// withNoise changes every weight and bias by up to a thousandth of itself.
func withNoise(net relu.Network) relu.Network {
	return withNoiseOf(net, func(w exact.Rat) exact.Rat { return w })
}

// withNoiseOf changes every weight and bias w by up to a thousandth of scale(w).
func withNoiseOf(net relu.Network, scale func(w exact.Rat) exact.Rat) relu.Network {
	random := rand.New(rand.NewPCG(1, 2))
	nudge := func(numbers []exact.Rat) []exact.Rat {
		for i, w := range numbers {
			numbers[i] = w.Add(scale(w).Mul(exact.Frac(int(random.Uint64N(2001))-1000, 1<<20)))
		}
		return numbers
	}
	var layers []relu.Layer
	for _, layer := range net.Layers() {
		rows := make([][]exact.Rat, layer.Outputs())
		for i := range rows {
			rows[i] = nudge(layer.Weights().DenseRow(i))
		}
		layers = append(layers, relu.NewLayer(exact.Dense(rows...), nudge(layer.Biases())...))
	}
	return relu.Of(layers...)
}

func TestDeepNetworksThatDoNotMerge(t *testing.T) {
	for _, n := range []int{20, 50, 200, 1000} {
		encloses(t, solve(t, pose(approx.Square(n), "1.001*x^2", "[-1,1]"), rtol("1e-6"), certify.Certified), "1/1000")
		encloses(t, solve(t, pose(approx.Square(n), "x^2+x^3/1000", "[-1,1]"), rtol("1e-6"), certify.Certified), "1/1000")
		r := solve(t, pose(withNoise(approx.Square(n)), "x^2", "[-1,1]"), rtol("1e-6"), certify.Certified)
		require.Equal(t, certify.BranchAndBound, r.Method)
	}
}

// With noise that does not shrink with the weights, each of 2^n pieces has its own error.
func TestDeepNetworksWhoseLateLayersMatter(t *testing.T) {
	everywhere := func(exact.Rat) exact.Rat { return exact.Int(1) }
	nonZero := func(w exact.Rat) exact.Rat { return exact.Int(w.Sign()) }
	for _, scale := range []func(exact.Rat) exact.Rat{everywhere, nonZero} {
		solve(t, pose(withNoiseOf(approx.Square(14), scale), "x^2", "[-1,1]"), rtol("1e-9"), certify.Certified)
		r := solve(t, pose(withNoiseOf(approx.Square(50), scale), "x^2", "[-1,1]"), rtol("2/3"), certify.Certified)
		require.Less(t, r.Steps, 1<<16)
	}
}

// hopeless has 2^41 equal maxima, and a target that the exact engine does not take.
func hopeless() certify.Problem { return pose(approx.Square(40), "x^2+0*sin(x)", "[-1,1]") }

func TestABudgetEndsWithAValidEnclosure(t *testing.T) {
	o := rtol("1e-6")
	o.Steps = 40_000
	var reports []certify.Result
	o.Progress = func(r certify.Result) { reports = append(reports, r) }
	r := solve(t, hopeless(), o, certify.Undecided)
	require.Equal(t, "the steps ran out", r.Reason)
	require.NotEmpty(t, reports)
	for _, report := range append(reports, r) {
		encloses(t, report, "4^-41")
	}
	require.Equal(t, r, solve(t, hopeless(), o, certify.Undecided))
}

func TestCancellingEndsWithAValidEnclosure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	o := certify.Options{RTol: exact.Frac(1, 100), Progress: func(certify.Result) { cancel() }}
	r, err := certify.Sup(ctx, hopeless(), o)
	require.NoError(t, err)
	require.Equal(t, certify.Undecided, r.Outcome)
	require.Equal(t, "it was interrupted", r.Reason)
	encloses(t, r, "4^-41")

	r, err = certify.Sup(ctx, hopeless(), o)
	require.NoError(t, err)
	require.False(t, r.Bounded)
	require.Len(t, r.Witness, 1)
}

func TestWitnessesAreShort(t *testing.T) {
	r := solve(t, pose(relu.Identity(1, 2), "sqrt(x)", "[0,1]"), rtol("1e-9"), certify.Certified)
	require.Equal(t, "1/4", exact.FormatPoint(r.Witness))
	r = solve(t, pose(relu.Identity(1, 2), "sin(x)", "[0,pi]"), rtol("1e-3"), certify.Certified)
	require.Less(t, r.Witness[0].Bits(), 24)
	r = solve(t, pose(relu.Identity(1, 2), "sin(x)", "[0,1/3]"), rtol("1e-9"), certify.Certified)
	require.Equal(t, "1/3", exact.FormatPoint(r.Witness))
}

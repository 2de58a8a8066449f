package certify_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

func boxOf(text string) exact.Box { return expr.MustDomain(text).Outer(64) }

func exactBound(t *testing.T, net relu.Network, domain, target string) certify.Bound {
	b := certify.NewBound(t.Context(), net, boxOf(domain), certify.Options{}, expr.MustTarget(target))
	require.NoError(t, b.Err())
	return b
}

// requireBoundAt checks all that b says at one point, by exact evaluation.
func requireBoundAt(t require.TestingT, b certify.Bound, x ...exact.Rat) {
	for j, value := range b.Network().Eval(x...) {
		want, err := b.Target(j).ExactAt(x...)
		require.NoError(t, err)
		require.True(t, b.Range(j).Contains(value), "%v is outside %v", value, b.Range(j))
		require.LessOrEqual(t, value.Sub(want).Abs().Cmp(b.Error(j)), 0, "%v against %v at %v", value, b.Target(j), x)
	}
}

func TestRandomDerivationsHoldAtEveryPoint(t *testing.T) {
	product := exactBound(t, approx.Product(1), "[-1,1]^2", "x*y")
	blocks := []certify.Bound{
		product,
		certify.Tolerate(t.Context(), product, 0, 1, exact.Frac(1, 8)),
		certify.Tolerate(t.Context(), product, 0, 0, exact.Frac(1, 2)),
		certify.Select(certify.Beside(exactBound(t, approx.Square(1), "[-1,1]", "x^2"), certify.Carry(boxOf("[-1,1]"), 1)), 0),
	}
	rapid.Check(t, func(rt *rapid.T) {
		b := certify.Identity(boxOf("[-1,1]x[-3/4,1/2]"), 1)
		pick := rapid.IntRange(0, 1)
		for range rapid.IntRange(1, 8).Draw(rt, "rules") {
			switch rapid.IntRange(0, 5).Draw(rt, "rule") {
			case 0:
				w := rapid.SampledFrom([]exact.Rat{exact.Frac(-1, 3), exact.Frac(1, 3), {}})
				b = certify.Combine(b, relu.NewLayer(exact.Dense(exact.Ints(0, 1), []exact.Rat{w.Draw(rt, "a"), w.Draw(rt, "b")}), exact.Rat{}, w.Draw(rt, "c")))
			case 1:
				b = certify.SparseCompose(certify.Carry(b.Ranges(), rapid.IntRange(1, 3).Draw(rt, "depth")), b)
			case 2:
				b = certify.Narrow(b, pick.Draw(rt, "output"))
			default:
				step := certify.Beside(certify.Carry(boxOf("[-1,1]"), 2), rapid.SampledFrom(blocks).Draw(rt, "block"))
				wires := certify.Select(certify.Identity(boxOf("[-1,1]^2"), 1), pick.Draw(rt, "kept"), pick.Draw(rt, "x"), pick.Draw(rt, "y"))
				b = certify.Compose(certify.Compose(step, wires), b)
			}
			require.NoError(rt, b.Err())
		}
		for range 10 {
			requireBoundAt(rt, b, exact.Frac(rapid.IntRange(-16, 16).Draw(rt, "x"), 16), exact.Frac(rapid.IntRange(-12, 8).Draw(rt, "y"), 16))
		}
	})
}

func TestRulesRefuseWhatTheyCannotCertify(t *testing.T) {
	ctx, x := t.Context(), expr.Input(0, 1)
	square := exactBound(t, approx.Square(2), "[-1,1]", "x^2")
	barelyMore := certify.Combine(square, relu.NewLayer(exact.Identity(1), exact.Pow2(-200)))
	root := certify.NewBound(ctx, relu.Identity(1, 1), boxOf("[0,1]"), certify.Options{RTol: exact.Frac(1, 10)}, expr.MustTarget("sqrt(x)"))
	require.NoError(t, root.Err())
	require.NoError(t, certify.Compose(square, square).Err())
	left, right := certify.Restrict(square, boxOf("[-1,0]")), certify.Restrict(square, boxOf("[1/2,1]"))

	for _, c := range []struct {
		want string
		b    certify.Bound
	}{
		{"outside the next block's domain [-1,1]", certify.Compose(square, barelyMore)},
		{"outside the next block's domain", certify.Select(certify.Beside(square, certify.SparseCompose(square, barelyMore)), 0)},
		{"1 input after one with 2 outputs", certify.Compose(square, certify.Beside(square, square))},
		{"no bounded slope", certify.Compose(root, square)},
		{"does not cover", certify.Restrict(square, boxOf("[-1,2]"))},
		{"is not analytic", certify.Retarget(ctx, square, 0, expr.MustTarget("x^3/x"), exact.Pow2(-10))},
		{"the target uses y", certify.Retarget(ctx, square, 0, expr.MustTarget("y"), exact.Pow2(-10))},
		{"and z bounded", certify.RetargetAlong(ctx, square, 0, expr.MustTarget("z"), expr.Int(1), x, exact.Rat{})},
		{"not affine in input 0", certify.Tolerate(ctx, square, 0, -1, exact.Int(1))},
		{"not affine", certify.Tolerate(ctx, square, 0, 0, exact.Int(1))},
		{"ends at 0", certify.Splice(left, right)},
		{"not the increment", certify.Splice(certify.Restrict(square, boxOf("[0,1/2]")), right)},
		{"needs a network for cos(pi*x)", certify.FoldCosine(square, exact.Int(3), exact.Int(1), 0)},
		{"zero Bound", certify.FoldCosine(certify.Bound{}, exact.Int(3), exact.Int(1), 0)},
		{"zero Bound", certify.Compose(square, certify.Bound{})},
		{"zero Bound", certify.Compose(certify.Bound{}, square)},
		{"zero Bound", certify.Beside(certify.Bound{}, square)},
		{"zero Bound", certify.Select(certify.Bound{})},
		{"zero Bound", certify.Restrict(certify.Bound{}, exact.Box{})},
		{"zero Bound", certify.Narrow(certify.Bound{}, 0)},
		{"zero Bound", certify.Splice(certify.Bound{})},
		{"zero Bound", certify.Tolerate(ctx, certify.Bound{}, 0, 0, exact.Rat{})},
		{"zero Bound", certify.RetargetAlong(ctx, certify.Bound{}, 0, x, x, x, exact.Rat{})},
	} {
		require.ErrorContains(t, c.b.Err(), c.want)
		assert.Zero(t, c.b.Outputs(), c.want)
	}
}

func TestBoundAnswersOnlyForItsOwnProblem(t *testing.T) {
	b := exactBound(t, approx.Square(3), "[-1,1]", "x^2")
	upper := func(net relu.Network, domain, target string) (exact.Rat, error) {
		return b.Upper(certify.Problem{Net: net, Domain: expr.MustDomain(domain), Targets: []expr.Expr{expr.MustTarget(target)}})
	}
	same, err := upper(approx.Square(3), "[0,pi/4]", "x1*x1")
	require.NoError(t, err)
	assert.Equal(t, "1/256", same.String())
	shifted, err := upper(approx.Square(3), "[-1,1]", "x^2 + x/256")
	require.NoError(t, err)
	assert.Equal(t, "1/128", shifted.String())

	_, err = upper(relu.Scale(exact.Int(1).Add(exact.Pow2(-200)), approx.Square(3)), "[-1,1]", "x^2")
	require.ErrorContains(t, err, "another network")
	_, err = upper(approx.Square(3), "[-1,1.001]", "x^2")
	require.ErrorContains(t, err, "does not cover")
	_, err = upper(approx.Square(3), "[-1,1]", "sin(x)^2")
	require.ErrorContains(t, err, "another target")
}

func TestSpliceAddsUpItsPieces(t *testing.T) {
	f, knot := expr.MustTarget("x^2"), exact.Frac(1, 4)
	left := exactBound(t, approx.Square(4), "[-2/3,1/4]", "x^2")
	lowered := relu.Concat(relu.Affine(exact.Identity(1), knot.Mul(knot).Neg()), approx.Square(2))
	right := certify.NewBound(t.Context(), lowered, boxOf("[1/4,1]"), certify.Options{}, certify.Increment(f, knot))
	both := certify.Splice(left, right)
	require.NoError(t, both.Err())
	assert.Equal(t, "x^2 on [-2/3,1]", both.Target(0).String()+" on "+both.Domain().String())
	assert.True(t, both.Error(0).Equal(left.Error(0).Add(right.Error(0))))
	for k := -64; k <= 96; k++ {
		requireBoundAt(t, both, exact.Frac(k, 96))
	}
}

// The errors of the square network add up as the slope of x² says: E + 2(1 + E)·E.
func ExampleCompose() {
	unit := exact.Cube(exact.Int(-1), exact.Int(1), 1)
	square := certify.NewBound(context.Background(), approx.Square(3), unit, certify.Options{}, expr.MustTarget("x^2"))
	fourth := certify.Compose(square, square)
	fmt.Println(fourth.Err(), fourth.Target(0), square.Error(0), fourth.Error(0))

	doubled := certify.Combine(square, relu.NewLayer(exact.Dense(exact.Ints(2))))
	fmt.Println(certify.Compose(square, doubled).Err())
	// Output:
	// <nil> (x^2)^2 1/256 385/32768
	// output 1 ranges over [0,2], outside the next block's domain [-1,1]
}

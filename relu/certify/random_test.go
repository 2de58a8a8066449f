package certify_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu/certify"
)

// anyTarget draws from the whole grammar, so it is often undefined somewhere.
func anyTarget(t *rapid.T, dim, depth int) expr.Expr {
	switch kind := rapid.IntRange(0, 7).Draw(t, "kind"); {
	case depth == 0 && kind < 6:
		return expr.Input(kind%dim, dim)
	case depth == 0:
		return expr.Number(exact.Frac(rapid.IntRange(-6, 6).Draw(t, "number"), 3))
	case kind == 7:
		return anyTarget(t, dim, depth-1).Pow(expr.MustTarget(rapid.SampledFrom([]string{"2", "3", "-1", "1/2", "3/2", "pi", "x"}).Draw(t, "power")))
	case kind < 4:
		op := rapid.SampledFrom([]expr.Op{expr.Add, expr.Sub, expr.Mul, expr.Min, expr.Max, expr.Div}).Draw(t, "op")
		return expr.Apply(op, anyTarget(t, dim, depth-1), anyTarget(t, dim, rapid.IntRange(0, depth-1).Draw(t, "depth")))
	}
	op := rapid.SampledFrom([]expr.Op{
		expr.Abs, expr.Sin, expr.Relu, expr.Sqrt, expr.Exp, expr.Cos, expr.Log, expr.Log2, expr.Tan,
		expr.Sinh, expr.Cosh, expr.Tanh, expr.Atan, expr.Erf, expr.Neg,
	}).Draw(t, "function")
	return expr.Apply(op, anyTarget(t, dim, depth-1))
}

func TestNoPointExceedsTheUpperBound(t *testing.T) {
	ctx, cases, certified := t.Context(), 0, 0
	rapid.Check(t, func(t *rapid.T) {
		dim := rapid.IntRange(1, 2).Draw(t, "inputs")
		lo := exact.Frac(rapid.IntRange(-4, 3).Draw(t, "lo"), 3)
		box := exact.Cube(lo, lo.Add(exact.Frac(rapid.IntRange(1, 6).Draw(t, "width"), 4)), dim)
		p := certify.Problem{
			Net: props.Network(dim, 1).Draw(t, "net"), Domain: expr.FromBox(box),
			Targets: []expr.Expr{anyTarget(t, dim, rapid.IntRange(1, 3).Draw(t, "depth"))},
		}
		r, err := certify.Sup(ctx, p, certify.Options{RTol: exact.Frac(1, 1000), ATol: exact.Pow2(-40), Steps: 1 << 12})
		if undefined, ok := errors.AsType[*certify.UndefinedError](err); ok {
			require.True(t, box.Contains(undefined.At))
			return
		}
		require.NoError(t, err)
		if cases++; r.Outcome == certify.Certified {
			certified++
		}
		for k := 0; r.Bounded && k < 8; k++ {
			x := r.Witness
			if k > 0 {
				x = props.Point(box).Draw(t, "x")
			}
			e, err := certify.ErrorAt(p, x, 64)
			require.NoError(t, err, "a bounded target exists everywhere")
			require.LessOrEqual(t, e.Lo.Cmp(r.Upper), 0)
			require.True(t, k > 0 || r.Lower.Cmp(e.Hi) <= 0)
		}
	})
	require.GreaterOrEqual(t, 10*certified, 9*cases)
}

package expr_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/internal/testenv"
	"github.com/relucert/relucert/interval/expr"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// rationalOps keep rational arguments rational.
var rationalOps = []expr.Op{expr.Neg, expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Pow, expr.Abs, expr.Min, expr.Max, expr.Relu}

func opsUpTo(last expr.Op) []expr.Op {
	var ops []expr.Op
	for op := expr.Pi; op <= last; op++ {
		ops = append(ops, op)
	}
	return ops
}

func drawRat(t *rapid.T) exact.Rat {
	return exact.Frac(rapid.IntRange(-24, 24).Draw(t, "p"), rapid.SampledFrom([]int{1, 2, 3, 8, 10}).Draw(t, "q"))
}

// drawExpr draws a tree in x and y. Its powers are small, and integers unless Exp is among the ops.
func drawExpr(t *rapid.T, ops []expr.Op, depth int) expr.Expr {
	if depth == 0 {
		if i := rapid.IntRange(0, 2).Draw(t, "leaf"); i < 2 {
			return expr.Input(i, 2)
		}
		return expr.Number(drawRat(t))
	}
	op := rapid.SampledFrom(ops).Draw(t, "op")
	args := make([]expr.Expr, op.Arity())
	for i := range args {
		args[i] = drawExpr(t, ops, depth-rapid.IntRange(1, depth).Draw(t, "drop"))
	}
	if op == expr.Pow && (len(ops) <= len(rationalOps) || rapid.Bool().Draw(t, "integer power")) {
		args[1] = expr.Int(rapid.IntRange(-2, 4).Draw(t, "power"))
	}
	return expr.Apply(op, args...)
}

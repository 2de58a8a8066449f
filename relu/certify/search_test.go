package certify_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

// productChain multiplies p factors, which run through the inputs in turn.
func productChain(n, p, dim int) certify.Problem {
	inputs := make([]int, dim)
	for j := range inputs {
		inputs[j] = j
	}
	net, target := relu.Select(dim, append(inputs, 0)...), expr.Input(0, dim)
	for k := 1; k < p; k++ {
		step := relu.Fork(relu.Select(dim+1, inputs...), relu.Concat(approx.Product(n), relu.Select(dim+1, k%dim, dim)))
		net, target = relu.Concat(step, net), target.Mul(expr.Input(k%dim, dim))
	}
	return certify.Problem{
		Net: relu.Concat(relu.Select(dim+1, dim), net), Targets: []expr.Expr{target},
		Domain: expr.FromBox(exact.Cube(exact.Int(-1), exact.Int(1), dim)),
	}
}

func TestSearchFindsLargeErrors(t *testing.T) {
	for name, c := range map[string]struct {
		p     certify.Problem
		above exact.Rat
	}{
		"four factors break 2^(-2n-1)": {productChain(2, 4, 4), exact.Frac(1, 32)},
		"so does a tenth power":        {productChain(2, 10, 1), exact.Frac(1, 32)},
		"a hundred factors":            {productChain(8, 100, 5), exact.Pow2(-17)},
		"beyond float64":               {pose(approx.Square(100), "x^2", "[-1,1]"), exact.Pow2(-203)},
		"on the line":                  {pose(approx.Hat(), "0", "R"), exact.Frac(1, 2)},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := certify.Search(t.Context(), c.p, 0)
			require.NoError(t, err)
			require.Equal(t, certify.Undecided, r.Outcome)
			require.False(t, r.Bounded)
			require.Positive(t, r.Lower.Cmp(c.above), "%v at %v", r, r.Witness)
			attained, err := certify.Attains(c.p, r.Witness, r.Lower)
			require.NoError(t, err)
			require.True(t, attained)
		})
	}
}

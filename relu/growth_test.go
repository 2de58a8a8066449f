package relu_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

func TestProductsOfWeightsAreLimited(t *testing.T) {
	chain := func(times int, weights ...exact.Rat) relu.Network {
		var layers []relu.Layer
		for k := range times * len(weights) {
			layers = append(layers, relu.NewLayer(exact.Dense([]exact.Rat{weights[k%len(weights)]})))
		}
		return relu.Of(layers...)
	}
	huge := exact.Pow2(exact.MaxBits)
	for _, w := range []exact.Rat{huge, huge.Inv(), exact.Int(3).Pow(600), exact.Pow2(2000).Add(exact.Int(1)).Shift(-2000)} {
		require.NoError(t, chain(2, w).CheckGrowth())
		require.ErrorContains(t, chain(4096, w).CheckGrowth(), "pass the limit")
	}
	require.NoError(t, chain(4096, huge, huge.Inv()).CheckGrowth())
}

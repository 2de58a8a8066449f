package lemmas

import (
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
)

// identityChannel adds the identity on ℝ at every depth. The kernel cannot vary d,
// since a family has one width.
func identityChannel(l *props.Lemma) {
	pair, both := exact.Dense(exact.Ints(1, -1)), relu.NewLayer(exact.Identity(2))
	channel := props.Approximation{
		Params: props.Params{props.Integer("n >= 1", "1..8")}, Domain: "R", Target: "x",
		Family: relu.Family{
			First: relu.Fixed(relu.Affine(pair.Transpose())), Step: relu.Fixed(relu.Of(both, both)), Last: relu.Fixed(relu.Affine(pair)),
			Ratio: exact.Int(1),
		},
	}
	l.Step("channel", channel.Realizes()).
		Proof(by.Induction{State: "P, N", From: 1, Invariant: []string{"P = relu(x)", "N = relu(-x)"}}).
		Note(`$\Phi_n$ carries one coordinate through $n$ hidden layers.`)
	l.Step("channel-weights", props.Worded{
		Params: props.Params{props.Integer("n >= 1", "1..64")},
		Says:   `$\Phi_n$ has the weights of the identity on $\mathbb{R}$ of depth $n + 1$`,
		Method: "comparing the weights",
		Decide: func(t require.TestingT, v props.Values) {
			require.True(t, channel.Family.Unroll(v.Int("n")).SameWeights(relu.Identity(1, v.Int("n")+1)), "the weights differ")
		},
	})
}

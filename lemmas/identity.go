package lemmas

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu"
)

// Identity realizes the identity map at any depth.
var Identity = Catalogue.Add("identity", "The identity as a ReLU network", func(l *props.Lemma) {
	l.From(lecture, "video 1, the identity as a ReLU network")
	l.Says(`The identity on $\mathbb{R}^d$ is realized at every depth $k$, by carrying $\rho(x)$ and $\rho(-x)$.`)
	l.BuildsOn(ReLUAlgebra)
	d, k := props.Integer("d >= 1", "1..8").DrawnUpTo(24), props.Integer("k >= 1", "1..8").DrawnUpTo(24)
	id := props.Approximation{
		Params:  props.Params{d, k},
		Network: func(v props.Values) relu.Network { return relu.Identity(v.Int("d"), v.Int("k")) },
	}
	deep := id
	deep.Params = props.Params{d, props.Integer("k >= 2", "2..8").DrawnUpTo(24)}

	l.Claim("realization", props.Worded{
		Params: id.Params,
		Says:   `$\mathrm{R}(\Phi) = \mathrm{Id}$ on $\mathbb{R}^d$`,
		Method: "normal form",
		Decide: func(_ require.TestingT, v props.Values) {
			if !id.Network(v).SameRealization(relu.Affine(exact.Identity(v.Int("d")))) {
				panic("the normal form is not that of the identity")
			}
		},
		Property: func(t *rapid.T) {
			net := id.Network(id.Params.Draw(t))
			props.SameRealization(t, net, relu.Affine(exact.Identity(net.Inputs())))
		},
	})
	l.Claim("size", id.Size("B = 1", "L = k")).Neighbour(id.Size("B = 1", "L = k + 1"))
	l.Claim("width", id.Size("W <= 2*d")).Corrects(props.Erratum{
		Number:  1,
		Kind:    props.FalseStatement,
		Printed: identityOfTwiceTheWidth(),
		Edit:    `Replace $W = 2d$ by $W \le 2d$: every network of depth 1 on $\mathbb{R}^d$ has $W = d$.`,
	})
	l.Claim("deep-width", deep.Size("W = 2*d"))
	identityChannel(l)
})

// identityOfTwiceTheWidth is the lemma as printed. At depth 1 no network at all
// has that width, since its only layers are the input and the output.
func identityOfTwiceTheWidth() props.Statement {
	return props.Worded{
		Params: props.Params{props.Integer("d >= 1", "1"), props.Integer("k >= 1", "1")},
		Says:   `some network with $L = k$ and $W = 2d$ realizes the identity on $\mathbb{R}^d$`,
		Decide: func(t require.TestingT, v props.Values) {
			d := v.Int("d")
			if width := relu.Affine(exact.Zeros(d, d)).Size().W; v.Int("k") == 1 {
				require.Equalf(t, 2*d, width, "every network of depth 1 from ℝᵈ to ℝᵈ has W = %d, not %d", width, 2*d)
			}
			panic("the architecture does not rule such a network out")
		},
	}
}

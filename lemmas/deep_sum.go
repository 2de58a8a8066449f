package lemmas

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/notation"
	"github.com/relucert/relucert/relu"
)

// DeepSum adds networks by running them one after another.
var DeepSum = Catalogue.Add("deep-sum", "Deep sums of networks", func(l *props.Lemma) {
	l.From(lecture, "video 1, Deep Linear Combinations of Networks")
	l.Says(`Networks $\Phi_1, \dots, \Phi_k$ with $d$ inputs and $n$ outputs can be added at the cost of depth, not width. ` +
		`The step $\Psi_i$ maps $(x, y)$ to $(x, \mathrm{R}(\Phi_i)(x) + y)$.`)
	l.BuildsOn(SparseConcat, SkipConnections)

	l.Claim("realization", forSummands(`$\mathrm{R}(\Phi) = \sum_i \mathrm{R}(\Phi_i)$`, func(t *rapid.T, nets []relu.Network, _ relu.Size) {
		sum, y := relu.DeepSum(nets...), props.Vector(nets[0].Inputs()).Draw(t, "y")
		want := exact.Zeros(1, sum.Outputs())
		for _, net := range nets {
			want = want.Add(exact.Dense(net.Eval(y...)))
		}
		props.EqualPoints(t, sum.Eval(y...), want.DenseRow(0))
		props.SameRealization(t, sum, relu.WideSum(nets...))
	}))
	size := func(perOutput int) func(*rapid.T, []relu.Network, relu.Size) {
		return func(t *rapid.T, nets []relu.Network, all relu.Size) {
			sum := relu.DeepSum(nets...)
			require.Equal(t, all.L, sum.Depth())
			require.LessOrEqual(t, sum.Size().W, all.W+2*sum.Inputs()+perOutput*sum.Outputs())
		}
	}
	l.Claim("size", forSummands(`$\Phi$ has $L = \sum_i L_i$ and $W \le \max_i W_i + 2d + 2n$`, size(2))).
		Neighbour(forSummands(`$\Phi$ has $W \le \max_i W_i + 2d + n$`, size(1)))
	l.Claim("weights", forSummands(`$\Phi$ has $B \le \max(1, \max_i B_i)$`, func(t *rapid.T, nets []relu.Network, all relu.Size) {
		props.AtMost(t, relu.DeepSum(nets...).Size().B, exact.Max(exact.Int(1), all.B))
	})).Corrects(props.Erratum{
		Number:  2,
		Kind:    props.FalseStatement,
		Printed: sumWithinItsSummandsWeights(),
		Edit:    `Replace $B \le \max_i B_i$ by $B \le \max(1, \max_i B_i)$.`,
		RestsOn: []props.Premise{SlopeBound},
	})

	l.Step("step-width", forSummands(`$\Psi_i$ has $L = L_i$, $W \le W_i + 2d + 2n$ and $B \le \max(1, B_i)$`,
		func(t *rapid.T, nets []relu.Network, _ relu.Size) {
			step, own := relu.Accumulate(nets[0]).Size(), nets[0].Size()
			require.Equal(t, own.L, step.L)
			require.LessOrEqual(t, step.W, own.W+2*nets[0].Inputs()+2*nets[0].Outputs())
			props.AtMost(t, step.B, exact.Max(exact.Int(1), own.B))
		})).Corrects(props.Erratum{
		Number: 3,
		Kind:   props.Misprint,
		Printed: props.Worded{
			Params: props.Params{props.Integer("d >= 1", "1"), props.Integer("n >= 1", "6")},
			Says:   `$W(\Psi_i) \le W(\Phi_i) + 2d + 10$`,
			Decide: func(t require.TestingT, v props.Values) {
				d, n := v.Int("d"), v.Int("n")
				net := relu.Of(relu.NewLayer(exact.Zeros(n, d)), relu.NewLayer(exact.Identity(n)))
				got, bound := relu.Accumulate(net).Size().W, net.Size().W+2*d+10
				require.LessOrEqualf(t, got, bound, "the architecture %v gives W(Ψ) = %d > %d", net.Architecture(), got, bound)
			},
		},
		Edit: `Replace $W(\Phi_i) + 2d + 10$ by $W(\Phi_i) + 2d + 2n$.`,
	})
	l.Step("coefficient", forSummands(`A coefficient $c$ leaves $B \le \max(1, |c|) B_i$, and raises it to $|c| B_i$ at depth 1`,
		func(t *rapid.T, nets []relu.Network, _ relu.Size) {
			c, own := props.Rational().Draw(t, "c"), nets[0].Size()
			scaled := relu.Scale(c, nets[0]).Size().B
			props.AtMost(t, scaled, exact.Max(exact.Int(1), c.Abs()).Mul(own.B))
			if own.L == 1 {
				props.Equal(t, scaled, c.Abs().Mul(own.B))
			}
		}))
})

// forSummands tests a claim on random networks that can be added.
func forSummands(says notation.Text, check func(t *rapid.T, nets []relu.Network, all relu.Size)) props.Statement {
	return props.Property(says, func(t *rapid.T) {
		d, n := rapid.IntRange(1, 3).Draw(t, "d"), rapid.IntRange(1, 3).Draw(t, "n")
		nets := rapid.SliceOfN(props.Network(d, n), 1, 4).Draw(t, "summands")
		check(t, nets, sizeOfAll(nets...))
	})
}

// sizeOfAll returns the sum of the depths, and the largest W and B.
func sizeOfAll(nets ...relu.Network) (all relu.Size) {
	for _, net := range nets {
		s := net.Size()
		all = relu.Size{L: all.L + s.L, W: max(all.W, s.W), B: exact.Max(all.B, s.B)}
	}
	return all
}

// sumWithinItsSummandsWeights is the lemma as printed. For cx + cx with small
// c, no network at all of the printed size is steep enough.
func sumWithinItsSummandsWeights() props.Statement {
	return props.Worded{
		Params: props.Params{props.Real("c > 0", "1/3")},
		Says: `some network with $B \le \max_i B_i$, $W \le \max_i W_i + 2d + 2n$ and $L = \sum_i L_i$ ` +
			`realizes the sum of two copies of $x \mapsto cx$`,
		Decide: func(t require.TestingT, v props.Values) {
			summand := relu.Affine(exact.Identity(1).Scale(v.Rat("c")))
			allowed := sizeOfAll(summand, summand)
			allowed.W += 2*summand.Inputs() + 2*summand.Outputs()
			slope := v.Rat("c").Shift(1)
			require.Truef(t, slope.Cmp(steepest(allowed)) <= 0, "the sum has slope %v, but with L = %d, W ≤ %d and B ≤ %v every slope is at most %v",
				slope, allowed.L, allowed.W, allowed.B, steepest(allowed))
			panic("the slope bound does not rule such a network out")
		},
	}
}

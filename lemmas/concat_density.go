package lemmas

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu"
)

// ConcatDensity is the example in which plain concatenation squares the number of weights.
var ConcatDensity = Catalogue.Add("concat-density", "Concatenation is not sparse", func(l *props.Lemma) {
	l.From(lecture, "video 1, Lack of Sparsity in Network Concatenations")
	l.Says(`$\Phi_n$ copies its input to $n$ units and adds them up. Concatenating it with itself multiplies a column by a row.`)
	fan := props.Approximation{
		Params: props.Params{props.Integer("n >= 1", "1..32").DrawnUpTo(120)},
		Network: func(v props.Values) relu.Network {
			ones := exact.Dense(slices.Repeat(exact.Ints(1), v.Int("n")))
			return relu.Of(relu.NewLayer(ones.Transpose()), relu.NewLayer(ones))
		},
		Domain: "R", Target: "n*relu(x)",
	}
	twice := props.Approximation{
		Params: fan.Params, Name: `\Phi_n \bullet \Phi_n`,
		Network: func(v props.Values) relu.Network { return relu.Repeat(fan.Network(v), 2) },
	}

	l.Claim("dense", twice.Size("M = 2*n + n^2")).Neighbour(twice.Size("M <= 4*n"))
	l.Claim("sparse", fan.Size("M = 2*n"))
	l.Claim("realization", fan.Realizes())
})

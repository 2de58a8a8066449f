package lemmas

import (
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/notation"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

// Product approximates xy on [−1,1]² by two squares.
var Product = Catalogue.Add("product", "Multiplication", func(l *props.Lemma) {
	l.From(lecture, "video 4, Approximating Multiplication")
	l.Says(`Two square networks multiply, by polarization. Both err upwards, so their errors do not add up.`)
	l.BuildsOn(Square)
	product := props.Approximation{
		Params: props.Params{everyN()}, Family: approx.ProductFamily(),
		Domain: "[-1,1]^2", Target: "x*y", Worst: []string{"2^(-n-1)", "2^(-n-1)"},
	}

	l.Claim("error", product.ErrorAtMost("2^(-2*n-1)")).Proof(productProof(""))
	l.Claim("sharp", product.ErrorEquals("2^(-2*(n+1))")).Proof(sharpProductProof("")).
		Neighbour(product.ErrorAtMost("(1 - 2^-200) * 2^(-2*(n+1))"))
	l.Claim("size", product.Size("B <= 8", "W <= 10", "L = n + 2")).Proof(by.Cases{})

	const proof = "video 4, Proof: Approximating Multiplication"
	l.Step("weights", product.Size("B <= 4")).Proof(by.Cases{}).Note(`Half of the lecture's bound is enough.`)
	l.Step("polarization", props.Inequality("x*y = ((x + y)/2)^2 - ((x - y)/2)^2", props.Real("x", ""), props.Real("y", ""))).
		At(proof).Proof(by.Cases{})

	assembled := func(says notation.Text, rows ...[]exact.Rat) props.Statement {
		return props.Worded{
			Params: props.Params{props.Integer("n >= 1", "1..16").DrawnUpTo(128)},
			Says:   `the network is $\Phi_2 \bullet \mathrm{FP}(\Phi_0, \Phi_0) \bullet \Phi_1$, with ` + says,
			Method: "comparing the weights",
			Decide: func(t require.TestingT, v props.Values) {
				square := approx.Square(v.Int("n"))
				first, both := relu.Affine(exact.Dense(rows...).Scale(exact.Frac(1, 2))), relu.Parallel(square, square)
				require.Equalf(t, both.Inputs(), first.Outputs(), "Φ₁ has %d outputs, but FP(Φ₀, Φ₀) takes %d inputs", first.Outputs(), both.Inputs())
				whole := relu.Concat(relu.Affine(exact.Dense(exact.Ints(1, -1))), both, first)
				require.True(t, whole.SameWeights(approx.Product(v.Int("n"))), "the weights differ")
			},
		}
	}
	const twoRows = `$\Phi_1 = \frac12 \begin{pmatrix} 1 & 1 \\ 1 & -1 \end{pmatrix}$`
	l.Step("shape", assembled(twoRows, exact.Ints(1, 1), exact.Ints(1, -1))).At(proof).Corrects(props.Erratum{
		Number:  7,
		Kind:    props.Misprint,
		Printed: assembled(`a matrix $\Phi_1$ of four rows`, exact.Ints(1, 1), exact.Ints(-1, -1), exact.Ints(1, -1), exact.Ints(-1, 1)),
		Edit:    `Keep the first and third rows: ` + twoRows + `.`,
	})
})

package by_test

import (
	"fmt"

	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu/approx"
)

// show checks a proof of a statement, and prints its steps or why it fails.
func show(s props.Statement, prover proof.Prover) {
	var catalogue props.Catalogue
	catalogue.Add("example", "An example", func(l *props.Lemma) { l.Claim("claim", s).Proof(prover) })
	proofs, err := catalogue.Proofs()
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, step := range proofs[0].Proof.Steps {
		fmt.Println(step.Title)
		for _, line := range step.Lines {
			fmt.Println(" ", line)
		}
	}
}

func interpolantError() props.Statement {
	return props.Approximation{
		Params: props.Params{props.Integer("n >= 1", "1..8")}, Family: approx.InterpolantFamily(), Domain: "[0,1]", Target: "x^2",
	}.ErrorAtMost("4^-(n+1)")
}

func ExampleInduction() {
	show(interpolantError(), by.Induction{State: "F, H", Invariant: []string{"0 <= F <= 1", "H - x^2 = 4^-n*F*(1 - F)"}})
	// Output:
}

// A failed proof names the case, and the polynomial whose sign is not known.
func ExampleInduction_failure() {
	show(interpolantError(), by.Induction{State: "F, H", Invariant: []string{"0 <= F <= 1", "H - x^2 = 2^-n*F*(1 - F)"}})
	// Output:
}

func ExampleCases() {
	show(props.Inequality("relu(x) + relu(1 - x) >= 1", props.Real("x", "")), by.Cases{})
	// Output:
}

func ExampleSteps() {
	show(props.Inequality("2^n > n", props.Integer("n >= 0", "")), by.Steps(func(s *by.Script) {
		s.Reals("z")
		bernoulli := s.Induct("n", 0, "if z >= 0 then (1 + z)^n >= 1 + n*z")
		s.Conclude(bernoulli.At("z = 1"))
	}))
	// Output:
}

// A mistake in a script is an error that says what to write.
func ExampleSteps_mistakes() {
	for _, script := range []by.Steps{
		func(s *by.Script) { s.State("F") },
		func(s *by.Script) { s.Let("x = 1") },
		func(s *by.Script) { s.Lemma("if x > 0") },
		func(s *by.Script) { s.Lemma("G >= 0") },
		func(s *by.Script) { s.Lemma("sin(x) <= 1") },
		func(s *by.Script) { s.Lemma("n^2 >= n", s.Either("n >= 1")).At("n = 1/2") },
		func(*by.Script) {},
	} {
		show(interpolantError(), script)
	}
	// Output:
}

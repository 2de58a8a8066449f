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
	// Let F, H be the state of the network after n steps; a prime marks the next.
	// (1) Invariant, for n ≥ 0:
	//   0 ≤ F ≤ 1
	//   H − x^2 = 4^−n·F·(1 − F)
	// Base, n = 0.
	//   0 ≤ F ≤ 1, as F[0] = x
	//   H − x^2 = 4^−n·F·(1 − F), as F[0] = x, H[0] = x
	// Step, from n to n + 1.
	//   0 ≤ F ≤ 1:
	//     if F < 1/2, then F′ = 2·F
	//     if F ≥ 1/2, then F′ = 2 − 2·F
	//   H − x^2 = 4^−n·F·(1 − F):
	//     if F < 1/2, then F′ = 2·F, H′ = H − 1/2·F·4^−n
	//     if F ≥ 1/2, then F′ = 2 − 2·F, H′ = 1/2·F·4^−n + H − 1/2·4^−n
	// Conclusion, by (1).
	//   as 4^−n·(F − 1/2)^2 ≥ 0, F·(1 − F)·4^−n ≥ 0
}

// A failed proof names the case, and the polynomial whose sign is not known.
func ExampleInduction_failure() {
	show(interpolantError(), by.Induction{State: "F, H", Invariant: []string{"0 <= F <= 1", "H - x^2 = 2^-n*F*(1 - F)"}})
	// Output:
	// example/claim: Step, from n to n + 1: cannot show H − x^2 = 2^−n·F·(1 − F) in the case F < 1/2; what is left is 1/2·F·(2^−n)^2 − F^2·2^−n ≥ 0
}

func ExampleCases() {
	show(props.Inequality("relu(x) + relu(1 - x) >= 1", props.Real("x", "")), by.Cases{})
	// Output:
	// Conclusion.
	//   if x < 0, by linear arithmetic
	//   if x > 1, by linear arithmetic
	//   if x ≥ 0 and x ≤ 1, by linear arithmetic
}

func ExampleSteps() {
	show(props.Inequality("2^n > n", props.Integer("n >= 0", "")), by.Steps(func(s *by.Script) {
		s.Reals("z")
		bernoulli := s.Induct("n", 0, "if z >= 0 then (1 + z)^n >= 1 + n*z")
		s.Conclude(bernoulli.At("z = 1"))
	}))
	// Output:
	// Let z range over the real numbers.
	// (1) By induction on n ≥ 0: if z ≥ 0 then (1 + z)^n ≥ 1 + n·z.
	// Conclusion, by (1) at z = 1.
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
	// example/claim: the state has 2 coordinates, but "F" names 1
	// example/claim: the name x is taken
	// example/claim: "if x > 0" has an if without a then
	// example/claim: the name G means nothing here
	// example/claim: the kernel does not know sin
	// example/claim: the value of n must be an integer
	// example/claim: the proof does not end in this claim
}

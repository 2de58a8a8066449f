// Package by has the tactics with which lemma authors prove claims: [Induction]
// with an invariant, plain [Cases], and [Steps] for a longer argument. Nothing
// here is trusted, since the kernel in package proof checks every step.
//
// A statement is a text such as "0 <= F <= 1" or "if 0 <= a <= b and k >= 0
// then a^k <= b^k". It may use the claim's parameters and inputs, and the
// formulas of package expr.
package by

import (
	"strings"

	"github.com/relucert/relucert/props/proof"
)

// Cases proves a claim that needs no induction, by splitting on the signs of
// its units.
type Cases struct{}

// Prove makes Cases a [proof.Prover].
func (Cases) Prove(g proof.Goal) (proof.Proof, error) {
	return Steps(func(s *Script) { s.Conclude() }).Prove(g)
}

// Induction proves a claim about a family from an invariant: statements about
// its state after n steps, which hold at the start, are kept by a step, and
// give the claim.
type Induction struct {
	State     string   // names for the coordinates of the state, such as "F, H"
	Let       []string // abbreviations, such as "u = (x+y)/2"
	Invariant []string
	Hence     []string // what follows from the invariant and saves the step some cases
	From      int      // the n of the base case
}

// Prove makes Induction a [proof.Prover].
func (p Induction) Prove(g proof.Goal) (proof.Proof, error) {
	return Steps(func(s *Script) {
		s.State(p.State)
		s.Let(p.Let...)
		s.Conclude(s.Invariant(g.Index, p.From, p.Invariant, s.Hence(p.Invariant, p.Hence...)...))
	}).Prove(g)
}

// Steps proves a claim by a script, which must end in [Script.Conclude].
type Steps func(*Script)

// Prove makes Steps a [proof.Prover].
func (run Steps) Prove(g proof.Goal) (p proof.Proof, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			panic(cause)
		}
	}()
	s := newScript(g)
	run(s)
	return s.proof, nil
}

func names(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

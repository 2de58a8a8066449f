package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// z3 asks for a point where the error exceeds the bound. It takes polynomial targets.
func z3(b *bench, t task, bound exact.Rat) (*job, error) {
	target, ok := t.target.Poly()
	if !ok {
		return nil, nil
	}
	var s strings.Builder
	s.WriteString("(set-logic QF_NRA)\n")
	var inputs []string
	for j, side := range t.box.Sides() {
		inputs = append(inputs, fmt.Sprint("x", j))
		fmt.Fprintf(&s, "(declare-const x%d Real)\n(assert (<= %s x%[1]d %[3]s))\n", j, smtNumber(side.Lo), smtNumber(side.Hi))
	}
	values := inputs
	for k, layer := range t.net.Layers() {
		var next []string
		for i := range layer.Outputs() {
			sum := smtNumber(layer.Bias(i))
			for j, w := range layer.Weights().Row(i) {
				sum += fmt.Sprintf(" (* %s %s)", smtNumber(w), values[j])
			}
			z, h := fmt.Sprintf("z%d_%d", k, i), fmt.Sprintf("h%d_%d", k, i)
			fmt.Fprintf(&s, "(define-fun %s () Real (+ 0 %s))\n", z, sum)
			if k < t.net.Depth()-1 {
				fmt.Fprintf(&s, "(declare-const %s Real)\n(assert (= %[1]s (ite (>= %[2]s 0) %[2]s 0)))\n", h, z)
			}
			next = append(next, h)
		}
		values = next
	}
	fmt.Fprintf(&s, "(define-fun e () Real (+ 0 (- z%d_0)", t.net.Depth()-1)
	for monomial, c := range target.Terms() {
		s.WriteString(" (* 1 " + smtNumber(c))
		for v, power := range monomial.Powers() {
			s.WriteString(strings.Repeat(" "+inputs[v], power))
		}
		s.WriteString(")")
	}
	fmt.Fprintf(&s, "))\n(assert (or (> e %s) (< e (- %[1]s))))\n(check-sat)\n", smtNumber(bound))
	path, err := b.write("task.smt2", s.String())
	return &job{args: []string{"z3", path}, established: says("unsat")}, err
}

func smtNumber(x exact.Rat) string {
	if x.Sign() < 0 {
		return "(- " + smtNumber(x.Neg()) + ")"
	}
	p, q := x.Fraction()
	return fmt.Sprintf("(/ %v %v)", p, q)
}

func says(answer string) func(string) bool {
	return func(output string) bool { return strings.TrimSpace(output) == answer }
}

// sollya checks the bound on each exact linear piece. It takes one input, and the
// time to list the pieces, here with relucert's own code, counts as its own.
func sollya(b *bench, t task, bound exact.Rat) (*job, error) {
	const mostPieces = 1 << 20
	if t.net.Inputs() > 1 {
		return nil, nil
	}
	start := time.Now()
	side := t.box.Side(0)
	pieces, err := t.net.PiecesOn(side, mostPieces)
	if errors.Is(err, relu.ErrTooManyPieces) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	listing := time.Since(start)
	for k := 0; k < 4 && listing < 100*time.Millisecond; k++ { // as for a quick job, the fastest run counts
		start = time.Now()
		_, _ = t.net.PiecesOn(side, mostPieces)
		listing = min(listing, time.Since(start))
	}

	var s strings.Builder
	fmt.Fprintf(&s, "verbosity = 0!;\nf = %v;\nholds = true;\n", t.target)
	ends := append(append([]exact.Rat{side.Lo}, pieces.Breaks...), side.Hi)
	for k, lines := range pieces.Lines {
		fmt.Fprintf(&s, "if holds then holds = checkinfnorm(f - ((%v)*x + (%v)), [%v;%v], %v);\n",
			lines[0].Slope, lines[0].Intercept, ends[k], ends[k+1], bound)
	}
	s.WriteString("holds;\nquit;\n")
	path, err := b.write("task.sollya", s.String())
	return &job{args: []string{"sollya", "--warnonstderr", path}, established: says("true"), preparation: listing}, err
}

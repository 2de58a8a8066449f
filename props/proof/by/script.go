package by

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props/proof"
	"github.com/relucert/relucert/props/proof/internal/search"
)

// A Script is a proof in the making. Each step is proved from the facts that it
// is given, from the definitions, and from the simplest properties of powers,
// reciprocals and exp, such as their signs. A step that fails ends the script.
type Script struct {
	goal    proof.Goal
	scope   proof.Scope
	library library
	printer printer
	proof   proof.Proof
	facts   int // how many have a number
}

// A Fact is a proved statement, for all values of its names.
type Fact struct {
	script  *Script
	theorem proof.Theorem
	label   string
}

func newScript(g proof.Goal) *Script {
	t := g.Scope.Theory
	return &Script{goal: g, scope: g.Scope, library: newLibrary(t), printer: printer{t, map[int]string{}}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *Script) define(name string, term proof.Term) {
	if _, taken := s.scope.Lookup(name); taken {
		panic(fmt.Errorf("the name %s is taken", name))
	}
	s.scope = s.scope.With(name, term)
}

func (s *Script) lookup(name string) proof.Term {
	term, ok := s.scope.Lookup(name)
	if !ok {
		panic(fmt.Errorf("the name %q means nothing here", name))
	}
	return term
}

// State names the coordinates of the family's state after n steps, as in "F, H".
func (s *Script) State(list string) {
	state := names(list)
	if len(state) != len(s.goal.State) {
		panic(fmt.Errorf("the state has %d coordinates, but %q names %d", len(s.goal.State), list, len(state)))
	}
	for i, name := range state {
		s.define(name, s.goal.State[i])
		atom, _ := proof.AsAtom(s.goal.State[i])
		s.printer.names[atom] = name
	}
	s.say(fmt.Sprintf("Let (%s) be the state of the network after %s steps.", strings.Join(state, ", "), s.goal.Index))
}

// Let adds abbreviations, such as "u = (x+y)/2".
func (s *Script) Let(definitions ...string) {
	for _, text := range definitions {
		name, term := s.assignment(text)
		s.define(name, term)
		s.say("Let " + pretty(text) + ".")
	}
}

// Reals adds names that range over the real numbers, as in "a, b".
func (s *Script) Reals(list string) { s.declare(list, proof.Real, "real numbers") }

// Integers adds names that range over the integers.
func (s *Script) Integers(list string) { s.declare(list, proof.Integer, "integers") }

func (s *Script) declare(list string, sort proof.Sort, set string) {
	for _, name := range names(list) {
		s.define(name, s.scope.Variable(name, sort))
	}
	s.say(fmt.Sprintf("Let %s range over the %s.", strings.Join(names(list), ", "), set))
}

func (s *Script) term(text string) proof.Term {
	term, _ := s.scope.Term(must(expr.ParseFormula(text)))
	return term
}

func (s *Script) assignment(text string) (string, proof.Term) {
	name, value, ok := strings.Cut(text, "=")
	if !ok {
		panic(fmt.Errorf("%q must read like u = x+y", text))
	}
	return strings.TrimSpace(name), s.term(value)
}

// statement reads "A and B", or "if A and B then C and D". Where a formula is
// undefined it stands for some unknown number.
func (s *Script) statement(text string) proof.Formula {
	if rest, ok := strings.CutPrefix(text, "if "); ok {
		hypothesis, conclusion, found := strings.Cut(rest, " then ")
		if !found {
			panic(fmt.Errorf("%q has an if without a then", text))
		}
		return proof.Implies(s.statement(hypothesis), s.statement(conclusion))
	}
	var parts []proof.Formula
	for part := range strings.SplitSeq(text, " and ") {
		relation, err := expr.ParseRelation(part)
		if err != nil {
			panic(fmt.Errorf("%q: %w", part, err))
		}
		holds, _ := s.scope.Relation(relation)
		parts = append(parts, holds.Parts()...)
	}
	return proof.And(parts...)
}

// Lemma proves a statement without the claim's hypotheses.
func (s *Script) Lemma(statement string, using ...Fact) Fact {
	return s.show(statement, s.statement(statement), using)
}

// Have proves a statement under the claim's hypotheses.
func (s *Script) Have(statement string, using ...Fact) Fact {
	return s.show(statement, proof.Implies(proof.And(s.goal.Given, s.goal.Domain), s.statement(statement)), using)
}

func (s *Script) show(text string, goal proof.Formula, using []Fact) Fact {
	label := s.number()
	return Fact{s, s.derive(label+" "+pretty(text), goal, nil, using), label}
}

func (s *Script) number() string {
	s.facts++
	return fmt.Sprintf("(%d)", s.facts)
}

// Induct proves a statement by induction on an integer name, from the given
// value on, without the claim's hypotheses.
func (s *Script) Induct(name string, from int, statement string, using ...Fact) Fact {
	label := s.number()
	s.say(fmt.Sprintf("%s For %s ≥ %d, by induction: %s", label, name, from, pretty(statement)))
	return Fact{s, s.induct(name, from, s.statement(statement), nil, using), label}
}

// Invariant is [Script.Induct] for several statements together, under the
// claim's hypotheses apart from the range of the name.
func (s *Script) Invariant(name string, from int, statements []string, using ...Fact) Fact {
	n, _ := proof.AsAtom(s.lookup(name))
	hypotheses := slices.DeleteFunc(slices.Concat(s.goal.Given.Parts(), s.goal.Domain.Parts()), func(f proof.Formula) bool {
		return slices.ContainsFunc(f.Terms(), func(term proof.Term) bool { return slices.Contains(term.Vars(), n) })
	})
	var formulas []proof.Formula
	var lines []string
	for _, text := range statements {
		formulas, lines = append(formulas, s.statement(text)), append(lines, pretty(text))
	}
	label := s.number()
	s.say(fmt.Sprintf("%s Invariant, for %s ≥ %d:", label, name, from), lines...)
	return Fact{s, s.induct(name, from, proof.Implies(proof.And(hypotheses...), proof.And(formulas...)), lines, using), label}
}

func (s *Script) induct(name string, from int, claim proof.Formula, lines []string, using []Fact) proof.Theorem {
	n := s.lookup(name)
	base, step := s.scope.InductionGoals(claim, n, from)
	return must(s.scope.Induct(claim, n, from,
		s.derive(fmt.Sprintf("Base, %s = %d", name, from), base, lines, using),
		s.derive(fmt.Sprintf("Step, from %s to %[1]s + 1", name), step, lines, using),
	))
}

// Either returns the fact that a statement holds or fails, on which a step may
// then split.
func (s *Script) Either(statement string) Fact {
	f := s.statement(statement)
	return Fact{s, s.library.derive(proof.Or(f, proof.Not(f))), ""}
}

// ExpOfSum returns the assumed fact exp(a + b) = exp(a)·exp(b).
func (s *Script) ExpOfSum(a, b string) Fact {
	return Fact{s, s.scope.ExpOfSum(s.term(a), s.term(b)), string(proof.FactExpOfSum)}
}

// At returns the fact with values for some of its names, such as "k = n+1".
func (f Fact) At(assignments ...string) Fact {
	var variables, values []proof.Term
	for _, text := range assignments {
		name, value := f.script.assignment(text)
		variables, values = append(variables, f.script.lookup(name)), append(values, value)
	}
	f.theorem = must(f.script.scope.Instantiate(f.theorem, variables, values))
	f.label += " at " + pretty(strings.Join(assignments, ", "))
	return f
}

// Conclude proves the claim.
func (s *Script) Conclude(using ...Fact) {
	statements := s.goal.Statements()
	s.proof.Theorems = []proof.Theorem{s.derive("Conclusion", statements[0], nil, using)}
	if len(statements) > 1 {
		atWorst := slices.Clone(using)
		for i, f := range using {
			atWorst[i].theorem = must(s.scope.Instantiate(f.theorem, s.goal.Inputs, s.goal.Worst))
		}
		s.proof.Theorems = append(s.proof.Theorems, s.derive("The bound is attained at the stated point", statements[1], nil, atWorst))
	}
}

func (s *Script) say(title string, lines ...string) {
	s.proof.Steps = append(s.proof.Steps, proof.Step{Title: title, Lines: lines})
}

// derive proves one step and writes it down. The parts, if any, are those of its
// conclusion in words.
func (s *Script) derive(title string, goal proof.Formula, parts []string, using []Fact) proof.Theorem {
	premises := make([]proof.Theorem, len(using))
	for i, f := range using {
		premises[i] = f.theorem
	}
	theorem, cases, err := search.Prove(s.scope.Theory, goal, s.library.extend(goal, premises))
	if stuck, ok := errors.AsType[*search.Stuck](err); ok {
		err = errors.New(s.printer.stuck(stuck, parts))
	}
	if err != nil {
		panic(fmt.Errorf("%s: %w", title, err))
	}
	var labels []string
	for _, f := range using {
		if f.label != "" && slices.Contains(theorem.Premises(), f.theorem) && !slices.Contains(labels, f.label) {
			labels = append(labels, f.label)
		}
	}
	if len(labels) > 0 {
		title += ", by " + strings.Join(labels, "; ")
	}
	s.proof.Steps = append(s.proof.Steps, proof.Step{Theorem: theorem, Title: title + ".", Lines: s.printer.cases(goal, cases, parts)})
	return theorem
}

package by

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props/proof"
	"github.com/relucert/relucert/props/proof/internal/search"
)

// shownCases is how many cases of one statement are written out.
const shownCases = 4

// A printer writes terms, formulas and case analyses for readers.
type printer struct {
	proof.Theory
	names map[int]string // of the atoms that the author has named
}

func pretty(text string) string {
	return strings.NewReplacer("<=", "≤", ">=", "≥", "!=", "≠", "*", "·", "-", "−", "relu", "ρ", "delta", "δ", "epsilon", "ε").Replace(text)
}

func (p printer) term(term proof.Term) string { return pretty(term.Format(p.atom)) }

// operand writes a term so that it can stand in a product or a power.
func (p printer) operand(term proof.Term) string {
	text := p.term(term)
	if _, isAtom := proof.AsAtom(term); !isAtom && strings.ContainsAny(text, " /−·") {
		return "(" + text + ")"
	}
	return text
}

func (p printer) atom(i int) string {
	if name, ok := p.names[i]; ok {
		return name
	}
	atom := p.Atom(i)
	switch atom.Function {
	case proof.None:
		return atom.Name
	case proof.Inverse:
		return "(1/" + p.operand(atom.Args[0]) + ")"
	case proof.Floor:
		return "⌊" + p.term(atom.Args[0]) + "⌋"
	case proof.Factorial:
		return p.operand(atom.Args[0]) + "!"
	case proof.Power:
		if b, isNumber := atom.Args[1].Constant(); isNumber && !b.IsInt() && b.Inv().IsInt() {
			return "(" + b.Inv().String() + "^−" + p.operand(atom.Args[0]) + ")"
		}
		return "(" + p.operand(atom.Args[1]) + "^" + p.operand(atom.Args[0]) + ")"
	}
	name := atom.Name
	for named, alias := range p.names {
		if p.Atom(named).Function == atom.Function {
			name = alias
		}
	}
	if atom.Function > proof.Factorial { // a sequence, whose other arguments go without saying
		return name + "[" + p.term(atom.Args[0]) + "]"
	}
	return name + "(" + p.term(atom.Args[0]) + ")"
}

func (p printer) formula(f proof.Formula) string {
	if f.Kind() == proof.Conjunction || f.Kind() == proof.Disjunction {
		parts := f.Parts()
		if len(parts) == 1 {
			return p.formula(parts[0])
		}
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = p.formula(part)
		}
		return "(" + strings.Join(texts, map[proof.Kind]string{proof.Conjunction: " and ", proof.Disjunction: " or "}[f.Kind()]) + ")"
	}
	var plus, minus proof.Term
	for m, c := range f.Term().Terms() {
		if c.Sign() > 0 {
			plus = plus.Add(exact.Term(c, m))
		} else {
			minus = minus.Sub(exact.Term(c, m))
		}
	}
	if plus.Degree() == 0 || minus.Degree() == 1 && plus.Degree() > 1 || p.isScale(plus) && minus.Degree() > 0 {
		return p.term(minus) + map[proof.Kind]string{proof.NonNegative: " ≤ ", proof.Positive: " < ", proof.Zero: " = ", proof.NonZero: " ≠ "}[f.Kind()] + p.term(plus)
	}
	return p.term(plus) + signs(f.Kind()) + p.term(minus)
}

// isScale reports whether a term is made of powers alone, and so reads best on
// the right.
func (p printer) isScale(term proof.Term) bool {
	return !slices.ContainsFunc(term.Vars(), func(i int) bool { return p.Atom(i).Function != proof.Power })
}

func signs(kind proof.Kind) string {
	return map[proof.Kind]string{proof.NonNegative: " ≥ ", proof.Positive: " > ", proof.Zero: " = ", proof.NonZero: " ≠ "}[kind]
}

// conditions names a case. Of several sides in a row that were not the first,
// the last is enough, since cases are read in order.
func (p printer) conditions(c search.Case) string {
	var texts []string
	for i, condition := range c.Conditions {
		if !condition.Otherwise || i+1 == len(c.Conditions) || !c.Conditions[i+1].Otherwise {
			texts = append(texts, p.formula(condition.Formula))
		}
	}
	return strings.Join(texts, " and ")
}

func (p printer) stuck(s *search.Stuck, parts []string) string {
	text := "cannot show"
	if s.Part < len(parts) {
		text += " " + parts[s.Part]
	} else {
		text += " this"
	}
	if len(s.Conditions) > 0 {
		text += " in the case " + p.conditions(s.Case)
	}
	return text + "; what is left is " + p.term(s.Leftover.Term()) + signs(s.Leftover.Kind()) + "0"
}

// cases writes a case analysis: for each part of the conclusion its cases, what
// the state is in each, and the products that are not negative there.
func (p printer) cases(goal proof.Formula, cases []search.Case, parts []string) []string {
	var lines []string
	for i := range max(1, len(parts)) {
		own := slices.DeleteFunc(slices.Clone(cases), func(c search.Case) bool { return len(parts) > 0 && c.Part != i })
		var state []int
		if len(parts) > 0 {
			state = p.nextState(goal, i)
		}
		analysis := p.analysis(own, state)
		switch {
		case len(parts) == 0:
			return analysis
		case len(analysis) == 1:
			lines = append(lines, parts[i]+": "+analysis[0])
		case len(analysis) > 1:
			lines = append(lines, parts[i]+":")
			for _, line := range analysis {
				lines = append(lines, "  "+line)
			}
		}
	}
	return lines
}

// nextState returns the atoms of the state in a part of the goal's conclusion.
func (p printer) nextState(goal proof.Formula, part int) []int {
	for goal.Kind() == proof.Disjunction {
		goal = goal.Parts()[1]
	}
	return slices.DeleteFunc(p.Atoms(goal.Parts()[part].Terms()...), func(i int) bool {
		return p.Atom(i).Function <= proof.Factorial || !search.Unfolds(p.Atom(i))
	})
}

func (p printer) analysis(cases []search.Case, state []int) []string {
	var labels []string
	reasons := map[string][]string{}
	for _, c := range cases {
		label := p.conditions(c)
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
			for _, i := range state {
				if value := c.Simplify(exact.Var(i)); !value.Equal(exact.Var(i)) {
					reasons[label] = append(reasons[label], p.atom(i)+" = "+p.term(value))
				}
			}
		}
		for _, product := range c.Products {
			if reason := p.product(product) + " ≥ 0"; !slices.Contains(reasons[label], reason) {
				reasons[label] = append(reasons[label], reason)
			}
		}
	}
	var lines []string
	for _, label := range labels {
		switch reason := strings.Join(reasons[label], ", "); {
		case label != "" && reason != "":
			lines = append(lines, "if "+label+": "+reason)
		case label != "":
			lines = append(lines, "if "+label+": by linear arithmetic")
		case reason != "":
			lines = append(lines, "as "+reason)
		}
	}
	if len(lines) > shownCases {
		lines = append(lines[:shownCases-1], fmt.Sprintf("and so on, in %d cases", len(lines)))
	}
	return lines
}

func (p printer) product(product proof.Product) string {
	var factors []string
	for _, f := range product.Known {
		factors = append(factors, p.operand(f.Term()))
	}
	if product.Square.Degree() > 0 {
		factors = append(factors, p.operand(product.Square)+"²")
	}
	return strings.Join(factors, "·")
}

package proof

import (
	"errors"
	"slices"
)

// A Theorem is a formula that the rules of one theory have established. Only
// this package makes one. The zero value proves nothing, and every rule rejects
// it.
type Theorem struct{ made *derivation }

type derivation struct {
	theory    Theory
	statement Formula
	rule      Rule
	premises  []Theorem
}

// A Rule is the way in which a theorem was made.
type Rule string

// The rules. The last three are the assumed facts.
const (
	ByCases         Rule = "cases"
	ByInstantiation Rule = "instantiation"
	ByCongruence    Rule = "congruence"
	ByInduction     Rule = "induction"
	ByDefinition    Rule = "definition"

	FactExpOfSum        Rule = "exp(a + b) = exp(a)·exp(b)"
	FactExpAboveTangent Rule = "exp(x) ≥ 1 + x"
	FactExpOfLog        Rule = "exp(log(x)) = x for x > 0"
)

func (t Theory) theorem(statement Formula, rule Rule, premises ...Theorem) Theorem {
	return Theorem{&derivation{t, statement, rule, slices.Clone(premises)}}
}

var errForeign = errors.New("a premise is not a theorem of this theory")

func (t Theory) owns(theorems ...Theorem) bool {
	return !slices.ContainsFunc(theorems, func(th Theorem) bool { return th.made == nil || th.made.theory != t })
}

// Proves reports whether th is a theorem of t with this very statement.
func (t Theory) Proves(th Theorem, statement Formula) bool {
	return t.owns(th) && th.made.statement.Same(statement)
}

func (th Theorem) derivation() derivation {
	if th.made == nil {
		return derivation{}
	}
	return *th.made
}

// Statement returns what th says.
func (th Theorem) Statement() Formula { return th.derivation().statement }

// Rule returns the last rule in the derivation of th.
func (th Theorem) Rule() Rule { return th.derivation().rule }

// Premises returns the theorems to which that rule was applied.
func (th Theorem) Premises() []Theorem { return slices.Clone(th.derivation().premises) }

// Instantiate returns th with values in the place of variables. An integer
// variable takes only an integer term.
func (t Theory) Instantiate(th Theorem, variables, values []Term) (Theorem, error) {
	if !t.owns(th) {
		return Theorem{}, errForeign
	}
	if len(variables) != len(values) {
		return Theorem{}, errors.New("each variable needs one value")
	}
	for k, variable := range variables {
		switch i, ok := t.asVariable(variable); {
		case !ok:
			return Theorem{}, errors.New("only a variable can be given a value")
		case t.atoms[i].Sort == Integer && !t.IsInteger(values[k]):
			return Theorem{}, errors.New("the value of " + t.atoms[i].Name + " must be an integer")
		}
	}
	return t.theorem(th.Statement().Map(t.Substitution(variables, values)), ByInstantiation, th), nil
}

// Congruence returns: if a and b are equal term by term, then f(a) = f(b).
func (t Theory) Congruence(f Function, a, b []Term) Theorem {
	conclusion := Equal(t.Apply(f, a...), t.Apply(f, b...))
	equal := make([]Formula, len(a))
	for k := range a {
		equal[k] = Equal(a[k], b[k])
	}
	return t.theorem(Implies(And(equal...), conclusion), ByCongruence)
}

// InductionGoals returns what [Theory.Induct] needs: P(from), and that n ≥ from
// and P(n) give P(n + 1), where P(n) is the claim.
func (t Theory) InductionGoals(claim Formula, n Term, from int) (base, step Formula) {
	at := func(value Term) Formula { return claim.Map(t.Substitution([]Term{n}, []Term{value})) }
	return at(number(from)), Implies(And(AtMost(number(from), n), claim), at(n.Add(number(1))))
}

// Induct returns: if n ≥ from then the claim holds, for an integer variable n.
func (t Theory) Induct(claim Formula, n Term, from int, base, step Theorem) (Theorem, error) {
	if _, ok := t.asVariable(n); !ok || !t.IsInteger(n) {
		return Theorem{}, errors.New("induction needs an integer variable")
	}
	if wantBase, wantStep := t.InductionGoals(claim, n, from); !t.Proves(base, wantBase) || !t.Proves(step, wantStep) {
		return Theorem{}, errors.New("the premises are not the base and the step of this induction")
	}
	return t.theorem(Implies(AtMost(number(from), n), claim), ByInduction, base, step), nil
}

// ExpOfSum returns the assumed fact exp(a + b) = exp(a)·exp(b).
func (t Theory) ExpOfSum(a, b Term) Theorem {
	return t.theorem(Equal(t.Apply(Exp, a.Add(b)), t.Apply(Exp, a).Mul(t.Apply(Exp, b))), FactExpOfSum)
}

// ExpAboveTangent returns the assumed fact exp(x) ≥ 1 + x.
func (t Theory) ExpAboveTangent(x Term) Theorem {
	return t.theorem(AtMost(x.Add(number(1)), t.Apply(Exp, x)), FactExpAboveTangent)
}

// ExpOfLog returns the assumed fact that exp(log x) = x if x > 0.
func (t Theory) ExpOfLog(x Term) Theorem {
	return t.theorem(Implies(Less(Term{}, x), Equal(t.Apply(Exp, t.Apply(Log, x)), x)), FactExpOfLog)
}

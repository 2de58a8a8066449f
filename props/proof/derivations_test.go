package proof_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props/proof"
	"github.com/relucert/relucert/props/proof/internal/search"
)

// A workbench applies rules at random, rightly or not.
type workbench struct {
	model
	t        *rapid.T
	n, x     proof.Term
	sum      func(k proof.Term) []proof.Term
	theorems []proof.Theorem
}

func newWorkbench(t *rapid.T) *workbench {
	theory := proof.NewTheory()
	w := &workbench{model: newModel(theory), t: t, n: theory.Variable("n", proof.Integer), x: theory.Variable("x", proof.Real)}
	w.sum = theory.Recursion([]string{"s"}, []proof.Term{w.x}, func(k proof.Term, before []proof.Term) []proof.Term {
		return []proof.Term{before[0].Add(k)}
	})
	w.functions[w.function(w.sum(w.n)[0])] = func(args []exact.Rat) exact.Rat {
		if k := args[0]; k.IsInt() && k.Sign() >= 0 {
			return args[1].Add(k.Mul(k.Add(exact.Int(1))).Shift(-1))
		}
		return w.junk
	}
	return w
}

func (w *workbench) function(term proof.Term) proof.Function {
	return w.Atom(term.Vars()[0]).Function
}

func pick[T any](w *workbench, choices ...T) T {
	return choices[rapid.IntRange(0, len(choices)-1).Draw(w.t, "choice")]
}

func (w *workbench) simple() proof.Term {
	return pick(w, w.n, w.x, w.n.Neg(), w.x.Neg(), proof.Term{}, w.n.Scale(exact.Frac(1, 2))).Add(number(pick(w, 0, 1, -1)))
}

func (w *workbench) application() proof.Term {
	switch f := pick(w, proof.Relu, proof.Floor, proof.Inverse, proof.Power, proof.Factorial, proof.None); f {
	case proof.None:
		return w.sum(w.simple())[0]
	case proof.Power:
		return w.Apply(f, w.simple(), w.simple())
	default:
		return w.Apply(f, w.simple())
	}
}

func (w *workbench) anyTerm() proof.Term {
	return pick(w, w.simple, w.simple, w.application, func() proof.Term { return w.simple().Mul(w.simple()) })()
}

func (w *workbench) comparison() proof.Formula {
	f := pick(w, proof.AtMost, proof.Less, proof.Equal)(w.anyTerm(), w.simple())
	return pick(w, f, proof.Not(f))
}

func (w *workbench) formula() proof.Formula {
	a, b := w.comparison(), w.comparison()
	return pick(w, proof.Or(a, b), a, proof.Implies(proof.And(a, w.comparison()), b))
}

// premises returns earlier theorems, and the definitions of the goal's atoms.
func (w *workbench) premises(goal proof.Formula) []proof.Theorem {
	premises := slices.Clone(w.theorems[max(0, len(w.theorems)-2):])
	for _, i := range w.Atoms(goal.Terms()...) {
		if atom := w.Atom(i); atom.Function > proof.Relu {
			premises = append(premises, w.Definition(atom.Function, atom.Args...))
		}
	}
	return premises
}

// forge carries a refutation over to a changed goal: wherever it cites one
// comparison, it cites a weaker or a shifted one.
func (w *workbench) forge(goal proof.Formula, found search.Found) (proof.Theorem, error) {
	victim, shift := pick(w, goal.Terms()...), number(pick(w, 0, 0, 1, -1))
	compare := pick(w, proof.AtMost, proof.Less)
	var change func(f proof.Formula) proof.Formula
	change = func(f proof.Formula) proof.Formula {
		parts := f.Parts()
		for i, part := range parts {
			parts[i] = change(part)
		}
		switch {
		case f.Kind() == proof.Conjunction:
			return proof.And(parts...)
		case f.Kind() == proof.Disjunction:
			return proof.Or(parts...)
		case f.Term().Equal(victim) || f.Term().Equal(victim.Neg()):
			return compare(shift, f.Term())
		}
		return f
	}
	var carry func(r proof.Refutation) proof.Refutation
	carry = func(r proof.Refutation) proof.Refutation {
		forged := proof.Refutation{Split: change(r.Split)}
		for _, c := range r.Cases {
			forged.Cases = append(forged.Cases, carry(c))
		}
		for _, p := range r.Sum {
			p.Known = change(proof.And(p.Known...)).Parts()
			forged.Sum = append(forged.Sum, p)
		}
		if !shift.IsZero() {
			forged.Sum = append(forged.Sum, times(shift))
		}
		return forged
	}
	return w.Derive(proof.Not(change(proof.Not(goal))), found.Premises, carry(found.Refutation))
}

// guess denies two opposite bounds on a term, with a sum that is nearly right.
func (w *workbench) guess() (proof.Theorem, error) {
	term, gap := w.simple(), number(pick(w, 0, 1, -1))
	bound := func(a, b proof.Term) proof.Formula { return pick(w, proof.AtMost, proof.Less, proof.Equal)(a, b) }
	below, above := bound(gap, term), bound(term, proof.Term{})
	sum := []proof.Product{times(number(1), below), times(number(pick(w, 1, 1, -1)), pick(w, above, above, below, bound(term, gap)))}
	if pick(w, true, false) {
		sum = append(sum, times(gap))
	}
	return w.Derive(proof.Not(proof.And(below, above)), nil, proof.Refutation{Sum: sum})
}

func (w *workbench) apply(rule string) (proof.Theorem, error) {
	switch goal := w.formula(); rule {
	case "definition":
		atom := w.Atom(w.application().Vars()[0])
		return w.Definition(atom.Function, atom.Args...), nil
	case "congruence":
		return w.Congruence(pick(w, proof.Relu, proof.Inverse, proof.Factorial), []proof.Term{w.simple()}, []proof.Term{w.simple()}), nil
	case "instantiation":
		return w.Instantiate(pick(w, append(w.theorems, proof.Theorem{})...), []proof.Term{pick(w, w.n, w.x)}, []proof.Term{w.simple()})
	case "induction":
		variable, from := pick(w, w.n, w.n, w.x), pick(w, 0, 1, -1)
		baseGoal, stepGoal := w.InductionGoals(goal, variable, from)
		base, _ := derive(w.Theory, baseGoal, w.premises(baseGoal)...)
		step, _ := derive(w.Theory, stepGoal, w.premises(stepGoal)...)
		return w.Induct(goal, variable, pick(w, from, from, 0), base, step)
	case "guess":
		return w.guess()
	case "forgery":
		found, err := search.Find(w.Theory, goal, w.premises(goal))
		if err != nil {
			return proof.Theorem{}, err
		}
		return w.forge(goal, found)
	default:
		return derive(w.Theory, goal, w.premises(goal)...)
	}
}

func TestRandomDerivationsYieldOnlyTrueFormulas(t *testing.T) {
	rules := []string{"cases", "forgery", "guess", "guess", "induction", "instantiation", "definition", "congruence"}
	made := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newWorkbench(t)
		for _, rule := range slices.Repeat(rules, 3) {
			theorem, err := w.apply(rule)
			if err != nil {
				continue
			}
			made[rule]++
			w.theorems = append(w.theorems, theorem)
			for n := -2; n <= 2; n++ {
				for x := -3; x <= 3; x++ {
					w.set(w.n, exact.Int(n))
					w.set(w.x, exact.Frac(x, 2))
					require.True(t, w.holds(theorem.Statement()), "a theorem by %s is false at n = %d, x = %d/2", rule, n, x)
				}
			}
		}
	})
	for _, rule := range rules {
		assert.Greater(t, made[rule], 20, "too few theorems by %s", rule)
	}
}

func TestThroughoutSaysNoMoreThanItsMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorkbench(t)
		all := w.function(w.Throughout(w.n, func(k proof.Term) proof.Formula { return proof.Less(k, w.x) }).Term())
		w.functions[all] = func(args []exact.Rat) exact.Rat {
			if last := args[0].Floor(); last.Sign() > 0 && last.Cmp(args[1]) >= 0 {
				return exact.Int(-1)
			}
			return exact.Rat{}
		}
		w.set(w.n, exact.Int(pick(w, 0, 1, 2, 3, -1)))
		w.set(w.x, halves(3).Draw(t, "x"))
		require.True(t, w.holds(w.Definition(all, w.simple(), w.simple()).Statement()))
	})
}

package by

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props/proof"
	"github.com/relucert/relucert/props/proof/internal/search"
)

// A library supplies what every step may use without being told. Its lemmas are
// statements in a real a and an integer k, proved when they are first needed.
type library struct {
	*Script
	a, k   proof.Term
	proved map[string]proof.Theorem
}

func newLibrary(t proof.Theory) library {
	a, k := t.Variable("a", proof.Real), t.Variable("k", proof.Integer)
	scope := proof.Scope{Theory: t}.With("a", a).With("k", k)
	return library{&Script{scope: scope}, a, k, map[string]proof.Theorem{}}
}

// derive proves a goal from the premises and the definitions alone.
func (l library) derive(goal proof.Formula, premises ...proof.Theorem) proof.Theorem {
	found := must(search.Find(l.scope.Theory, goal, l.saturate(goal, premises, l.definition)))
	return must(l.scope.Derive(goal, found.Premises, found.Refutation))
}

func (l library) instance(statement string, a, k proof.Term, prove func(claim proof.Formula) proof.Theorem) proof.Theorem {
	if _, ok := l.proved[statement]; !ok {
		l.proved[statement] = prove(l.statement(statement))
	}
	return must(l.scope.Instantiate(l.proved[statement], []proof.Term{l.a, l.k}, []proof.Term{a, k}))
}

func (l library) lemma(statement string, a proof.Term, premises ...proof.Theorem) proof.Theorem {
	return l.instance(statement, a, l.k, func(claim proof.Formula) proof.Theorem { return l.derive(claim, premises...) })
}

func (l library) induction(from int, statement string, a, k proof.Term) proof.Theorem {
	return l.instance(statement, a, k, func(claim proof.Formula) proof.Theorem {
		base, step := l.scope.InductionGoals(claim, l.k, from)
		return must(l.scope.Induct(claim, l.k, from, l.derive(base), l.derive(step)))
	})
}

// extend adds to the premises what is known of the atoms in them and in the goal.
func (l library) extend(goal proof.Formula, premises []proof.Theorem) []proof.Theorem {
	var earlier []proof.Atom
	return l.saturate(goal, premises, func(atom proof.Atom) []proof.Theorem {
		known := slices.Concat(l.definition(atom), l.properties(atom))
		for _, other := range earlier {
			if other.Function == atom.Function {
				known = append(known, l.relations(atom, other)...)
			}
		}
		earlier = append(earlier, atom)
		return known
	})
}

func (l library) saturate(goal proof.Formula, premises []proof.Theorem, about func(proof.Atom) []proof.Theorem) []proof.Theorem {
	var added []proof.Theorem
	seen := map[int]bool{}
	queue := []proof.Formula{goal}
	for _, premise := range premises {
		queue = append(queue, premise.Statement())
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, i := range l.scope.Atoms(queue[0].Terms()...) {
			if atom := l.scope.Atom(i); !seen[i] && atom.Function != proof.None {
				seen[i] = true
				for _, theorem := range about(atom) {
					added, queue = append(added, theorem), append(queue, theorem.Statement())
				}
			}
		}
	}
	return slices.Concat(premises, added)
}

func (l library) definition(atom proof.Atom) []proof.Theorem {
	if atom.Function == proof.Floor || atom.Function == proof.Inverse || search.Unfolds(atom) {
		return []proof.Theorem{l.scope.Definition(atom.Function, atom.Args...)}
	}
	return nil
}

// properties returns the sign of an atom, and its simplest bounds.
func (l library) properties(atom proof.Atom) []proof.Theorem {
	t, zero := l.scope, proof.Term{}
	if len(atom.Args) == 0 || search.Unfolds(atom) {
		return nil
	}
	switch x := atom.Args[0]; {
	case atom.Function == proof.Inverse:
		return []proof.Theorem{l.lemma("if a > 0 then 1/a > 0", x)}
	case atom.Function == proof.Log:
		// a = exp(log a) and exp(−log a) ≥ 1 − log a multiply to exp(0), which is 1.
		log := t.Apply(proof.Log, l.a)
		positive := l.lemma("if a > 1 then log(a) > 0", x,
			t.ExpOfLog(l.a), t.ExpOfSum(log, log.Neg()), t.ExpAboveTangent(log.Neg()), t.ExpOfSum(zero, zero), t.ExpAboveTangent(zero))
		return []proof.Theorem{t.ExpOfLog(x), positive}
	case atom.Function == proof.Exp:
		// exp(a)·exp(−a) = exp(0) ≥ 1, and one of the factors is at least 1.
		positive := l.lemma("exp(a) > 0", x,
			t.ExpOfSum(l.a, l.a.Neg()), t.ExpAboveTangent(zero), t.ExpAboveTangent(l.a), t.ExpAboveTangent(l.a.Neg()))
		return []proof.Theorem{positive, t.ExpAboveTangent(x)}
	case !t.IsInteger(x):
	case atom.Function == proof.Factorial:
		return []proof.Theorem{l.induction(0, "factorial(k) > 0", l.a, x)}
	case atom.Function == proof.Power:
		return l.powerBounds(atom.Args[1], x)
	}
	return nil
}

func (l library) powerBounds(base, k proof.Term) []proof.Theorem {
	b, isNumber := base.Constant()
	switch {
	case !isNumber || b.Sign() <= 0:
		return []proof.Theorem{l.induction(0, "if a >= 0 then a^k >= 0", base, k), l.induction(0, "if a > 0 then a^k > 0", base, k)}
	case b.Equal(exact.Int(1)):
		return []proof.Theorem{l.induction(0, "if a = 1 then a^k = 1", base, k)}
	case b.Cmp(exact.Int(1)) < 0:
		return []proof.Theorem{l.induction(0, "if 0 < a <= 1 then 0 < a^k <= 1", base, k), l.induction(1, "if 0 < a <= 1 then 0 < a^k <= a", base, k)}
	}
	return []proof.Theorem{l.induction(0, "if a >= 1 then a^k >= 1", base, k), l.induction(1, "if a >= 1 then a^k >= a", base, k)}
}

// relations returns what ties two values of one function together.
func (l library) relations(p, q proof.Atom) []proof.Theorem {
	switch p.Function {
	case proof.Relu:
		if p.Args[0].Add(q.Args[0]).IsZero() {
			return []proof.Theorem{l.lemma("relu(a) - relu(-a) = a", p.Args[0])}
		}
		return nil
	case proof.Power:
		a, aIsNumber := p.Args[1].Constant()
		b, bIsNumber := q.Args[1].Constant()
		if k := p.Args[0]; aIsNumber && bIsNumber && k.Equal(q.Args[0]) && l.scope.IsInteger(k) && !search.Unfolds(p) {
			return l.commonBase(a, b, k)
		}
	case proof.Exp, proof.Log, proof.Factorial, proof.Floor:
	default:
		return nil
	}
	for i := range p.Args {
		if gap, isNumber := p.Args[i].Sub(q.Args[i]).Constant(); isNumber && !gap.IsZero() {
			return nil
		}
	}
	return []proof.Theorem{l.scope.Congruence(p.Function, p.Args, q.Args)}
}

// commonBase relates aᵏ and bᵏ, where one base is a small power of the other.
func (l library) commonBase(a, b exact.Rat, k proof.Term) []proof.Theorem {
	const highest = 4
	for j := 1; j <= highest && a.Sign() > 0 && b.Sign() > 0; j++ {
		for _, pair := range [][2]exact.Rat{{a, b}, {b, a}} {
			power := func(base exact.Rat) expr.Expr { return expr.Number(base).Pow(expr.Variable("k")) }
			left, right := power(pair[0]).Pow(expr.Int(j)), power(pair[1])
			switch raised := pair[0].Pow(j); {
			case raised.Equal(pair[1]):
			case raised.Equal(pair[1].Inv()):
				left, right = left.Mul(right), expr.Int(1)
			default:
				continue
			}
			return []proof.Theorem{l.induction(0, expr.Compare(left, expr.Equal, right).String(), l.a, k)}
		}
	}
	return nil
}

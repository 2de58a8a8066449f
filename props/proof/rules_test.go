package proof_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/props/proof"
	"github.com/relucert/relucert/props/proof/internal/search"
)

func derive(t proof.Theory, goal proof.Formula, premises ...proof.Theorem) (proof.Theorem, error) {
	found, err := search.Find(t, goal, premises)
	if err != nil {
		return proof.Theorem{}, err
	}
	return t.Derive(goal, found.Premises, found.Refutation)
}

func mustDerive(t *testing.T, theory proof.Theory, goal proof.Formula) proof.Theorem {
	t.Helper()
	theorem, err := derive(theory, goal)
	require.NoError(t, err)
	return theorem
}

func times(factor proof.Term, known ...proof.Formula) proof.Product {
	return proof.Product{Factor: factor, Square: number(1), Known: known}
}

func TestOnlyTheoremsOfTheTheoryAreAccepted(t *testing.T) {
	theory, truth := proof.NewTheory(), proof.And()
	n := theory.Variable("n", proof.Integer)
	ofNothing := proof.Refutation{Split: proof.Or()}
	own, err := theory.Derive(truth, nil, ofNothing)
	require.NoError(t, err)
	assert.True(t, theory.Proves(own, truth))

	for name, theorem := range map[string]proof.Theorem{"zero": {}, "foreign": mustDerive(t, proof.NewTheory(), truth)} {
		assert.False(t, theory.Proves(theorem, theorem.Statement()), name)
		_, err := theory.Derive(truth, []proof.Theorem{theorem}, ofNothing)
		assert.Error(t, err, name)
		_, err = theory.Instantiate(theorem, nil, nil)
		assert.Error(t, err, name)
		_, step := theory.InductionGoals(truth, n, 0)
		_, err = theory.Induct(truth, n, 0, theorem, mustDerive(t, theory, step))
		assert.Error(t, err, name)
	}
}

func TestForgedRefutationsAreRejected(t *testing.T) {
	theory := proof.NewTheory()
	x, zero, one := theory.Variable("x", proof.Real), proof.Term{}, number(1)
	positive, nonNegative, atLeastOne := proof.Less(zero, x), proof.AtMost(zero, x), proof.AtMost(one, x)
	nonPositive, belowOne := proof.Not(positive), proof.Not(atLeastOne)
	either := proof.Or(positive, proof.Less(zero, zero))
	absurd := proof.Refutation{Sum: []proof.Product{times(one, proof.Less(zero, zero))}}
	sum := func(products ...proof.Product) proof.Refutation { return proof.Refutation{Sum: products} }

	for name, c := range map[string]struct {
		satisfiable proof.Formula
		refutation  proof.Refutation
	}{
		"nothing":                   {positive, proof.Refutation{}},
		"a sum that is not 0":       {positive, sum(times(one, positive))},
		"a negative factor":         {positive, sum(times(one, positive), times(number(-1), positive))},
		"a factor of 0":             {positive, sum(times(zero, positive))},
		"a factor of unknown sign":  {positive, sum(times(one, positive), times(x.Neg()))},
		"no strict inequality":      {proof.And(nonNegative, nonPositive), sum(times(one, nonNegative), times(one, nonPositive))},
		"a square that may be 0":    {proof.Equal(x, zero), sum(proof.Product{Factor: one, Square: x}, times(x.Neg(), proof.Equal(x, zero)))},
		"a square of 0":             {positive, sum(proof.Product{Factor: one})},
		"an unknown formula":        {positive, sum(times(one, positive), times(one, nonPositive))},
		"a disjunction as a factor": {either, sum(times(one, either))},
		"x ≠ 0 as a factor": {
			proof.And(proof.Not(proof.Equal(x, zero)), nonPositive), sum(times(one, proof.Not(proof.Equal(x, zero))), times(one, nonPositive)),
		},
		"a real rounded up":      {proof.And(positive, belowOne), sum(times(one, atLeastOne), times(one, belowOne))},
		"an unknown disjunction": {positive, proof.Refutation{Split: proof.Or()}},
		"a missing case":         {proof.Or(proof.Less(zero, zero), positive), proof.Refutation{Split: proof.Or(proof.Less(zero, zero), positive), Cases: []proof.Refutation{absurd}}},
		"an earlier case known":  {proof.Or(proof.Less(zero, zero), positive), proof.Refutation{Split: proof.Or(proof.Less(zero, zero), positive), Cases: []proof.Refutation{absurd, absurd}}},
		"a later case known":     {either, proof.Refutation{Split: either, Cases: []proof.Refutation{absurd, absurd}}},
	} {
		_, err := theory.Derive(proof.Not(c.satisfiable), nil, c.refutation)
		assert.Error(t, err, name)
	}
}

func TestIntegersStayIntegers(t *testing.T) {
	theory := proof.NewTheory()
	n, x := theory.Variable("n", proof.Integer), theory.Variable("x", proof.Real)
	roundsUp := func(term proof.Term) proof.Formula {
		return proof.Implies(proof.Less(proof.Term{}, term), proof.AtMost(number(1), term))
	}
	theorem := mustDerive(t, theory, roundsUp(n))

	for _, term := range []proof.Term{n.Pow(2), theory.Apply(proof.Floor, x), theory.Apply(proof.Relu, n)} {
		_, err := theory.Instantiate(theorem, []proof.Term{n}, []proof.Term{term})
		assert.NoError(t, err)
	}
	for _, term := range []proof.Term{
		x, n.Scale(exact.Frac(1, 2)), theory.Apply(proof.Relu, x), theory.Apply(proof.Inverse, n), theory.Apply(proof.Power, n, number(2)),
	} {
		_, err := theory.Instantiate(theorem, []proof.Term{n}, []proof.Term{term})
		assert.Error(t, err)
		_, err = derive(theory, roundsUp(term))
		assert.Error(t, err)
	}
	_, err := theory.Instantiate(theorem, []proof.Term{theory.Apply(proof.Floor, x)}, []proof.Term{n})
	assert.Error(t, err, "only variables take values")
}

func TestInductionNeedsAnIntegerAndItsOwnPremises(t *testing.T) {
	theory := proof.NewTheory()
	for _, sort := range []proof.Sort{proof.Integer, proof.Real} {
		n := theory.Variable("n", sort)
		claim := proof.AtMost(n, n.Pow(2)) // false at ½
		baseGoal, stepGoal := theory.InductionGoals(claim, n, 0)
		base, step := mustDerive(t, theory, baseGoal), mustDerive(t, theory, stepGoal)
		_, err := theory.Induct(claim, n, 0, base, step)
		assert.Equal(t, sort == proof.Integer, err == nil)
		for _, premises := range [][2]proof.Theorem{{base, base}, {step, step}} {
			_, err = theory.Induct(claim, n, 0, premises[0], premises[1])
			assert.Error(t, err)
		}
		_, err = theory.Induct(claim, n, -1, base, step)
		assert.Error(t, err)
	}
}

func TestDefinitionsAreSilentOutsideTheirDomains(t *testing.T) {
	theory := proof.NewTheory()
	zero, half := proof.Term{}, exact.Const(exact.Frac(1, 2))
	_, err := derive(theory, proof.Or(),
		theory.Definition(proof.Inverse, zero), theory.ExpOfLog(number(-1)), theory.ExpOfLog(zero),
		theory.ExpAboveTangent(theory.Apply(proof.Log, number(-1))),
		theory.Definition(proof.Factorial, zero), theory.Definition(proof.Factorial, number(-1)), theory.Definition(proof.Factorial, half),
		theory.Definition(proof.Power, zero, zero), theory.Definition(proof.Power, number(-1), zero),
	)
	assert.Error(t, err, "the definitions contradict each other")
}

func TestARecursionCannotMentionItself(t *testing.T) {
	theory := proof.NewTheory()
	assert.Panics(t, func() {
		theory.Recursion([]string{"s"}, []proof.Term{{}}, func(k proof.Term, _ []proof.Term) []proof.Term {
			return []proof.Term{theory.Apply(proof.Factorial+1, k).Add(number(1))}
		})
	})
}

type prover func(proof.Goal) (proof.Proof, error)

func (p prover) Prove(g proof.Goal) (proof.Proof, error) { return p(g) }

func TestAGoalAcceptsOnlyItsOwnStatements(t *testing.T) {
	theory := proof.NewTheory()
	x := theory.Variable("x", proof.Real)
	goal := proof.Goal{Scope: proof.Scope{Theory: theory}, Claim: proof.AtMost(proof.Term{}, x.Pow(2))}
	handsIn := func(theorems ...proof.Theorem) proof.Prover {
		return prover(func(proof.Goal) (proof.Proof, error) { return proof.Proof{Theorems: theorems}, nil })
	}
	theorem := mustDerive(t, theory, goal.Statements()[0])
	_, err := goal.Check(handsIn(theorem))
	require.NoError(t, err)

	other, attained := goal, goal
	other.Claim, attained.AtWorst = proof.AtMost(proof.Term{}, x), proof.Or()
	for _, g := range []proof.Goal{other, attained} {
		_, err = g.Check(handsIn(theorem))
		assert.ErrorIs(t, err, proof.ErrOtherClaim)
	}
	for _, p := range []proof.Prover{handsIn(), handsIn(proof.Theorem{})} {
		_, err = goal.Check(p)
		assert.ErrorIs(t, err, proof.ErrOtherClaim)
	}
}

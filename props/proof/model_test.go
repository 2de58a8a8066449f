package proof_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/internal/testenv"
	"github.com/relucert/relucert/props/proof"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func number(n int) proof.Term { return exact.Const(exact.Int(n)) }

// A model evaluates terms exactly, without the kernel's definitions. Where one of
// them is silent, a function has the value junk, except that bᵏ is always right.
type model struct {
	proof.Theory
	variables map[int]exact.Rat
	functions map[proof.Function]func(args []exact.Rat) exact.Rat
	junk      exact.Rat
}

func (m model) term(term proof.Term) exact.Rat {
	value, _ := term.Substitute(func(i int) proof.Term { return exact.Const(m.atom(i)) }).Constant()
	return value
}

func (m model) atom(i int) exact.Rat {
	atom := m.Atom(i)
	if atom.Function == proof.None {
		return m.variables[i]
	}
	var args []exact.Rat
	for _, arg := range atom.Args {
		args = append(args, m.term(arg))
	}
	k, isInteger := args[0].Int()
	switch x := args[0]; {
	case m.functions[atom.Function] != nil:
		return m.functions[atom.Function](args)
	case atom.Function == proof.Relu:
		return exact.Max(x, exact.Rat{})
	case atom.Function == proof.Floor:
		return x.Floor()
	case atom.Function == proof.Inverse && !x.IsZero():
		return x.Inv()
	case atom.Function == proof.Power && isInteger && (k >= 0 || !args[1].IsZero()):
		return args[1].Pow(k)
	case atom.Function == proof.Factorial && isInteger && k >= 0:
		product := exact.Int(1)
		for ; k > 1; k-- {
			product = product.Mul(exact.Int(k))
		}
		return product
	}
	return m.junk
}

func (m model) holds(f proof.Formula) bool {
	count := 0
	for _, part := range f.Parts() {
		if m.holds(part) {
			count++
		}
	}
	sign := m.term(f.Term()).Sign()
	return map[proof.Kind]bool{
		proof.Conjunction: count == len(f.Parts()), proof.Disjunction: count > 0,
		proof.NonNegative: sign >= 0, proof.Positive: sign > 0, proof.Zero: sign == 0, proof.NonZero: sign != 0,
	}[f.Kind()]
}

func (m model) set(variable proof.Term, value exact.Rat) {
	i, _ := proof.AsAtom(variable)
	m.variables[i] = value
}

func newModel(t proof.Theory) model {
	return model{t, map[int]exact.Rat{}, map[proof.Function]func([]exact.Rat) exact.Rat{}, exact.Frac(-7, 3)}
}

func halves(limit int) *rapid.Generator[exact.Rat] {
	return rapid.Map(rapid.IntRange(-2*limit, 2*limit), func(k int) exact.Rat { return exact.Frac(k, 2) })
}

package lemmas

import (
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
)

// oneUnit is the step of the slope bound: if each of the W inputs of a unit moves
// by at most D, then the unit moves by at most WBD, before ρ and after it.
func oneUnit() props.Statement {
	return props.Recurrence{
		Params: props.Params{props.Real("B >= 0", ""), props.Real("D >= 0", ""), props.Real("b", ""), props.Integer("W >= 0", "").DrawnUpTo(8)},
		Count:  "W",
		Terms:  props.Params{props.Real("-B <= a <= B", ""), props.Real("u", ""), props.Real("u - D <= v <= u + D", "")},
		Sequences: []props.Sequence{
			{Name: "s", First: "b", Next: "s + a*u"}, {Name: "t", First: "b", Next: "t + a*v"},
		},
	}.Satisfies("abs(relu(s) - relu(t)) <= abs(s - t) <= W*B*D")
}

func oneUnitProof(s *by.Script) {
	s.Conclude(s.Invariant("W", 0, []string{"-W*B*D <= s - t <= W*B*D"}))
}

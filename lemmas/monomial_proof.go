package lemmas

import (
	"slices"
	"strings"

	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu/approx"
)

// chainOfProducts multiplies any p factors, one after another, by the product
// network and exactly.
func chainOfProducts() props.Recurrence {
	return props.Recurrence{
		Params: props.Params{props.Integer("n >= 1", "").DrawnUpTo(12), props.Integer("p >= 1", "").DrawnUpTo(24)},
		Count:  "p",
		Terms:  props.Params{props.Real("-1 <= a <= 1", "")},
		Family: approx.ProductFamily(),
		Sequences: []props.Sequence{
			{Name: "z", First: "1", Through: []string{"a", "z"}},
			{Name: "P", First: "1", Next: "a*P"},
		},
	}
}

// recurrenceProof first shows that one product stays in [−1,1], and errs by at
// most U and by at most h(1 − |x|). The second bound is what keeps the error of
// a long chain below h: a factor near ±1 adds little, and any other damps.
func recurrenceProof(s *by.Script) {
	s.State("F, H, G, J")
	s.Let("u = (x + y)/2", "v = (x - y)/2", "h = 2^-n", "U = 4^-(n+1)")
	s.Reals("b, c")
	const given = "if n >= 1 and -1 <= x <= 1 and -1 <= y <= 1 then "
	onSquare := func(statements ...string) string {
		return "if -1 <= x <= 1 and -1 <= y <= 1 then " + strings.Join(statements, " and ")
	}
	folded := s.Induct("n", 0, onSquare(slices.Concat(interpolates("F", "H", "u"), interpolates("G", "J", "v"), []string{"H <= 1", "J <= 1"})...))
	// The hat is symmetric and has slope 2, and |u| + |v| = max(|x|, |y|).
	near := s.Induct("n", 1, onSquare("abs(F - G) <= 2^n*(1 - abs(x))", "abs(F - G) <= 2^n*(1 - abs(y))"), folded)
	parabola := s.Lemma("if 0 <= F <= 1 and 0 <= G <= 1 and abs(F - G) <= c then -c <= F*(1 - F) - G*(1 - G) <= c")
	within := func(bound string) string { return "-" + bound + " <= Phi - x*y <= " + bound }
	product := s.Lemma(given+"-1 <= Phi <= 1 and "+within("U"), folded)
	damped := func(input string) by.Fact {
		return s.Lemma(given+within("h*(1 - abs("+input+"))"), folded, near, parabola.At("c = 2^n*(1 - abs("+input+"))"))
	}
	inX, inY := damped("x"), damped("y")

	scaled := s.Lemma("if -c <= b <= c and -1 <= a <= 1 then -c <= -abs(a)*c <= a*b <= abs(a)*c <= c")
	next := []string{"x = a", "y = z"}
	s.Conclude(s.Invariant("p", 1,
		[]string{"-1 <= z <= 1", "-(p - 1)*U <= z - P <= (p - 1)*U", "-h <= z - P <= h"},
		inY.At(next...).At("p = 0"), product.At(next...), inX.At(next...),
		scaled.At("b = z - P", "c = (p - 1)*U"), scaled.At("b = z - P", "c = h"),
	))
}

// unitProof is for y = 1. Then |u| + |v| = 1, and the hat takes both to one value.
func unitProof() by.Induction {
	return by.Induction{State: "F, H, G, J", From: 1, Invariant: []string{"G = F", "H - J = x"}}
}

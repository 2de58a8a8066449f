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

func onSquare(statements ...string) string {
	return "if -1 <= x <= 1 and -1 <= y <= 1 then " + strings.Join(statements, " and ")
}

// productWithin says that one product errs by at most a bound.
func productWithin(bound string) string {
	return "if n >= 1 and -1 <= x <= 1 and -1 <= y <= 1 then -" + bound + " <= Phi - x*y <= " + bound
}

// oneProduct starts a proof about a chain: it gives the invariant of the product
// network, and from it the error U and the range [−1,1].
func oneProduct(s *by.Script) (folded, product by.Fact) {
	s.State("F, H, G, J")
	s.Let("u = (x + y)/2", "v = (x - y)/2", "h = 2^-n", "U = 4^-(n+1)")
	s.Reals("b, c")
	folded = s.Induct("n", 0, onSquare(slices.Concat(interpolates("F", "H", "u"), interpolates("G", "J", "v"), []string{"H <= 1", "J <= 1"})...))
	return folded, s.Lemma(productWithin("U")+" and -1 <= Phi <= 1", folded)
}

// recurrenceProof shows that one product also errs by at most h(1 − |x|). That is
// what keeps the error of a long chain below h: a factor near ±1 adds little, and
// any other damps.
func recurrenceProof(s *by.Script) {
	folded, product := oneProduct(s)
	// The hat is symmetric and has slope 2, and |u| + |v| = max(|x|, |y|).
	near := s.Induct("n", 1, onSquare("abs(F - G) <= 2^n*(1 - abs(x))", "abs(F - G) <= 2^n*(1 - abs(y))"), folded)
	parabola := s.Lemma("if 0 <= F <= 1 and 0 <= G <= 1 and abs(F - G) <= c then -c <= F*(1 - F) - G*(1 - G) <= c")
	damped := func(input string) by.Fact {
		return s.Lemma(productWithin("h*(1 - abs("+input+"))"), folded, near, parabola.At("c = 2^n*(1 - abs("+input+"))"))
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

// dampedChain is [chainOfProducts] for factors that keep δ away from ±1.
func dampedChain() props.Recurrence {
	chain := chainOfProducts()
	chain.Params = append(chain.Params, props.Real("0 < delta <= 1", ""))
	chain.Terms = props.Params{props.Real("-1 + delta <= a <= 1 - delta", "")}
	return chain
}

// dampedProof has E = U/δ as a fixed point of E ↦ (1 − δ)E + U.
func dampedProof(s *by.Script) {
	_, product := oneProduct(s)
	s.Let("E = U/delta")
	scaled := s.Lemma("if -c <= b <= c and -1 + delta <= a <= 1 - delta then -(1 - delta)*c <= a*b <= (1 - delta)*c")
	s.Conclude(s.Invariant("p", 0, []string{"-1 <= z <= 1", "-E <= z - P <= E"},
		s.Lemma("if n >= 0 and delta > 0 then E >= 0 and (1 - delta)*E + U = E"), product.At("x = a", "y = z"), scaled.At("b = z - P", "c = E")))
}

// steepestProof is for y = x in the last cell, where the saw-tooth falls to 0.
func steepestProof(s *by.Script) {
	s.State("F, H, G, J")
	s.Conclude(s.Induct("n", 1, "if 1 - 2^-n <= x <= 1 then F = 2^n*(1 - x) and H = 1 - (2 - 2^-n)*(1 - x) and G = 0 and J = 0",
		s.Induct("n", 0, "2^-n <= 1")))
}

// unitProof is for y = 1. Then |u| + |v| = 1, and the hat takes both to one value.
func unitProof() by.Induction {
	return by.Induction{State: "F, H, G, J", From: 1, Invariant: []string{"G = F", "H - J = x"}}
}

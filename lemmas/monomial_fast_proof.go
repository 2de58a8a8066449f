package lemmas

import (
	"strings"

	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/relu/approx"
)

// chainOfFastProducts is [chainOfProducts] with four folds a layer.
func chainOfFastProducts() props.Recurrence {
	chain := chainOfProducts()
	chain.Family = approx.NarrowProductFamily(4)
	return chain
}

// fastRecurrenceProof follows [recurrenceProof], with cells of length h. The first
// step takes u and v to their distances from the integers, which differ by at most
// 1 − |x|, and no later fold moves them apart.
//
// The state is the two distances s and t, and C, which is 1 more than the product.
func fastRecurrenceProof(s *by.Script) {
	s.State("s, t, C")
	s.Let("h = 2*4^-n", "u = (x + y)/2", "v = (x - y)/2")
	s.Reals("b, c")
	cells := []string{"0 <= s <= h", "0 <= t <= h", "C - 1 - x*y = s*(h - s) - t*(h - t)", "v^2 + t*(h - t) <= 1"}
	carried := s.Lemma("if "+strings.Join(cells, " and ")+" then C >= 0", s.Lemma("b^2 >= 0").At("b = u"))
	folded := s.Induct("n", 0, onSquare(cells...), carried)
	parabola := s.Lemma("if 0 <= s <= h and 0 <= t <= h and -c <= s - t <= c then -h*c <= s*(h - s) - t*(h - t) <= h*c")
	damped := func(input string) by.Fact {
		room := "(1 - abs(" + input + "))"
		near := s.Induct("n", 1, onSquare("-"+room+" <= s - t <= "+room), folded)
		return s.Lemma(productWithin("h*"+room), folded, near, parabola.At("c = "+room))
	}
	inX, inY := damped("x"), damped("y")

	small := s.Induct("n", 1, "h <= 1")
	scaled := s.Lemma("if -c <= b <= c and -1 <= a <= 1 then -abs(a)*c <= a*b <= abs(a)*c")
	next := []string{"x = a", "y = z"}
	s.Conclude(s.Invariant("p", 1, []string{"-1 <= z <= 1", "-h <= z - P <= h", "if p <= 1 then z = P"},
		inY.At(next...).At("p = 0"), inX.At(next...), small, scaled.At("b = z - P", "c = h"), scaled.At("b = z", "c = 1"),
	))
}

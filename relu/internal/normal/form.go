package normal

import (
	"cmp"
	"slices"

	"github.com/relucert/relucert/exact"
)

// A Term is a multiple of the value of a node.
type Term struct {
	Node int
	Coef exact.Rat
}

// Terms is a linear combination of nodes: non-zero terms, by rising node.
type Terms []Term

// A Form is an affine function of the nodes of a [Graph]. Forms share their
// terms, which are therefore never modified.
type Form struct {
	Terms Terms
	Const exact.Rat
}

// Collect adds up terms that come in any order. It reuses their storage.
func Collect(terms []Term) Terms {
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.Node, b.Node) })
	sums := terms[:0]
	for i := 0; i < len(terms); {
		sum := terms[i]
		for i++; i < len(terms) && terms[i].Node == sum.Node; i++ {
			sum.Coef = sum.Coef.Add(terms[i].Coef)
		}
		if !sum.Coef.IsZero() {
			sums = append(sums, sum)
		}
	}
	return sums
}

// AppendTo appends the terms of c·t to list.
func (t Terms) AppendTo(list []Term, c exact.Rat) []Term {
	for _, term := range t {
		list = append(list, Term{term.Node, term.Coef.Mul(c)})
	}
	return list
}

// Ratio returns the c with t = c·u, if there is one. It is not 0.
func (t Terms) Ratio(u Terms) (c exact.Rat, ok bool) {
	switch {
	case !slices.EqualFunc(t, u, func(a, b Term) bool { return a.Node == b.Node }):
		return c, false
	case len(t) == 0:
		return exact.Int(1), true
	}
	c = t[0].Coef.Quo(u[0].Coef)
	return c, slices.EqualFunc(t[1:], u[1:], func(a, b Term) bool { return a.Coef.Equal(c.Mul(b.Coef)) })
}

// Equal reports whether f and g have the same terms and constant.
func (f Form) Equal(g Form) bool {
	return f.Const.Equal(g.Const) &&
		slices.EqualFunc(f.Terms, g.Terms, func(a, b Term) bool { return a.Node == b.Node && a.Coef.Equal(b.Coef) })
}

package relu

import (
	"slices"

	"github.com/relucert/relucert/relu/internal/normal"
)

// maxFormTerms is the most terms that the forms of a network's units may have
// together. Expanded, those of a running sum grow with the square of the depth.
const maxFormTerms = 1 << 22

// SameRealization reports whether R(n)(x) = R(m)(x) is certain for all x,
// because the two networks have one normal form. That form absorbs the order
// and scale of units, unused and repeated units, ρ(u) − ρ(−u) = u and ρ∘ρ = ρ,
// and hence every operation of the calculus. False means only "not shown",
// which may also be because the form has millions of terms.
func (n Network) SameRealization(m Network) bool {
	sameIn := func(g *normal.Graph) bool {
		forms := n.normalForm(g)
		return forms != nil && slices.EqualFunc(forms, m.normalForm(g), normal.Form.Equal)
	}
	// The compact form shows less, but takes time linear in the depth.
	return n.Inputs() == m.Inputs() && (sameIn(normal.Compact(n.Inputs())) || sameIn(normal.Expanded(n.Inputs())))
}

// normalForm adds the units of n to g, and returns its outputs, or nil past maxFormTerms.
func (n Network) normalForm(g *normal.Graph) []normal.Form {
	x, terms := g.Inputs(), 0
	for _, l := range n.LayerList()[:n.Depth()-1] {
		x = g.Activate(l, x)
		for _, f := range x {
			terms += len(f.Terms)
		}
		if terms > maxFormTerms {
			return nil
		}
	}
	return g.Apply(n.last, x)
}

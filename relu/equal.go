package relu

import (
	"slices"

	"github.com/relucert/relucert/relu/internal/normal"
)

// SameRealization reports whether R(n)(x) = R(m)(x) is certain for all x,
// because the two networks have one normal form. That form absorbs the order
// and scale of units, unused and repeated units, ρ(u) − ρ(−u) = u and ρ∘ρ = ρ,
// and hence every operation of the calculus. False means only "not shown".
func (n Network) SameRealization(m Network) bool {
	if n.Inputs() != m.Inputs() {
		return false
	}
	g := normal.Expanded(n.Inputs())
	return slices.EqualFunc(n.normalForm(g), m.normalForm(g), normal.Form.Equal)
}

// normalForm adds the units of n to g, and returns its outputs.
func (n Network) normalForm(g *normal.Graph) []normal.Form {
	x := g.Inputs()
	for _, l := range n.LayerList()[:n.Depth()-1] {
		x = g.Activate(l, x)
	}
	return g.Apply(n.last, x)
}

package branch

import (
	"math"
	"slices"
)

// encloseBundled encloses a residual whose network is bundled.
func (w *worker[T, W]) encloseBundled(residual int, sides []T) T {
	w.floatSides = w.floatSides[:0]
	for _, side := range sides {
		w.floatSides = append(w.floatSides, side.Float())
	}
	output := w.walk.enclose(w.residuals[residual].bundled, w.floatSides)
	return w.targets[residual].Value(sides).Sub(w.zero.FromFloat(output))
}

// formsAreUseless reports whether the enclosure by forms is far wider than that by bundles.
// If so, the parts of b go without forms for some cuts, and if not, without bundles.
func (b *box[T, W]) formsAreUseless(byForms, byBundles T) bool {
	const bitsPerCut, longest = 3, 64 // a cut takes one fold away
	ratio := width(byForms) / width(byBundles)
	b.wait, b.bundled = min(math.Ilogb(ratio)/bitsPerCut, longest), ratio > 8
	return b.bundled
}

// halve prepares b for a cut of its longest side, and probes its centre with bundles.
func (w *worker[T, W]) halve(b *box[T, W]) probe[T] {
	w.measure(b)
	b.cuts, b.blurred = []cut{{slices.Index(w.lengths, slices.Max(w.lengths)), 0.5}}, false
	if !divides(b.cuts[0], b.sides) {
		b.cuts, b.blurred, b.wait = nil, true, 0
	}
	at := w.values[:w.dim]
	for j, side := range b.sides {
		at[j] = side.Mid().Max(w.lowest[j]).Min(w.most[j])
	}
	return probe[T]{at, w.encloseBundled(b.residual, at).Abs()}
}

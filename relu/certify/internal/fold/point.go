package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// A point x is stored as (w·x, w), for the least odd w > 0 that makes it dyadic.
// The sign of a dyadic function there then takes no division.
type point []exact.Rat

// pointOf returns the point that p stands for, whatever its w > 0. It reuses p.
func pointOf(p []exact.Rat) point {
	last := len(p) - 1
	if p[last].Equal(exact.Int(1)) && !slices.ContainsFunc(p, func(x exact.Rat) bool { return !x.IsDyadic() }) {
		return p
	}
	scale := func(c exact.Rat) {
		for i, x := range p {
			p[i] = x.Mul(c)
		}
	}
	scale(p[last].Inv())
	for i := range last {
		if !p[i].IsDyadic() {
			_, q, _ := p[i].Parts()
			scale(exact.Dyadic(q, 0))
		}
	}
	return p
}

func (p point) dim() int { return len(p) - 1 }

// weight returns w.
func (p point) weight() exact.Rat { return p[p.dim()] }

func (p point) coordinates() []exact.Rat { return each(p[:p.dim()], p.weight().Inv().Mul) }

// height returns w·f(x), which has the sign of f(x).
func (f affine) height(p point) exact.Rat {
	return f.rise(p[:p.dim()]).Add(f.constant().Mul(p.weight()))
}

// sign returns the sign of f(x). To compare is cheaper than to add long numbers.
func (f affine) sign(p point) int { return f.rise(p[:p.dim()]).Cmp(f.constant().Mul(p.weight().Neg())) }

func (m mapping) at(p point) point {
	image := make([]exact.Rat, len(m)+1)
	for i, f := range m {
		image[i] = f.height(p)
	}
	image[len(m)] = p.weight()
	return pointOf(image)
}

// crossing returns the point between a and b where a function is 0, from its
// heights there, which are negative and positive.
func crossing(a, b point, atA, atB exact.Rat) point {
	p := make([]exact.Rat, len(a))
	for i := range p {
		p[i] = a[i].Mul(atB).Sub(b[i].Mul(atA))
	}
	return pointOf(p)
}

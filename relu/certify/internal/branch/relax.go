package branch

import (
	"slices"

	"github.com/relucert/relucert/interval"
)

// maxSymbols limits the units that get a symbol, and so the length of a form.
var maxSymbols = 128

// A unit holds what is known of one unit on the current box.
type unit[T interval.Kernel[T]] struct {
	input T       // the range of its input z
	sign  int     // 1 if z ≥ 0, −1 if z ≤ 0, and 0 if z may change sign
	slope float64 // of the line that stands in for ρ
	gap   float64 // what that line last cost in the output

	needed bool // the reduced network keeps it,
	place  int  // as this unit
}

// kink encloses c·ρ(z) − m·z, which is linear on either side of 0.
func (u *unit[T]) kink(c, m T) T {
	right := c.Sub(m).Mul(u.input.Relu())
	if u.sign > 0 {
		return right
	}
	return right.Hull(m.Mul(u.input.Neg().Relu()))
}

// relax finds the range of every unit on a box, and the form of every variable.
// It reports false if the search was cancelled meanwhile.
func (w *worker[T, W]) relax(net *network[T, W], sides []T) bool {
	w.reset()
	w.spans = append(w.spans[:0], sides...)
	w.units = slices.Grow(w.units[:0], len(net.units))[:len(net.units)]
	w.leans = slices.Grow(w.leans[:0], len(net.units)*w.dim)[:len(net.units)*w.dim]
	for _, side := range sides {
		w.define(side, 0, side, true)
	}
	symbols := 0
	for i := range net.units {
		if i%32 == 31 && w.ctx.Err() != nil {
			return false
		}
		u := &w.units[i]
		*u = w.examine(&net.units[i])
		span, offset, symbol := u.input.Relu(), w.zero, false
		switch {
		case u.slope == 0:
			offset = span
		case u.sign == 0:
			offset, symbol = u.kink(w.one, w.point(u.slope)), symbols < maxSymbols
			symbols++
			for j := range w.dim {
				w.leans[i*w.dim+j] = w.lean(j)
			}
		}
		w.define(span, u.slope, offset, symbol)
		w.spans = append(w.spans, span)
	}
	return true
}

// examine encloses the input of a unit, by intervals and by its form.
func (w *worker[T, W]) examine(r *row[T, W]) unit[T] {
	plain := w.dot(r, w.spans)
	if plain.NonPositive() {
		return unit[T]{input: plain, sign: -1}
	}
	affine := w.expand(r)
	z, _ := plain.Intersect(affine)
	u := unit[T]{input: z}
	switch {
	case z.NonPositive():
		u.sign = -1
	case z.NonNegative():
		u.sign, u.slope = 1, 1
	default:
		u.slope = z.Hi() / (z.Hi() - z.Lo())
	}
	// In a deep network, forms can grow faster than intervals. Then the interval
	// takes the place of the form.
	if !(width(affine) < 2*width(z) && u.slope > 0) {
		u.slope = 0
	}
	return u
}

// pullBack writes the output as Σ w.slopes[j]·xⱼ + offset + gaps on the relaxed
// box, where offset is wide only by rounding.
//
// It removes the units from last to first: for any multiplier m,
// c·ρ(z) = m·z + (c·ρ(z) − m·z), where m·z is a row in earlier variables and
// the rest is small. A needed unit takes its m from multipliers, if there are any.
func (w *worker[T, W]) pullBack(net *network[T, W], multipliers []float64) (offset, gaps T) {
	var zero W
	offset, gaps = net.output.bias, w.zero
	for _, t := range net.output.terms {
		w.sum[t.variable] = t.weight
	}
	for i := len(net.units) - 1; i >= 0; i-- {
		u, c, m := &w.units[i], w.sum[w.dim+i], zero
		w.sum[w.dim+i] = zero
		switch {
		case u.sign < 0:
			continue
		case multipliers != nil && u.needed:
			m = w.scale(w.unity, multipliers[u.place])
		case c == zero:
			continue
		case u.sign > 0 && (u.slope == 1 || multipliers != nil):
			offset = offset.Add(w.accumulate(w.sum, c, &net.units[i]))
			continue
		case u.slope != 0:
			m = w.scale(c, u.slope)
		}
		if m != zero {
			offset = offset.Add(w.accumulate(w.sum, m, &net.units[i]))
		}
		gap := u.kink(w.enclose(c), w.enclose(m))
		gaps = gaps.Add(gap)
		if multipliers == nil {
			u.gap = width(gap)
		}
	}
	for j := range w.dim {
		w.slopes[j], w.sum[j] = w.enclose(w.sum[j]), zero
	}
	return offset, gaps
}

// width returns a hint near the width of x.
func width[T interval.Kernel[T]](x T) float64 { return x.Sub(x).Hi() }

package interval

import "math/big"

// At high precision nearly every interval is narrow: the square of its width δ
// is below 1 ulp of the fixed-point format. Then a function is its tangent at
// the lower end to within 2 ulp, and one evaluation serves both ends. Each
// function here reports false for an interval that it leaves to the general way.

// narrow returns a workspace whose width register holds δ·2^k, within 2 ulp, or
// nil if that is not narrow. Ends of different sizes count as not narrow, which
// leaves the exact values at 0 to the general way.
func (x Interval) narrow(k int) *workspace {
	if top := x.lo.top(); top != x.hi.top() || magnitude(top) > maxExpBits {
		return nil
	}
	w := newWorkspace(x.Prec() + guardBits + 8)
	w.width.Sub(w.load(&w.t1, x.hi, k), w.load(&w.t2, x.lo, k))
	if w.width.BitLen() >= w.bits/2 {
		w.release()
		return nil
	}
	return w
}

// alongTangent encloses the values from v to v + rise, times 2^k. It reports
// whether both have enough bits for the result to be tight.
func (w *workspace) alongTangent(v, rise *big.Int, k, prec int) (Interval, bool) {
	last := w.t3.Add(v, rise)
	return w.encloseBoth(v, last, 0, k, prec), min(v.BitLen(), last.BitLen()) >= prec+guardBits
}

func (x Interval) narrowExp() (Interval, bool) {
	w := x.narrow(0)
	if w == nil {
		return x, false
	}
	defer w.release()
	k := w.expOf(x.lo)
	return w.alongTangent(&w.v, w.mul(&w.t1, &w.v, &w.width), k, x.Prec())
}

// narrowLog needs x > 0. Both δ and the lower end are scaled, the latter into [1, 2).
func (x Interval) narrowLog() (Interval, bool) {
	k := 1 - x.lo.top()
	w := x.narrow(k)
	if w == nil {
		return x, false
	}
	defer w.release()
	w.logOf(x.lo)
	// Cutting the divisor to 32 bits more than δ has adds less than 1 ulp.
	kept := w.width.BitLen() + 32
	w.s.QuoRem(w.t1.Lsh(&w.width, uint(kept)), w.load(&w.t2, x.lo, k+kept-w.bits), &w.t3)
	return w.alongTangent(&w.v, &w.s, 0, x.Prec())
}

// narrowWave encloses sine or cosine. As |x| < 2^24, both err by less than 2^28 ulp.
func (x Interval) narrowWave(cosine bool) (Interval, bool) {
	w := x.narrow(0)
	if w == nil {
		return x, false
	}
	defer w.release()
	value, slope := w.sinCosOf(x.lo)
	if cosine {
		value, slope = slope, value.Neg(value)
	}
	return w.alongTangent(value, w.mul(&w.t1, slope, &w.width), 0, x.Prec())
}

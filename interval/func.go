package interval

import "math/bits"

// Pi encloses π at the precision of x.
func (x Interval) Pi() Interval {
	w := newWorkspace(x.Prec() + guardBits)
	defer w.release()
	return w.enclose(w.quarterPi(), 0, 2, x.Prec())
}

// E encloses Euler's number at the precision of x.
func (x Interval) E() Interval { return x.Int(1).Exp() }

// increasing encloses the image of x under an increasing function, from its
// enclosures at the ends.
func (x Interval) increasing(at func(a end, prec int) Interval) Interval {
	if x.undefined {
		return x
	}
	z := at(x.lo, x.Prec())
	if !x.IsPoint() {
		upper := at(x.hi, x.Prec())
		z = joined(&z, &upper, z.lo, upper.hi)
	}
	return z.Interval(x.Prec())
}

// Exp encloses eˣ.
func (x Interval) Exp() Interval {
	if z, ok := x.narrowExp(); ok {
		return z
	}
	return x.increasing(expAt)
}

// Log encloses the natural logarithm. It is undefined unless x > 0.
func (x Interval) Log() Interval {
	if !x.Positive() {
		return x.Undefined()
	}
	if z, ok := x.narrowLog(); ok {
		return z
	}
	return x.increasing(logAt)
}

// Log2 encloses log₂ x, exactly at the powers of two. It is undefined unless x > 0.
func (x Interval) Log2() Interval {
	if !x.Positive() {
		return x.Undefined()
	}
	return x.increasing(log2At)
}

// Sinh encloses sinh x.
func (x Interval) Sinh() Interval { return x.increasing(sinhAt) }

// Cosh encloses cosh x.
func (x Interval) Cosh() Interval { return x.Abs().increasing(coshAt) }

// Tanh encloses tanh x.
func (x Interval) Tanh() Interval { return x.increasing(tanhAt) }

// Atan encloses arctan x.
func (x Interval) Atan() Interval { return x.increasing(atanAt) }

// Erf encloses the error function, (2/√π)·∫₀ˣ exp(−t²) dt.
func (x Interval) Erf() Interval { return x.increasing(erfAt) }

// Sin encloses sin x.
func (x Interval) Sin() Interval { return x.wave(false) }

// Cos encloses cos x.
func (x Interval) Cos() Interval { return x.wave(true) }

// wave encloses sine or cosine, within [−1, 1].
func (x Interval) wave(cosine bool) Interval {
	z, ok := x.narrowWave(cosine)
	if !ok {
		z = x.wideWave(cosine).Interval(x.Prec())
	}
	if z.lo.top() > 0 || z.hi.top() > 0 {
		z, _ = z.Intersect(unitBall(x.Prec()))
	}
	return z
}

func (x Interval) wideWave(cosine bool) Interval {
	prec := x.Prec()
	full := unitBall(prec)
	width := x.Sub(x).Hi()
	switch {
	case x.undefined:
		return x
	case width > 7:
		return full
	case width > 3:
		x = x.Interval(prec + spareBits) // so that the middle lies between the ends
		mid := x.Mid().lo
		return x.with(x.lo, mid).wideWave(cosine).Hull(x.with(mid, x.hi).wideWave(cosine))
	}
	at := func(a end) (value, slope Interval) {
		sin, cos := sinCosAt(a, prec)
		if cosine {
			return cos, sin.Neg()
		}
		return sin, cos
	}
	z, first := at(x.lo)
	if width > 0 {
		// Zeros of the slope are π apart, so there is one inside x only if the
		// slopes at its ends have opposite signs.
		value, last := at(x.hi)
		z = z.Hull(value)
		if !first.NonPositive() && !last.NonNegative() {
			z.hi = full.hi
		}
		if !first.NonNegative() && !last.NonPositive() {
			z.lo = full.lo
		}
	}
	return z
}

// Tan encloses tan x. It is undefined if x contains a pole.
func (x Interval) Tan() Interval {
	if !x.Cos().Abs().Positive() {
		return x.Undefined()
	}
	return x.increasing(tanAt)
}

// PowInt encloses xⁿ, with x⁰ = 1. For n < 0 it is undefined if x contains 0.
func (x Interval) PowInt(n int) Interval {
	if n == 0 && x.Defined() {
		return x.Int(1)
	}
	// The relative error grows by a factor of about 2|n|.
	wide := x.Interval(x.Prec() + spareBits + bits.Len(magnitude(n)))
	if n < 0 {
		wide = x.Int(1).Div(wide)
	}
	return wide.power(magnitude(n)).Interval(x.Prec())
}

// Pow encloses x^y. An integer point y below 2^30 takes any base, as in
// [Interval.PowInt]. Otherwise it is undefined unless x > 0, or x ≥ 0 and y ≥ 0.
func (x Interval) Pow(y Interval) Interval {
	prec := max(x.Prec(), y.Prec())
	if y.IsPoint() && y.lo.top() < 31 {
		if r, _ := y.LoRat(); r.IsInt() {
			n, _ := r.Int()
			return x.Interval(prec).PowInt(n)
		}
	}
	// The exponential turns the absolute error of y·log x, which is below
	// maxExp where it matters, into a relative one.
	x = x.Interval(prec + spareBits + maxExpBits)
	switch {
	case x.IsZero() && y.Positive():
		return Prec(prec)
	case x.Positive() || x.NonNegative() && y.NonNegative():
		z := y.Mul(x.increasing(logAt)).Exp()
		return z.Interval(prec)
	}
	return Prec(prec).Undefined()
}

func magnitude(n int) uint {
	if n < 0 {
		return -uint(n)
	}
	return uint(n)
}

// power encloses xᵐ by repeated squaring, for m ≥ 1 or an undefined x.
func (x Interval) power(m uint) Interval {
	if x.undefined {
		return x
	}
	if m%2 == 1 && !x.NonNegative() && !x.NonPositive() {
		// A product would pair the negative end with powers of the positive one.
		return x.Relu().power(m).Sub(x.Neg().Relu().power(m))
	}
	z := x
	for i := bits.Len(m) - 2; i >= 0; i-- {
		if z = z.Sqr(); m>>i&1 == 1 {
			z = z.Mul(x)
		}
	}
	return z
}

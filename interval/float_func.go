package interval

// Exp encloses eˣ.
func (x Float) Exp() Float {
	if !(-expLimit <= x.lo && x.hi <= expLimit) {
		return x.Interval(floatPrec).Exp().Float()
	}
	e, scale := expEstimate(x.lo)
	lo := float64(e.lo() * scale)
	if x.hi != x.lo {
		e, scale = expEstimate(x.hi)
	}
	return Float{lo, float64(e.hi() * scale)}
}

// Log encloses the natural logarithm. It is undefined unless x > 0.
func (x Float) Log() Float {
	if !isNormal(x.lo) || !isNormal(x.hi) {
		return x.Interval(floatPrec).Log().Float()
	}
	e := logEstimate(x.lo)
	lo := e.lo()
	if x.hi != x.lo {
		e = logEstimate(x.hi)
	}
	return Float{lo, e.hi()}
}

// Log2 encloses log₂ x, exactly at the powers of two. It is undefined unless x > 0.
func (x Float) Log2() Float {
	if !isNormal(x.lo) || !isNormal(x.hi) {
		return x.Interval(floatPrec).Log2().Float()
	}
	return x.increasing(func(a float64) Float {
		m, k := binade(a)
		log2e := Float{0x1.71547652b82fep0, 0x1.71547652b82ffp0}
		return logEstimate(m).float().Mul(log2e).Add(Point(k))
	})
}

// increasing encloses the image of x under an increasing function, from its
// enclosures at the ends.
func (x Float) increasing(at func(a float64) Float) Float {
	if !x.Defined() {
		return x
	}
	z := at(x.lo)
	if x.hi != x.lo {
		z.hi = at(x.hi).hi
	}
	return z
}

// increasingOdd is increasing for a function that oddFloat takes.
func (x Float) increasingOdd(at func(a float64) Float) Float {
	return x.increasing(func(a float64) Float { return oddFloat(a, at) })
}

// Sinh encloses sinh x.
func (x Float) Sinh() Float { return x.increasingOdd(sinhFloat) }

// Cosh encloses cosh x.
func (x Float) Cosh() Float { return x.Abs().increasing(coshFloat) }

// Tanh encloses tanh x.
func (x Float) Tanh() Float { return x.increasingOdd(tanhFloat) }

// Atan encloses arctan x.
func (x Float) Atan() Float { return x.increasingOdd(atanFloat) }

// Erf encloses the error function, (2/√π)·∫₀ˣ exp(−t²) dt.
func (x Float) Erf() Float { return x.increasing(erfFloat) }

// Sin encloses sin x.
func (x Float) Sin() Float { return x.wave(0, Interval.Sin) }

// Cos encloses cos x.
func (x Float) Cos() Float { return x.wave(quarterTurn, Interval.Cos) }

// wave encloses the sine of x plus phase steps, which is also what precise does.
func (x Float) wave(phase int, precise func(Interval) Interval) Float {
	if !(-sinLimit <= x.lo && x.hi <= sinLimit) {
		return precise(x.Interval(floatPrec)).Float()
	}
	e, first := sinEstimate(x.lo, phase)
	z, last := e.float(), first
	if x.hi != x.lo {
		e, last = sinEstimate(x.hi, phase)
		z = z.Hull(e.float())
	}
	// A turn is 2⁸ steps. An end so near a crest or trough that it was counted
	// on the wrong side has ±1 in its own enclosure.
	if (first-quarterTurn)>>8 != (last-quarterTurn)>>8 || z.hi > 1 {
		z.hi = 1
	}
	if (first+quarterTurn)>>8 != (last+quarterTurn)>>8 || z.lo < -1 {
		z.lo = -1
	}
	return z
}

// Tan encloses tan x. It is undefined if x contains a pole.
func (x Float) Tan() Float {
	if !x.Cos().Abs().Positive() {
		return x.Undefined()
	}
	return x.increasing(func(a float64) Float { return Point(a).Sin().Div(Point(a).Cos()) })
}

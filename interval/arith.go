package interval

// Add encloses x + y.
func (x Interval) Add(y Interval) (z Interval) {
	// An undefined operand is the whole line, and so is its sum with anything.
	z.extra, z.undefined = max(x.extra, y.extra), x.undefined || y.undefined
	prec := floatPrec + int(z.extra)
	z.lo = x.lo.add(&y.lo, prec, down)
	z.hi = x.hi.add(&y.hi, prec, up)
	return z
}

// Sub encloses x − y.
func (x Interval) Sub(y Interval) Interval { return x.Add(y.Neg()) }

// Neg returns −x.
func (x Interval) Neg() Interval {
	x.lo, x.hi = x.hi.negated(), x.lo.negated()
	return x
}

// Mul encloses xy.
func (x Interval) Mul(y Interval) (z Interval) {
	z.extra = max(x.extra, y.extra)
	prec := floatPrec + int(z.extra)
	switch {
	case x.undefined || y.undefined:
		return z.Undefined()
	case !x.lo.neg:
	case !y.lo.neg:
		x, y = y, x
	case x.NonPositive():
		x, y = x.Neg(), y.Neg()
	case y.NonPositive():
		x, y = y.Neg(), x.Neg()
	default: // both have members of both signs
		z.lo = minEnd(x.lo.mul(&y.hi, prec, down), x.hi.mul(&y.lo, prec, down))
		z.hi = maxEnd(x.lo.mul(&y.lo, prec, up), x.hi.mul(&y.hi, prec, up))
		return z
	}
	forLo, forHi := &x.lo, &x.hi // now x ≥ 0
	if y.lo.neg {
		forLo = &x.hi
	}
	if y.hi.neg {
		forHi = &x.lo
	}
	z.lo = forLo.mul(&y.lo, prec, down)
	z.hi = forHi.mul(&y.hi, prec, up)
	return z
}

// Div encloses x/y. It is undefined if y contains 0.
func (x Interval) Div(y Interval) Interval {
	p := max(x.Prec(), y.Prec())
	if y.Negative() {
		x, y = x.Neg(), y.Neg()
	}
	if !y.Positive() {
		return Prec(p).Undefined()
	}
	forLo, forHi := y.hi, y.lo
	if x.lo.neg {
		forLo = y.lo
	}
	if x.hi.neg {
		forHi = y.hi
	}
	return joined(&x, &y, x.lo.quo(forLo, p, down), x.hi.quo(forHi, p, up))
}

// Abs returns |x|.
func (x Interval) Abs() Interval { return x.Max(x.Neg()).Relu() }

// Sqr encloses x², which unlike x.Mul(x) has no negative member.
func (x Interval) Sqr() Interval {
	if x.lo.neg {
		x = x.Abs()
	}
	return x.Mul(x)
}

// Shift encloses x·2^k.
func (x Interval) Shift(k int) Interval {
	x.lo, x.hi = x.lo.shift(k, x.Prec(), down), x.hi.shift(k, x.Prec(), up)
	return x
}

// Min returns min(x, y).
func (x Interval) Min(y Interval) Interval {
	return joined(&x, &y, minEnd(x.lo, y.lo), minEnd(x.hi, y.hi))
}

// Max returns max(x, y).
func (x Interval) Max(y Interval) Interval {
	return joined(&x, &y, maxEnd(x.lo, y.lo), maxEnd(x.hi, y.hi))
}

// Relu returns max(x, 0).
func (x Interval) Relu() Interval { return x.Max(Interval{}) }

// Sqrt encloses √x. It is undefined if x has a negative member.
func (x Interval) Sqrt() Interval {
	if !x.NonNegative() {
		return x.Undefined()
	}
	return x.with(x.lo.sqrt(x.Prec(), down), x.hi.sqrt(x.Prec(), up))
}

package interval

// Add encloses x + y.
func (x Float) Add(y Float) Float { return Float{addDown(x.lo, y.lo), addUp(x.hi, y.hi)} }

// Sub encloses x − y.
func (x Float) Sub(y Float) Float { return x.Add(y.Neg()) }

// Neg returns −x.
func (x Float) Neg() Float { return Float{-x.hi, -x.lo} }

// Mul encloses xy.
func (x Float) Mul(y Float) Float {
	if x.hi <= 0 {
		x, y = x.Neg(), y.Neg()
	}
	switch {
	case x.lo >= 0 && y.lo >= 0:
		return Float{mulDown(x.lo, y.lo), mulUp(x.hi, y.hi)}
	case x.lo >= 0 && y.hi <= 0:
		return Float{mulDown(x.hi, y.lo), mulUp(x.lo, y.hi)}
	case !x.Defined() || !y.Defined():
		return x.Undefined()
	case x.lo >= 0:
		return Float{mulDown(x.hi, y.lo), mulUp(x.hi, y.hi)}
	}
	return Float{
		min(mulDown(x.lo, y.hi), mulDown(x.hi, y.lo)),
		max(mulUp(x.lo, y.lo), mulUp(x.hi, y.hi)),
	}
}

// Div encloses x/y. It is undefined if y contains 0.
func (x Float) Div(y Float) Float {
	if y.hi < 0 {
		x, y = x.Neg(), y.Neg()
	}
	switch {
	case !y.Positive() || !x.Defined():
		return x.Undefined()
	case x.lo >= 0:
		return Float{divDown(x.lo, y.hi), divUp(x.hi, y.lo)}
	case x.hi <= 0:
		return Float{divDown(x.lo, y.lo), divUp(x.hi, y.hi)}
	}
	return Float{divDown(x.lo, y.lo), divUp(x.hi, y.lo)}
}

// Abs returns |x|.
func (x Float) Abs() Float { return Float{max(x.lo, -x.hi, 0), max(-x.lo, x.hi)} }

// Sqr encloses x², which unlike x.Mul(x) has no negative member.
func (x Float) Sqr() Float {
	x = x.Abs()
	return Float{mulDown(x.lo, x.lo), mulUp(x.hi, x.hi)}
}

// Shift encloses x·2^k.
func (x Float) Shift(k int) Float {
	if k < -1022 || k > 1023 {
		return x.Interval(floatPrec).Shift(k).Float()
	}
	return Float{mulDown(x.lo, pow2(k)), mulUp(x.hi, pow2(k))}
}

// Min returns min(x, y).
func (x Float) Min(y Float) Float { return Float{min(x.lo, y.lo), min(x.hi, y.hi)} }

// Max returns max(x, y).
func (x Float) Max(y Float) Float { return Float{max(x.lo, y.lo), max(x.hi, y.hi)} }

// Relu returns max(x, 0).
func (x Float) Relu() Float { return x.Max(Float{}) }

// Sqrt encloses √x. It is undefined if x has a negative member.
func (x Float) Sqrt() Float {
	if !x.NonNegative() {
		return x.Undefined()
	}
	lo, _ := sqrtEnds(x.lo)
	_, hi := sqrtEnds(x.hi)
	return Float{lo, hi}
}

package interval

import (
	"math/big"
	"math/bits"
)

// This file encloses the elementary functions at one end, to about one unit in
// the last of prec bits. At an infinite end they enclose the limit.

// spareBits are carried through a formula of a few operations.
const spareBits = 10

func pointAt(a end, prec int) Interval { return Prec(prec).with(a, a) }

// isTiny reports whether a² < 2^−(prec+spareBits).
func isTiny(a end, prec int) bool { return 2*a.top() <= -prec-spareBits }

// nearOne encloses 1 ± a² for a tiny a. That contains cos a, and f(a)/a for
// f = sin, sinh, tanh and atan.
func nearOne(a end, prec int) Interval {
	square := pointAt(a, prec+spareBits).Sqr()
	return square.Int(1).Add(square.Hull(square.Neg()))
}

// unitBall returns [−1, 1].
func unitBall(prec int) Interval { return Prec(prec).with(endOfPow2(0).negated(), endOfPow2(0)) }

func expAt(a end, prec int) Interval {
	switch {
	case a.isZero():
		return Prec(prec).Int(1)
	case a.top() > maxExpBits: // e^|a| > 2^maxExp
		return Prec(prec).with(outOfRange(!a.neg, false), outOfRange(!a.neg, true))
	}
	w := newWorkspace(prec + guardBits)
	defer w.release()
	return w.enclose(&w.v, 0, w.expOf(a), prec)
}

// relative calls f with more and more bits, until the number that it returns,
// of which the last lost bits are noise, is long enough for prec. That number
// must not be 0 in truth. The caller releases the workspace.
func relative(prec, lost int, f func(w *workspace) *big.Int) *workspace {
	need := prec + guardBits + lost
	for bits := need + 8; ; {
		w := newWorkspace(bits)
		missing := need - f(w).BitLen()
		if missing <= 0 {
			return w
		}
		bits = w.bits + missing
		w.release()
	}
}

// logAt needs a ≥ 0.
func logAt(a end, prec int) Interval {
	switch {
	case a.inf:
		return Prec(prec).with(end{}, a)
	case a.isZero():
		return Prec(prec).with(infinity(down), a)
	case a.top() == 1 && a.bottom() == 0:
		return Prec(prec)
	}
	w := relative(prec, 0, func(w *workspace) *big.Int { w.logOf(a); return &w.v })
	defer w.release()
	return w.enclose(&w.v, 0, 0, prec)
}

// log2At needs a > 0, and is exact at the powers of two.
func log2At(a end, prec int) Interval {
	if !a.inf && a.top() == a.bottom()+1 {
		return Prec(prec).Int(a.bottom())
	}
	return logAt(a, prec+spareBits).Div(ln2(prec + spareBits))
}

func ln2(prec int) Interval {
	w := newWorkspace(prec + guardBits)
	defer w.release()
	return w.enclose(w.ln2(), 0, 0, prec)
}

// sinCosAt gives up, with [−1, 1], where the reduction would need many times
// more bits of π than the precision. It does not for any float64.
func sinCosAt(a end, prec int) (sin, cos Interval) {
	switch {
	case a.inf || a.top() > 1024+4*prec:
		return unitBall(prec), unitBall(prec)
	case isTiny(a, prec):
		return pointAt(a, prec).Mul(nearOne(a, prec)), nearOne(a, prec)
	}
	lost := max(0, a.top()+4-slackBits) // 8|a| < 2^(slackBits+lost−1)
	var s, c *big.Int
	w := relative(prec, lost, func(w *workspace) *big.Int {
		if s, c = w.sinCosOf(a); s.CmpAbs(c) < 0 {
			return s
		}
		return c
	})
	defer w.release()
	return w.enclose(s, lost, 0, prec), w.enclose(c, lost, 0, prec)
}

func tanAt(a end, prec int) Interval {
	sin, cos := sinCosAt(a, prec+spareBits)
	return sin.Div(cos)
}

// oddAt evaluates an odd function with f(a) = a + O(a³), given for a > 0.
func oddAt(a end, prec int, f func(end, int) Interval) Interval {
	switch {
	case isTiny(a, prec):
		return pointAt(a, prec).Mul(nearOne(a, prec))
	case a.neg:
		return f(a.negated(), prec).Neg()
	}
	return f(a, prec)
}

func atanAt(a end, prec int) Interval {
	return oddAt(a, prec, func(a end, prec int) Interval {
		w := relative(prec, 0, func(w *workspace) *big.Int { w.atanOf(a); return &w.v })
		defer w.release()
		return w.enclose(&w.v, 0, 0, prec)
	})
}

// expPair returns eᵃ and e⁻ᵃ, with enough bits to subtract them.
func expPair(a end, prec int) (e, inverse Interval) {
	e = expAt(a, prec+spareBits+min(prec, max(0, -a.top())))
	return e, e.Int(1).Div(e)
}

func sinhAt(a end, prec int) Interval {
	return oddAt(a, prec, func(a end, prec int) Interval {
		e, inverse := expPair(a, prec)
		return e.Sub(inverse).Shift(-1)
	})
}

// coshAt needs a ≥ 0.
func coshAt(a end, prec int) Interval {
	e, inverse := expPair(a, prec)
	return e.Add(inverse).Shift(-1).Max(e.Int(1))
}

func tanhAt(a end, prec int) Interval {
	return oddAt(a, prec, func(a end, prec int) Interval {
		_, inverse := expPair(a, prec)
		one, t := inverse.Int(1), inverse.Sqr()
		return one.Sub(t).Div(one.Add(t))
	})
}

func erfAt(a end, prec int) Interval {
	if a.neg {
		return erfAt(a.negated(), prec).Neg()
	}
	one := Prec(prec + spareBits + bits.Len(uint(prec))).Int(1) // exp magnifies the error of a² ≤ prec
	if a.inf || pointAt(a, prec).Sqr().Lo() > float64(prec) {
		// 0 ≤ 1 − erf a ≤ exp(−a²) < 2^−prec.
		return one.Sub(one.Shift(-prec)).Hull(one)
	}
	// erf x = (2x/√π)·exp(−x²)·Σ (2x²)ᵏ/(1·3·5⋯(2k+1)).
	w := newWorkspace(one.Prec() + guardBits)
	defer w.release()
	w.erfSumOf(a)
	sum := w.enclose(&w.v, w.v.BitLen()-w.bits, 0, one.Prec())
	x := pointAt(a, one.Prec())
	return x.Shift(1).Div(one.Pi().Sqrt()).Mul(x.Sqr().Neg().Exp()).Mul(sum).Min(one)
}

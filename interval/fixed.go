package interval

import "math/big"

// This file evaluates the elementary functions at a point, in fixed point.
// The error analysis is generous: all it must show is less than 2^slackBits ulp.
const slackBits = 30

// guardBits is how many bits beyond its precision a result must have, so that
// the slack is at most 1/8 of its last place.
const guardBits = slackBits + 4

// A workspace has the registers for one evaluation in one fixed-point format.
type workspace struct {
	*tables
	arg, width, u, v, s, c, t1, t2, t3 big.Int
}

// newWorkspace returns a workspace of at least the given bits, to be released.
func newWorkspace(bits int) *workspace { return tablesFor(bits).workspaces.Get().(*workspace) }

func (w *workspace) release() { w.workspaces.Put(w) }

// load sets z to a·2^k, with an error below 1 ulp.
func (w *workspace) load(z *big.Int, a end, k int) *big.Int {
	var m big.Int
	shiftInt(z, m.SetBits(a.mant), int(a.exp)*wordBits+k+w.bits)
	if a.neg {
		z.Neg(z)
	}
	return z
}

// mul sets z, which must not be x or y, to x·y with an error below 2 ulp.
func (w *workspace) mul(z, x, y *big.Int) *big.Int { return mulHigh(z, x, y, w.bits/wordBits) }

// takeDigit removes from u, which must lie in [0, 2^(−digitBits·(level−1))),
// the largest digit·2^(−digitBits·level) that it can, and returns the digit.
func (w *workspace) takeDigit(u *big.Int, level int) int64 {
	words := u.Bits()
	if len(words) < w.bits/wordBits {
		return 0
	}
	top, shift := &words[len(words)-1], uint(wordBits-digitBits*level)
	digit := *top >> shift
	*top -= digit << shift
	u.SetBits(words)
	return int64(digit)
}

// horner sets z to the series of f at x, using t1. Step k errs by 4 of its own
// units, which after the k multiplications by x are at most 4 ulp. With fewer
// than 2^22 steps and the tail, the error is below 2^25 ulp.
func (w *workspace) horner(z *big.Int, f *function, x *big.Int) *big.Int {
	s, n := f.series(), w.bits/wordBits
	last := len(s.coefs) - 1
	z.Set(&s.coefs[last])
	for k := last - 1; k >= 0; k-- {
		z.Add(&s.coefs[k], mulHigh(&w.t1, z, x, n+s.words[k+1]-s.words[k]))
	}
	return z
}

// enclose returns (v ± 2^(slackBits+lost) ulp)·2^k at prec bits, using t1 and t2.
func (w *workspace) enclose(v *big.Int, lost, k, prec int) Interval {
	return w.encloseBoth(v, v, lost, k, prec)
}

// encloseBoth is enclose for the hull of two numbers.
func (w *workspace) encloseBoth(lo, hi *big.Int, lost, k, prec int) Interval {
	if lo.Cmp(hi) > 0 {
		lo, hi = hi, lo
	}
	slack := w.t2.Lsh(w.t2.SetInt64(1), uint(slackBits+lost))
	a := roundInt(w.t1.Sub(lo, slack), k-w.bits, prec, down)
	return Prec(prec).with(a, roundInt(w.t1.Add(hi, slack), k-w.bits, prec, up))
}

// expOf sets v and returns k such that eᵃ = v·2^k and about 1 ≤ v < 2, for |a| < maxExp.
func (w *workspace) expOf(a end) (k int) {
	// a = k·ln 2 + u. As |k| < 2^25, u errs by 2^26 ulp and v by 2^27; the
	// series adds 2·2^25, and each level a few more.
	w.t1.DivMod(w.load(&w.arg, a, 0), w.ln2(), &w.u)
	k = int(w.t1.Int64())
	var digits [levels]int64
	for i := range digits {
		digits[i] = w.takeDigit(&w.u, i+1)
	}
	w.horner(&w.v, &w.exp, &w.u)
	for i, digit := range digits {
		w.v.Set(w.mul(&w.t1, &w.v, w.exp.value(i+1, digit)))
	}
	return k
}

// logOf sets v to log a, for finite a > 0.
func (w *workspace) logOf(a end) {
	// a = 2^k·(1+u) with 0 ≤ u < 1, and k·ln 2 errs by 2^26 ulp at most.
	k := a.top() - 1
	w.load(&w.u, a, -k).SetBit(&w.u, w.bits, 0)
	w.v.Mul(w.ln2(), w.t1.SetInt64(int64(k)))
	for level := 1; level <= levels; level++ {
		// log(1+u) = log(1+c) + log(1 + (u−c)/(1+c)), with 3 ulp more error.
		digit := w.takeDigit(&w.u, level)
		w.v.Add(&w.v, w.log.value(level, digit))
		w.t1.Lsh(&w.u, uint(digitBits*level))
		w.u.QuoRem(&w.t1, w.t2.SetInt64(1<<(digitBits*level)+digit), &w.t3)
	}
	w.v.Add(&w.v, w.mul(&w.t1, w.horner(&w.s, &w.log, &w.u), &w.u))
}

// sinCosOf returns sin a and cos a in registers of w, with an error below
// 2^27 + 8|a| ulp.
func (w *workspace) sinCosOf(a end) (sin, cos *big.Int) {
	// a = octant·π/4 + u, where u errs by 2|octant| + 3 ulp. In an odd octant,
	// measure back from its end: a = quadrant·π/2 − u.
	w.t1.DivMod(w.load(&w.arg, a, 0), w.quarterPi(), &w.u)
	octant := w.t1.Bit(0) | w.t1.Bit(1)<<1 | w.t1.Bit(2)<<2
	if octant%2 == 1 {
		w.u.Sub(w.quarterPi(), &w.u)
	}
	var digits [levels]int64
	for i := range digits {
		digits[i] = w.takeDigit(&w.u, i+1)
	}
	sin, cos = &w.s, &w.c
	square := w.mul(&w.arg, &w.u, &w.u)
	w.mul(sin, w.horner(&w.v, &w.sin, square), &w.u)
	w.horner(cos, &w.cos, square)
	for i, digit := range digits {
		// A rotation keeps the length of the error, and adds 12 ulp at most.
		s, c := w.sin.value(i+1, digit), w.cos.value(i+1, digit)
		w.mul(&w.t1, sin, s)
		w.mul(&w.t2, cos, s)
		sin.Add(w.mul(&w.t3, sin, c), &w.t2)
		cos.Sub(w.mul(&w.t3, cos, c), &w.t1)
	}
	if octant%2 == 1 {
		sin.Neg(sin)
	}
	for range (octant + 1) / 2 {
		sin, cos = cos, sin.Neg(sin)
	}
	return sin, cos
}

// atanOf sets v to atan a, for 0 ≤ a ≤ ∞.
func (w *workspace) atanOf(a end) {
	one := w.c.Lsh(w.c.SetInt64(1), uint(w.bits))
	large := a.top() > 0
	if large { // atan a = π/2 − atan(1/a), and 1/a is kept just below 1
		a = endOfPow2(0).quo(a, w.bits, down)
	}
	if w.load(&w.u, a, 0).Cmp(one) == 0 {
		w.u.Sub(one, w.t1.SetInt64(1))
	}
	w.v.SetInt64(0)
	for level := 1; level <= levels; level++ {
		// atan u = atan c + atan((u−c)/(1+uc)), with 4 ulp more error.
		w.arg.Set(&w.u)
		digit := w.takeDigit(&w.u, level)
		w.v.Add(&w.v, w.atan.value(level, digit))
		w.t2.Rsh(w.t2.Mul(&w.arg, w.t1.SetInt64(digit)), uint(digitBits*level))
		w.u.QuoRem(w.t1.Lsh(&w.u, uint(w.bits)), w.t2.Add(&w.t2, one), &w.t3)
	}
	w.horner(&w.s, &w.atan, w.mul(&w.arg, &w.u, &w.u))
	w.v.Add(&w.v, w.mul(&w.t1, &w.s, &w.u))
	if large {
		w.v.Sub(w.t1.Lsh(w.quarterPi(), 1), &w.v)
	}
}

// erfSumOf sets v to S = Σ (2a²)ᵏ/(1·3·5⋯(2k+1)), with a relative error below
// 2^(slackBits−1) ulp, for a² ≤ bits.
func (w *workspace) erfSumOf(a end) {
	// The ratio of the terms falls, so an error in one term changes the sum by
	// at most S times as much. Each of the fewer than 2^27 steps makes 2 ulp, and
	// loading 2a² makes one. This covers the tail, whose terms come out as 0.
	w.load(&w.arg, a.mul(&a, 2*wordBits*len(a.mant), down), 1)
	term := w.u.Lsh(w.u.SetInt64(1), uint(w.bits))
	w.v.SetInt64(0)
	for odd := int64(3); term.Sign() != 0; odd += 2 {
		w.v.Add(&w.v, term)
		term.QuoRem(w.mul(&w.t1, term, &w.arg), w.t2.SetInt64(odd), &w.t3)
	}
}

package interval

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/relucert/relucert/exact"
)

// An end is ±∞ or the number ±mant·2^(wordBits·exp). The exponent counts
// words, so that a sum needs no shift. The zero value is 0.
type end struct {
	mant     []big.Word // never changed; its first and last words are not 0
	exp      int32
	neg, inf bool // 0 is not neg
}

// maxExp bounds the binary exponent of an end, so that it is a rational of at
// most 2 MB. Beyond, an end is rounded outward to 0, 2^±maxExp or ∞.
const (
	maxExpBits = 24
	maxExp     = 1 << maxExpBits
)

// A direction of rounding.
type direction bool

const (
	down direction = false
	up   direction = true
)

func infinity(d direction) end { return end{inf: true, neg: d == down} }

// endOfPow2 returns 2^k.
func endOfPow2(k int) end {
	exp, shift := splitExp(k)
	return end{mant: []big.Word{1 << shift}, exp: int32(exp)}
}

// splitExp writes k as wordBits·words + shift.
func splitExp(k int) (words int, shift uint) {
	shift = uint(k) % wordBits
	return (k - int(shift)) / wordBits, shift
}

// roundWords rounds ±mant·2^(wordBits·exp) to prec bits, in the storage of mant.
func roundWords(mant []big.Word, exp int, neg bool, prec int, d direction) end {
	n := len(mant)
	for n > 0 && mant[n-1] == 0 {
		n--
	}
	if n == 0 {
		return end{}
	}
	away := neg == (d == down)
	size := n*wordBits - bits.LeadingZeros(uint(mant[n-1]))
	if top := size + exp*wordBits; top > maxExp || top <= -maxExp {
		return outOfRange(top > 0, away).withSign(neg)
	}
	low := 0
	if size > prec {
		low = int(uint(size-prec) / wordBits)
		unit := big.Word(1) << (uint(size-prec) % wordBits)
		dropped := mant[low] & (unit - 1)
		mant[low] -= dropped
		for i := low - 1; i >= 0 && dropped == 0; i-- {
			dropped = mant[i]
		}
		if away && dropped != 0 {
			for mant[low] += unit; mant[low] == 0; mant[low]++ {
				if low++; low == n {
					return endOfPow2((exp + n) * wordBits).withSign(neg)
				}
			}
		}
	}
	for mant[low] == 0 {
		low++
	}
	return end{mant: mant[low:n:n], exp: int32(exp + low), neg: neg}
}

// outOfRange rounds a positive number that is too large or too small.
func outOfRange(large, away bool) end {
	switch {
	case large && away:
		return infinity(up)
	case large:
		return endOfPow2(maxExp - 1)
	case away:
		return endOfPow2(-maxExp)
	}
	return end{}
}

// roundInt rounds m·2^exp to prec bits.
func roundInt(m *big.Int, exp, prec int, d direction) end {
	words, shift := splitExp(exp)
	return roundWords(shiftedWords(m.Bits(), shift), words, m.Sign() < 0, prec, d)
}

// shiftedWords returns x·2^shift in new storage, for shift < wordBits.
func shiftedWords(x []big.Word, shift uint) []big.Word {
	z := make([]big.Word, len(x)+1)
	z[len(x)] = addMulWords(z, x, 1<<shift)
	return z
}

// roundQuo rounds (num/den)·2^exp to prec bits, for den > 0.
func roundQuo(num, den *big.Int, exp, prec int, d direction) end {
	shift := max(0, prec+1+den.BitLen()-num.BitLen())
	var q, r big.Int
	q.QuoRem(q.Lsh(num, uint(shift)), den, &r)
	// q has more than prec bits, so no number of prec bits lies strictly
	// between q and q ± 1, and q ± ½ rounds as the true quotient does.
	q.Add(q.Lsh(&q, 1), big.NewInt(int64(r.Sign())))
	return roundInt(&q, exp-shift-1, prec, d)
}

// roundRat rounds r to prec bits.
func roundRat(r exact.Rat, prec int, d direction) end {
	p, q, exp := r.Parts()
	if size := r.Log2(); size > 2*maxExp || size < -2*maxExp {
		return outOfRange(size > 0, (r.Sign() < 0) == (d == down)).withSign(r.Sign() < 0)
	}
	if r.IsDyadic() {
		return roundInt(p, exp, prec, d)
	}
	return roundQuo(p, q, exp, prec, d)
}

func endOfFloat(f float64) end {
	if math.IsInf(f, 0) {
		return infinity(f > 0)
	}
	frac, exp := math.Frexp(f)
	return roundInt(big.NewInt(int64(frac*(1<<floatPrec))), exp-floatPrec, floatPrec, down)
}

// float rounds a to a float64.
func (a end) float(d direction) float64 {
	switch {
	case a.isZero():
		return 0
	case a.neg:
		return -a.negated().float(!d)
	case a.inf || a.top() > 1024 && d == up:
		return math.Inf(1)
	case a.top() > 1024:
		return math.MaxFloat64
	}
	// The float64s near a are the multiples of 2^unit, and their bit patterns
	// count them: up to +∞ at 2^1024, and from 0 among the subnormals.
	unit := max(a.top()-floatPrec, -1074)
	count := a.scaled(-unit).Uint64()
	if d == up && a.bottom() < unit {
		count++
	}
	return math.Float64frombits(uint64(unit+1074)<<52 + count)
}

// rat returns a, if it is finite.
func (a end) rat() (exact.Rat, bool) {
	m, exp := a.parts()
	return exact.Dyadic(m, exp), !a.inf
}

// parts returns m and exp with a = m·2^exp. The caller must not change m.
func (a end) parts() (m *big.Int, exp int) {
	m = new(big.Int).SetBits(a.mant)
	if a.neg {
		m.Neg(m)
	}
	return m, int(a.exp) * wordBits
}

// scaled returns ⌊a·2^k⌋.
func (a end) scaled(k int) *big.Int {
	m, exp := a.parts()
	return shiftInt(new(big.Int), m, exp+k)
}

// shiftInt sets z to ⌊x·2^k⌋.
func shiftInt(z, x *big.Int, k int) *big.Int {
	if k < 0 {
		return z.Rsh(x, uint(-k))
	}
	return z.Lsh(x, uint(k))
}

func (a end) isZero() bool { return len(a.mant) == 0 && !a.inf }

func (a end) sign() int {
	switch {
	case a.neg:
		return -1
	case a.isZero():
		return 0
	}
	return 1
}

func (a end) withSign(neg bool) end {
	a.neg = neg && !a.isZero()
	return a
}

func (a end) negated() end { return a.withSign(!a.neg) }

// top returns the k with 2^(k−1) ≤ |a| < 2^k. For 0 and ∞ it is beyond ±maxExp.
func (a end) top() int {
	switch {
	case a.inf:
		return 2 * maxExp
	case len(a.mant) == 0:
		return -2 * maxExp
	}
	return a.topWord()*wordBits - bits.LeadingZeros(uint(a.mant[len(a.mant)-1]))
}

func (a end) topWord() int { return int(a.exp) + len(a.mant) }

// bottom returns the largest k such that a/2^k is an integer, for finite a ≠ 0.
func (a end) bottom() int { return int(a.exp)*wordBits + bits.TrailingZeros(uint(a.mant[0])) }

func (a end) cmp(b end) int {
	switch {
	case a.neg != b.neg:
		return a.sign() - b.sign()
	case a.neg:
		return b.cmpAbs(a)
	}
	return a.cmpAbs(b)
}

func (a end) cmpAbs(b end) int {
	i, j := len(a.mant)-1, len(b.mant)-1
	if i < 0 || j < 0 || a.topWord() != b.topWord() {
		return cmp.Compare(a.top(), b.top())
	}
	for ; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a.mant[i] != b.mant[j] {
			return cmp.Compare(a.mant[i], b.mant[j])
		}
	}
	return i - j
}

func minEnd(a, b end) end {
	if a.cmp(b) <= 0 {
		return a
	}
	return b
}

func maxEnd(a, b end) end {
	if a.cmp(b) >= 0 {
		return a
	}
	return b
}

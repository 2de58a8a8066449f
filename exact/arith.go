package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Neg returns −x.
func (x Rat) Neg() Rat {
	if x.wide != nil {
		// The copy shares its digits with x, and neither is ever modified.
		p := new(big.Int).SetBits(x.wide.p.Bits())
		if x.wide.p.Sign() > 0 {
			p.Neg(p)
		}
		x.wide = &bigs{p, x.wide.q}
	}
	x.small.p = -x.small.p
	return x
}

// Abs returns |x|.
func (x Rat) Abs() Rat {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// ReLU returns ρ(x) = max(0, x).
func (x Rat) ReLU() Rat {
	if x.Sign() < 0 {
		return Rat{}
	}
	return x
}

// Shift returns x·2^k.
func (x Rat) Shift(k int) Rat {
	if !x.IsZero() {
		x.exp += int64(k)
	}
	return x
}

// Inv returns 1/x. It panics if x is 0.
func (x Rat) Inv() Rat {
	if x.IsZero() {
		panic("exact: division by zero")
	}
	if x.wide == nil {
		p := int64(x.Sign()) * (x.small.qLess1 + 1)
		return Rat{small: words{p, int64(magnitude(x.small.p)) - 1}, exp: -x.exp}
	}
	p, q, _ := x.Parts()
	if p.Sign() < 0 {
		q.Neg(q)
	}
	return fromBigs(q, p.Abs(p), -x.exp)
}

// Sub returns x − y.
func (x Rat) Sub(y Rat) Rat { return x.Add(y.Neg()) }

// Quo returns x/y. It panics if y is 0.
func (x Rat) Quo(y Rat) Rat { return x.Mul(y.Inv()) }

// Add returns x + y.
func (x Rat) Add(y Rat) Rat {
	switch {
	case x.IsZero():
		return y
	case y.IsZero():
		return x
	case x.exp < y.exp:
		x, y = y, x
	}
	if x.wide == nil && y.wide == nil {
		if sum, ok := addWords(x.small, y.small, x.exp-y.exp); ok {
			return sum.Shift(bitCount(y.exp))
		}
	}
	// With g = gcd(b, d), a/b + c/d = t/((b/g)·d) for t = a(d/g) + c(b/g),
	// and t can share a factor only with g.
	a, b := x.odd()
	c, d := y.odd()
	g := commonFactor(b, d)
	b = divide(b, g)
	t := new(big.Int).Lsh(times(a, divide(d, g)), uint(bitCount(x.exp-y.exp)))
	if t.Add(t, times(c, b)).Sign() == 0 {
		return Rat{}
	}
	g = commonFactor(t, g)
	return fromBigs(divide(t, g), times(b, divide(d, g)), y.exp)
}

// addWords returns x·2^shift + y, if every step fits in a word.
func addWords(x, y words, shift int64) (Rat, bool) {
	a, c, q, g := x.p, y.p, int64(1), int64(1)
	if x.qLess1|y.qLess1 != 0 {
		b, d := x.qLess1+1, y.qLess1+1
		g = gcd(b, d)
		var okA, okC, okQ bool
		a, okA = mulWords(a, d/g)
		c, okC = mulWords(c, b/g)
		q, okQ = mulWords(b/g, d)
		if !okA || !okC || !okQ {
			return Rat{}, false
		}
	}
	if int64(bits.Len64(magnitude(a)))+shift > 62 || bits.Len64(magnitude(c)) > 62 {
		return Rat{}, false
	}
	sum := fromWord(a<<shift+c, 0)
	if q != 1 && !sum.IsZero() {
		g = gcd(sum.small.p, g)
		sum.small = words{sum.small.p / g, q/g - 1}
	}
	return sum, true
}

// Mul returns x·y.
func (x Rat) Mul(y Rat) Rat {
	if x.IsZero() || y.IsZero() {
		return Rat{}
	}
	exp := x.exp + y.exp
	if x.wide != nil {
		x, y = y, x
	}
	switch {
	case x.wide != nil:
	case y.wide == nil:
		if product, ok := mulFractions(x.small, y.small); ok {
			return Rat{small: product, exp: exp}
		}
	case x.small == words{p: 1}:
		return Rat{exp: exp, wide: y.wide}
	case x.small == words{p: -1}:
		return Rat{exp: exp, wide: y.Neg().wide}
	}
	a, b := x.odd()
	c, d := y.odd()
	g, h := commonFactor(a, d), commonFactor(c, b)
	p := new(big.Int).Mul(divide(a, g), divide(c, h))
	return fromBigs(p, times(divide(b, h), divide(d, g)), exp)
}

// mulFractions returns x·y, if it fits in words.
func mulFractions(x, y words) (words, bool) {
	if x.qLess1|y.qLess1 == 0 {
		p, ok := mulWords(x.p, y.p)
		return words{p: p}, ok
	}
	b, d := x.qLess1+1, y.qLess1+1
	g, h := gcd(x.p, d), gcd(y.p, b)
	p, okP := mulWords(x.p/g, y.p/h)
	q, okQ := mulWords(b/h, d/g)
	return words{p, q - 1}, okP && okQ
}

// Pow returns x^k, with 0^0 = 1. It panics if x is 0 and k is negative.
func (x Rat) Pow(k int) Rat {
	if k < 0 {
		x, k = x.Inv(), -k
	}
	switch {
	case k == 1:
		return x
	case k == 2:
		return x.Mul(x)
	case x.small == words{p: 1}:
		return Rat{small: x.small, exp: x.exp * int64(k)}
	}
	p, q, _ := x.Parts()
	power := big.NewInt(int64(k))
	return fromBigs(p.Exp(p, power, nil), q.Exp(q, power, nil), x.exp*int64(k))
}

// Floor returns ⌊x⌋.
func (x Rat) Floor() Rat {
	if x.IsInt() {
		return x
	}
	num, den := x.Fraction()
	return fromBigs(num.Div(num, den), nil, 0)
}

// Ceil returns ⌈x⌉.
func (x Rat) Ceil() Rat { return x.Neg().Floor().Neg() }

// RoundUp returns the least multiple of 2^(x.Log2() − bits) that is at least x:
// a dyadic number that keeps about that many leading bits of x.
func (x Rat) RoundUp(bits int) Rat {
	shift := bits - x.Log2()
	return x.Shift(shift).Ceil().Shift(-shift)
}

// Cmp returns the sign of x − y.
func (x Rat) Cmp(y Rat) int {
	sign := x.Sign()
	if sign != y.Sign() || sign == 0 {
		return cmp.Compare(sign, y.Sign())
	}
	if gap := x.Log2() - y.Log2(); gap < -1 || gap > 1 {
		return sign * cmp.Compare(gap, 0)
	}
	if x.exp < y.exp {
		return -y.cmpCrosswise(x)
	}
	return x.cmpCrosswise(y)
}

// cmpCrosswise compares numbers of about one size, where x.exp ≥ y.exp.
func (x Rat) cmpCrosswise(y Rat) int {
	shift := x.exp - y.exp
	if x.wide == nil && y.wide == nil {
		left, okL := mulWords(x.small.p, y.small.qLess1+1)
		right, okR := mulWords(y.small.p, x.small.qLess1+1)
		if okL && okR && int64(bits.Len64(magnitude(left)))+shift < 64 {
			return cmp.Compare(left<<shift, right)
		}
	}
	a, b := x.odd()
	c, d := y.odd()
	return new(big.Int).Lsh(times(a, d), uint(shift)).Cmp(times(c, b))
}

// Equal reports whether x = y.
func (x Rat) Equal(y Rat) bool {
	if x.small != y.small || x.exp != y.exp {
		return false
	}
	if x.wide == nil || y.wide == nil || x.wide == y.wide {
		return x.wide == y.wide
	}
	a, b := x.wide, y.wide
	return a.p.Cmp(b.p) == 0 && (a.q == b.q || a.q != nil && b.q != nil && a.q.Cmp(b.q) == 0)
}

// Min returns the least of its arguments.
func Min(x Rat, others ...Rat) Rat {
	for _, y := range others {
		if y.Cmp(x) < 0 {
			x = y
		}
	}
	return x
}

// Max returns the greatest of its arguments.
func Max(x Rat, others ...Rat) Rat {
	for _, y := range others {
		if y.Cmp(x) > 0 {
			x = y
		}
	}
	return x
}

func mulWords(a, b int64) (product int64, ok bool) {
	hi, lo := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

// gcd returns the greatest common divisor of odd a and b.
func gcd(a, b int64) int64 {
	u, v := magnitude(a), magnitude(b)
	for v > 1 {
		if u %= v; u == 0 {
			return int64(v)
		}
		u, v = v, u>>bits.TrailingZeros64(u)
	}
	return 1
}

// In the helpers below nil stands for 1, and a result may be an argument.

func commonFactor(a, b *big.Int) *big.Int {
	if a == nil || b == nil {
		return nil
	}
	if g := new(big.Int).GCD(nil, nil, a, b); g.BitLen() > 1 {
		return g
	}
	return nil
}

func divide(a, factor *big.Int) *big.Int {
	if factor == nil {
		return a
	}
	return new(big.Int).Quo(a, factor)
}

func times(a, b *big.Int) *big.Int {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	default:
		return new(big.Int).Mul(a, b)
	}
}

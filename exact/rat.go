package exact

import (
	"math"
	"math/big"
	"math/bits"
)

// A Rat is a rational number. The zero value is 0. Compare with [Rat.Cmp] or
// [Rat.Equal]; the operator == does not compile.
//
// It is stored as (p/q)·2^exp with p and q odd and coprime, so dyadic numbers
// never need a gcd and 2^-2000 is as cheap as ½. The form is unique: p and q
// are machine words exactly when both fit. On a 32-bit machine, operations may
// panic beyond exponents of ±2^29.
type Rat struct {
	_     [0]func()
	small words
	exp   int64
	wide  *bigs
}

// words is p/q in machine words. It stores q − 1, so that its zero value is 0/1.
type words struct{ p, qLess1 int64 }

// bigs is p/q at any size. A nil q stands for 1. Neither is ever modified.
type bigs struct{ p, q *big.Int }

// Int returns the integer n.
func Int(n int) Rat { return fromWord(int64(n), 0) }

// Frac returns p/q. It panics if q is 0.
func Frac(p, q int) Rat { return Int(p).Quo(Int(q)) }

// Pow2 returns 2^k.
func Pow2(k int) Rat { return Rat{small: words{p: 1}, exp: int64(k)} }

// Ints returns the given integers as a vector.
func Ints(ns ...int) []Rat {
	v := make([]Rat, len(ns))
	for i, n := range ns {
		v[i] = Int(n)
	}
	return v
}

// Dyadic returns m·2^exp.
func Dyadic(m *big.Int, exp int) Rat { return fromBigs(new(big.Int).Set(m), nil, int64(exp)) }

// FromBig returns the value of r.
func FromBig(r *big.Rat) Rat {
	q := new(big.Int).Set(r.Denom())
	z := q.TrailingZeroBits()
	return fromBigs(new(big.Int).Set(r.Num()), q.Rsh(q, z), -int64(z))
}

// FromFloat64 returns the exact value of f. It panics if f is not finite.
func FromFloat64(f float64) Rat {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		panic("exact: FromFloat64 of a value that is not finite")
	}
	m, e := math.Frexp(f)
	return fromWord(int64(m*(1<<53)), int64(e-53))
}

// fromWord returns p·2^exp.
func fromWord(p, exp int64) Rat {
	if p == 0 {
		return Rat{}
	}
	z := bits.TrailingZeros64(uint64(p))
	return Rat{small: words{p: p >> z}, exp: exp + int64(z)}
}

// fromBigs returns (p/q)·2^exp for q odd, positive and coprime to p, or nil.
// It takes ownership of p, and may keep q.
func fromBigs(p, q *big.Int, exp int64) Rat {
	if p.Sign() == 0 {
		return Rat{}
	}
	if z := p.TrailingZeroBits(); z > 0 {
		p.Rsh(p, z)
		exp += int64(z)
	}
	if q != nil && q.BitLen() == 1 {
		q = nil
	}
	switch {
	case !p.IsInt64() || q != nil && !q.IsInt64():
		return Rat{exp: exp, wide: &bigs{p, q}}
	case q == nil:
		return Rat{small: words{p: p.Int64()}, exp: exp}
	default:
		return Rat{small: words{p.Int64(), q.Int64() - 1}, exp: exp}
	}
}

// odd returns the odd parts p and q of x, for reading only. A nil q is 1.
func (x Rat) odd() (p, q *big.Int) {
	switch {
	case x.wide != nil:
		return x.wide.p, x.wide.q
	case x.small.qLess1 == 0:
		return big.NewInt(x.small.p), nil
	default:
		return big.NewInt(x.small.p), big.NewInt(x.small.qLess1 + 1)
	}
}

// oddBits returns the bit lengths of the odd parts p and q.
func (x Rat) oddBits() (p, q int) {
	switch {
	case x.wide == nil:
		return bits.Len64(magnitude(x.small.p)), bits.Len64(uint64(x.small.qLess1 + 1))
	case x.wide.q == nil:
		return x.wide.p.BitLen(), 1
	default:
		return x.wide.p.BitLen(), x.wide.q.BitLen()
	}
}

// Parts returns fresh p and q, odd and coprime with q > 0, such that
// x = (p/q)·2^exp. For 0 it returns 0, 1 and 0.
func (x Rat) Parts() (p, q *big.Int, exp int) {
	p, q = x.odd()
	if q == nil {
		q = big.NewInt(1)
	}
	return new(big.Int).Set(p), new(big.Int).Set(q), bitCount(x.exp)
}

// Fraction returns a fresh numerator and denominator of x, in lowest terms.
func (x Rat) Fraction() (num, den *big.Int) {
	num, den, exp := x.Parts()
	return num.Lsh(num, uint(max(exp, 0))), den.Lsh(den, uint(max(-exp, 0)))
}

// Big returns x as a fresh big.Rat.
func (x Rat) Big() *big.Rat {
	// Setting the parts through their references skips a needless gcd.
	num, den := x.Fraction()
	r := new(big.Rat).SetInt(num)
	r.Denom().Set(den)
	return r
}

// Float64 returns the float64 nearest to x, which is infinite if x is too
// large, and whether it equals x.
func (x Rat) Float64() (f float64, isExact bool) {
	switch e := x.Log2(); {
	case x.IsZero():
		return 0, true
	case e > 1024:
		return math.Inf(x.Sign()), false
	case e < -1077:
		return math.Copysign(0, float64(x.Sign())), false
	case x.wide == nil && x.small.qLess1 == 0 && magnitude(x.small.p) < 1<<53 && -1000 < e && e < 1000:
		return math.Ldexp(float64(x.small.p), int(x.exp)), true
	}
	// big.Rat calls some underflows exact.
	f, _ = x.Big().Float64()
	return f, !math.IsInf(f, 0) && FromFloat64(f).Equal(x)
}

// Int returns x as an int, and whether it is an integer that fits.
func (x Rat) Int() (n int, ok bool) {
	if !x.IsInt() || x.wide != nil || x.Log2() >= bits.UintSize-1 {
		return 0, false
	}
	return int(x.small.p << x.exp), true
}

// Sign returns −1, 0 or 1.
func (x Rat) Sign() int {
	if x.wide != nil {
		return x.wide.p.Sign()
	}
	return int(x.small.p>>63 | int64(uint64(-x.small.p)>>63))
}

// IsZero reports whether x is 0.
func (x Rat) IsZero() bool { return x.small.p == 0 && x.wide == nil }

// IsDyadic reports whether the denominator of x is a power of two.
func (x Rat) IsDyadic() bool { return x.small.qLess1 == 0 && (x.wide == nil || x.wide.q == nil) }

// IsInt reports whether x is an integer.
func (x Rat) IsInt() bool { return x.exp >= 0 && x.IsDyadic() }

// Log2 returns an e with 2^(e−1) < |x| < 2^(e+1). For dyadic x it is
// ⌊log₂|x|⌋. For 0 it is −1.
func (x Rat) Log2() int {
	p, q := x.oddBits()
	return p - q + bitCount(x.exp)
}

// Bits returns the size of the odd parts of x, which sets the cost of
// multiplying by it. Powers of two have size 2.
func (x Rat) Bits() int {
	p, q := x.oddBits()
	return p + q
}

// bitCount returns an exponent as an int, with room to add a few of them.
// Where an int has 32 bits, a cut-off exponent would be a wrong number.
func bitCount(exp int64) int {
	if bits.UintSize == 32 && magnitude(exp) >= 1<<29 {
		panic("exact: an exponent beyond ±2^29 needs a 64-bit machine")
	}
	return int(exp)
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return uint64(-n)
	}
	return uint64(n)
}

package interval

import (
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"
)

// An argument in [0,1) is reduced by tables, digitBits bits at a time, until
// it is below 2^−reducedBits.
const (
	digitBits   = 8
	levels      = 3
	reducedBits = levels * digitBits
)

// The tables of one fixed-point format, in which the integer n stands for
// n·2^−bits, and "ulp" means 2^−bits. Everything in them is computed when it
// is first needed, errs by less than 2 ulp, and is never changed.
type tables struct {
	bits                     int
	ln2, quarterPi           func() *big.Int
	exp, log, sin, cos, atan function
	workspaces               sync.Pool
}

// A function has its values at digit·2^(−digitBits·level), and a Taylor series
// for what remains of an argument.
type function struct {
	at     func(p, q int64) *big.Int
	values [levels][1 << digitBits]atomic.Pointer[big.Int]
	series func() *series
}

func (f *function) value(level int, digit int64) *big.Int {
	slot := &f.values[level-1][digit]
	v := slot.Load()
	if v == nil {
		v = f.at(digit, 1<<(digitBits*level))
		slot.Store(v)
	}
	return v
}

// formats holds the tables by the number that tablesFor gives to their format.
var formats [384]atomic.Pointer[tables]

// tablesFor returns tables of at least the given bits: a multiple of 64, and
// one of 16 steps between two powers of two, so that there are few formats.
func tablesFor(atLeast int) *tables {
	n := uint(atLeast-1) / 64
	coarse := max(0, bits.Len(n)-5)
	slot := &formats[16*coarse+int(n>>coarse)]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, newTables(64*int(n>>coarse+1)<<coarse))
	}
	return slot.Load()
}

func newTables(bits int) *tables {
	t := &tables{bits: bits}
	t.workspaces.New = func() any { return &workspace{tables: t} }
	t.ln2 = sync.OnceValue(func() *big.Int { return t.log1pAt(1, 1) })
	t.quarterPi = sync.OnceValue(func() *big.Int {
		// Machin: π/4 = 4·atan(1/5) − atan(1/239), to 10/256 ulp before the shift.
		wide := tables{bits: bits + 8}
		z := wide.atanAt(1, 5)
		return z.Rsh(z.Sub(z.Lsh(z, 2), wide.atanAt(1, 239)), 8)
	})
	t.exp.at, t.log.at, t.sin.at, t.cos.at, t.atan.at = t.expAt, t.log1pAt, t.sinAt, t.cosAt, t.atanAt

	lazy := func(argBits int, r ratio) func() *series {
		return sync.OnceValue(func() *series { return newSeries(bits, argBits, r) })
	}
	t.exp.series = lazy(reducedBits, expRatio)     // eᵘ
	t.log.series = lazy(reducedBits, logRatio)     // log(1+u)/u
	t.sin.series = lazy(2*reducedBits, sinRatio)   // sin(u)/u, in u²
	t.cos.series = lazy(2*reducedBits, cosRatio)   // cos(u), in u²
	t.atan.series = lazy(2*reducedBits, atanRatio) // atan(u)/u, in u²
	return t
}

// A ratio defines the power series Σ cₖzᵏ with c₀ = 1 and cₖ/cₖ₋₁ = num/den,
// which is at most 1 in size.
type ratio func(k int64) (num, den int64)

func expRatio(k int64) (num, den int64)   { return 1, k }
func logRatio(k int64) (num, den int64)   { return -k, k + 1 }
func sinRatio(k int64) (num, den int64)   { return -1, 2 * k * (2*k + 1) }
func cosRatio(k int64) (num, den int64)   { return -1, 2 * k * (2*k - 1) }
func atanRatio(k int64) (num, den int64)  { return 1 - 2*k, 2*k + 1 }
func atanhRatio(k int64) (num, den int64) { return 2*k - 1, 2*k + 1 }
func eulerRatio(k int64) (num, den int64) { return 2 * k, 2*k + 1 }

// The functions at p/q, for 0 ≤ p ≤ q ≤ 2^reducedBits.

func (t *tables) expAt(p, q int64) *big.Int { return t.sum(1, 1, expRatio, p, q) }
func (t *tables) sinAt(p, q int64) *big.Int { return t.sum(p, q, sinRatio, p*p, q*q) }
func (t *tables) cosAt(p, q int64) *big.Int { return t.sum(1, 1, cosRatio, p*p, q*q) }

// log(1+x) = 2·atanh(x/(2+x)).
func (t *tables) log1pAt(p, q int64) *big.Int {
	return t.sum(2*p, 2*q+p, atanhRatio, p*p, (2*q+p)*(2*q+p))
}

// Euler: atan x = x/(1+x²) · (1 + (2/3)z + (2·4)/(3·5)z² + …), with z = x²/(1+x²).
func (t *tables) atanAt(p, q int64) *big.Int {
	return t.sum(p*q, p*p+q*q, eulerRatio, p*p, p*p+q*q)
}

// sum returns (a/b)·Σ cₖ(p/q)ᵏ, where the second term is no larger than the
// first, and each later one at most half the one before.
//
// In units of 2^−32 ulp, a term errs by at most 2, since it halves the error
// of the one before and adds 1. So the first that comes out as 0 is at most 2,
// and the tail at most 4. With fewer than 2^30 terms that is less than 1 ulp,
// and the last shift adds less than another.
func (t *tables) sum(a, b int64, r ratio, p, q int64) *big.Int {
	const guard = 32
	var total, term, product, num, den, rest big.Int
	bigP, bigQ := big.NewInt(p), big.NewInt(q)
	term.Quo(term.Lsh(big.NewInt(a), uint(t.bits+guard)), big.NewInt(b))
	for k := int64(1); term.Sign() != 0; k++ {
		total.Add(&total, &term)
		n, d := r(k)
		num.Mul(rest.SetInt64(n), bigP)
		den.Mul(rest.SetInt64(d), bigQ)
		term.QuoRem(product.Mul(&term, &num), &den, &rest)
	}
	return total.Rsh(&total, guard)
}

// A series is a Taylor polynomial for 0 ≤ z < 2^−argBits. A coefficient that
// will be multiplied by zᵏ needs k·argBits fewer bits, and has only those words.
type series struct {
	coefs []big.Int
	words []int // the fractional words of each coefficient
}

// newSeries stops at the first term below 1 ulp. The terms fall by 2^−argBits
// at least, so the tail is less than 2 ulp.
func newSeries(bits, argBits int, r ratio) *series {
	const guard = 32 // c errs by less than k < 2^guard of its units
	s := &series{}
	c := new(big.Int).Lsh(big.NewInt(1), uint(bits+guard))
	for k := 0; c.BitLen() >= guard+k*argBits; k++ {
		spare := k * argBits / wordBits
		s.coefs = append(s.coefs, big.Int{})
		s.coefs[k].Rsh(c, uint(guard+spare*wordBits))
		s.words = append(s.words, bits/wordBits-spare)
		num, den := r(int64(k + 1))
		c.Quo(c.Mul(c, big.NewInt(num)), big.NewInt(den))
	}
	return s
}

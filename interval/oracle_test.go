package interval_test

import (
	"math/big"

	"github.com/ALTree/bigfloat"

	"github.com/relucert/relucert/exact"
)

// An oracle evaluates functions slowly, at that many bits, by methods that the
// package does not use: bigfloat, plain Taylor series, and Newton's iteration.
type oracle uint

func (o oracle) new() *big.Float            { return new(big.Float).SetPrec(uint(o)) }
func (o oracle) int(n int) *big.Float       { return o.new().SetInt64(int64(n)) }
func (o oracle) rat(r exact.Rat) *big.Float { return o.new().SetRat(r.Big()) }

func (o oracle) add(x, y *big.Float) *big.Float { return o.new().Add(x, y) }
func (o oracle) sub(x, y *big.Float) *big.Float { return o.new().Sub(x, y) }
func (o oracle) mul(x, y *big.Float) *big.Float { return o.new().Mul(x, y) }
func (o oracle) quo(x, y *big.Float) *big.Float { return o.new().Quo(x, y) }

func ratOf(x *big.Float) exact.Rat {
	r, _ := x.Rat(nil)
	return exact.FromBig(r)
}

// pi is the iteration of Gauss and Legendre.
func (o oracle) pi() *big.Float {
	a, b, t := o.int(1), o.new().Sqrt(big.NewFloat(0.5)), big.NewFloat(0.25)
	for p := 1; p < int(o); p *= 2 {
		mean := o.quo(o.add(a, b), o.int(2))
		gap := o.sub(a, mean)
		a, b, t = mean, o.new().Sqrt(o.mul(a, b)), o.sub(t, o.mul(o.int(p), o.mul(gap, gap)))
	}
	return o.quo(o.mul(a, a), t)
}

// sum adds term/weight(k) for k = 0, 1, …, multiplying term by z/den(k) between.
func (o oracle) sum(term, z *big.Float, den, weight func(k int) int) *big.Float {
	total := o.new()
	for k := 0; term.Sign() != 0 && (k == 0 || term.MantExp(nil) > total.MantExp(nil)-int(o)); k++ {
		total = o.add(total, o.quo(term, o.int(weight(k))))
		term = o.quo(o.mul(term, z), o.int(den(k+1)))
	}
	return total
}

// taylor is sin x or cos x for sign −1, and sinh x or cosh x for sign 1.
func (o oracle) taylor(x *big.Float, sign int, odd bool) *big.Float {
	first, offset := o.int(1), -1
	if odd {
		first, offset = x, 1
	}
	z := o.mul(o.int(sign), o.mul(x, x))
	return o.sum(first, z, func(k int) int { return 2 * k * (2*k + offset) }, func(int) int { return 1 })
}

func (o oracle) reduce(x *big.Float) *big.Float {
	if x.MantExp(nil) < 3 {
		return x
	}
	o += oracle(x.MantExp(nil))
	turn := o.mul(o.pi(), o.int(2))
	turns, _ := o.quo(x, turn).Int(nil)
	return o.sub(x, o.mul(turn, o.new().SetInt(turns)))
}

func (o oracle) sin(x *big.Float) *big.Float  { return o.taylor(o.reduce(x), -1, true) }
func (o oracle) cos(x *big.Float) *big.Float  { return o.taylor(o.reduce(x), -1, false) }
func (o oracle) tan(x *big.Float) *big.Float  { return o.quo(o.sin(x), o.cos(x)) }
func (o oracle) sinh(x *big.Float) *big.Float { return o.taylor(x, 1, true) }
func (o oracle) cosh(x *big.Float) *big.Float { return o.taylor(x, 1, false) }
func (o oracle) tanh(x *big.Float) *big.Float { return o.quo(o.sinh(x), o.cosh(x)) }
func (o oracle) sqrt(x *big.Float) *big.Float { return o.new().Sqrt(x) }
func (o oracle) log(x *big.Float) *big.Float  { return bigfloat.Log(x) }
func (o oracle) log2(x *big.Float) *big.Float { return o.quo(o.log(x), o.log(o.int(2))) }

// exp keeps the argument of bigfloat small, since it errs near −745.
func (o oracle) exp(x *big.Float) *big.Float {
	e := bigfloat.Exp(o.quo(x, o.int(4)))
	return o.mul(o.mul(e, e), o.mul(e, e))
}

// atan halves the angle four times, and sums Gregory's series.
func (o oracle) atan(x *big.Float) *big.Float {
	for range 4 {
		x = o.quo(x, o.add(o.int(1), o.sqrt(o.add(o.int(1), o.mul(x, x)))))
	}
	return o.sum(o.mul(x, o.int(16)), o.mul(x, x), func(int) int { return -1 }, func(k int) int { return 2*k + 1 })
}

// erf sums the alternating series, with bits to spare for its cancellation.
func (o oracle) erf(x *big.Float) *big.Float {
	square, _ := o.mul(x, x).Int64()
	o += oracle(2 * square)
	first := o.quo(o.mul(x, o.int(2)), o.sqrt(o.pi()))
	return o.sum(first, o.mul(x, x), func(k int) int { return -k }, func(k int) int { return 2*k + 1 })
}

package interval

import (
	"math"

	"github.com/relucert/relucert/exact"
)

// A Float is the set of reals {x : lo ≤ x ≤ hi} with float64 ends, or is
// undefined. Every operation F encloses its real counterpart f: x ∈ X implies
// f(x) ∈ F(X), and F(X) is undefined unless f exists on all of X. The zero
// value is {0}.
type Float struct {
	// lo < +∞ and hi > −∞. Both are NaN in an undefined Float, so that every
	// comparison with them is false.
	lo, hi float64
}

// floatPrec is the number of significant bits of a float64.
const floatPrec = 53

// Point returns {x}. An infinity or NaN, as overflow leaves it, gives the whole line.
func Point(x float64) Float {
	if math.Abs(x) <= math.MaxFloat64 {
		x = float64(x) // so that a caller's product is not fused into a later sum
		return Float{x, x}
	}
	return Float{}.Whole()
}

// Between returns [lo, hi]. An end that is infinite or NaN leaves its side
// unbounded. It panics if the ends are finite and reversed.
func Between(lo, hi float64) Float {
	if !(lo <= math.MaxFloat64) {
		lo = math.Inf(-1)
	}
	if !(hi >= -math.MaxFloat64) {
		hi = math.Inf(1)
	}
	if lo > hi {
		panic("interval: reversed ends")
	}
	return Float{float64(lo), float64(hi)} // as in Point
}

// Prec returns 53, the number of bits of each end.
func (Float) Prec() int { return floatPrec }

// Const returns the narrowest Float that contains r.
func (Float) Const(r exact.Rat) Float {
	if r.IsDyadic() {
		if f, isExact := r.Float64(); isExact {
			return Float{f, f}
		}
	}
	return New(r, floatPrec).Float()
}

// Int returns the narrowest Float that contains n.
func (x Float) Int(n int) Float {
	if f := float64(n); math.Abs(f) < 1<<floatPrec {
		return Float{f, f}
	}
	return x.Const(exact.Int(n))
}

// Span returns the narrowest Float that contains [lo, hi]. It panics if lo > hi.
func (Float) Span(lo, hi exact.Rat) Float { return Interval{}.Span(lo, hi).Float() }

// FromFloat returns f.
func (Float) FromFloat(f Float) Float { return f }

// Pi encloses π.
func (Float) Pi() Float { return Float{0x1.921fb54442d18p1, 0x1.921fb54442d19p1} }

// E encloses Euler's number.
func (Float) E() Float { return Float{0x1.5bf0a8b145769p1, 0x1.5bf0a8b14576ap1} }

// Whole returns the real line: a number that exists, of unknown size.
func (Float) Whole() Float { return Float{math.Inf(-1), math.Inf(1)} }

// Undefined returns the result of an operation that may not exist.
func (Float) Undefined() Float { return Float{math.NaN(), math.NaN()} }

// Hull returns the narrowest interval that contains x and y.
func (x Float) Hull(y Float) Float { return Float{min(x.lo, y.lo), max(x.hi, y.hi)} }

// Intersect returns x ∩ y, and whether it has a member. If one of them is
// undefined, so is the result; so is an empty one.
func (x Float) Intersect(y Float) (Float, bool) {
	z := Float{max(x.lo, y.lo), min(x.hi, y.hi)}
	if z.lo <= z.hi {
		return z, true
	}
	return x.Undefined(), false
}

// pointOf returns {v}, for a number v taken from x.
func (x Float) pointOf(v float64) Float {
	if !x.Defined() {
		return x
	}
	return Point(v)
}

// Lower returns the lower end as a point, or the whole line if it is infinite.
func (x Float) Lower() Float { return x.pointOf(x.lo) }

// Upper returns the upper end as a point, or the whole line if it is infinite.
func (x Float) Upper() Float { return x.pointOf(x.hi) }

// Mid returns a point of x: about the middle, or the nearest to 0 if x is unbounded.
func (x Float) Mid() Float { return x.pointOf(x.mid()) }

func (x Float) mid() float64 {
	m := float64(x.lo/2) + float64(x.hi/2)
	if x.lo <= m && m <= x.hi && x.Bounded() {
		return m
	}
	return min(max(0, x.lo), x.hi)
}

// Rad returns a point r with x ⊆ Mid ± r, or the whole line if x is unbounded.
func (x Float) Rad() Float {
	m := x.mid()
	return x.pointOf(max(addUp(x.hi, -m), addUp(m, -x.lo)))
}

// Mag returns the largest |x| as a point, or the whole line if x is unbounded.
func (x Float) Mag() Float { return x.pointOf(max(-x.lo, x.hi)) }

// Defined reports whether every operation that led to x exists on its whole argument.
func (x Float) Defined() bool { return x.lo <= x.hi }

// Bounded reports whether x is defined and has finite ends.
func (x Float) Bounded() bool { return x.lo >= -math.MaxFloat64 && x.hi <= math.MaxFloat64 }

// IsPoint reports whether x has a single member.
func (x Float) IsPoint() bool { return x.lo == x.hi }

// IsZero reports whether x is {0}.
func (x Float) IsZero() bool { return x.lo == 0 && x.hi == 0 }

// Positive reports whether certainly x > 0.
func (x Float) Positive() bool { return x.lo > 0 }

// Negative reports whether certainly x < 0.
func (x Float) Negative() bool { return x.hi < 0 }

// NonNegative reports whether certainly x ≥ 0.
func (x Float) NonNegative() bool { return x.lo >= 0 }

// NonPositive reports whether certainly x ≤ 0.
func (x Float) NonPositive() bool { return x.hi <= 0 }

// Contains reports whether x is defined and r is a member.
func (x Float) Contains(r exact.Rat) bool { return x.Interval(floatPrec).Contains(r) }

// Less decides x < y.
func (x Float) Less(y Float) Truth { return truth(x.hi < y.lo, x.lo >= y.hi) }

// LessEq decides x ≤ y.
func (x Float) LessEq(y Float) Truth { return truth(x.hi <= y.lo, x.lo > y.hi) }

// Lo returns the lower end, which is −∞ if x is undefined.
func (x Float) Lo() float64 {
	if x.Defined() {
		return x.lo
	}
	return math.Inf(-1)
}

// Hi returns the upper end, which is +∞ if x is undefined.
func (x Float) Hi() float64 {
	if x.Defined() {
		return x.hi
	}
	return math.Inf(1)
}

// LoRat returns the lower end, if x is defined and that end is finite.
func (x Float) LoRat() (exact.Rat, bool) { return x.Interval(floatPrec).LoRat() }

// HiRat returns the upper end, if x is defined and that end is finite.
func (x Float) HiRat() (exact.Rat, bool) { return x.Interval(floatPrec).HiRat() }

// Ends returns both ends, if x is bounded.
func (x Float) Ends() (lo, hi exact.Rat, ok bool) { return x.Interval(floatPrec).Ends() }

// Float returns x.
func (x Float) Float() Float { return x }

// Interval returns the same set, to be computed with at prec bits.
func (x Float) Interval(prec int) Interval {
	z := Prec(prec)
	if !x.Defined() {
		return z.Undefined()
	}
	return z.with(endOfFloat(x.lo), endOfFloat(x.hi))
}

// Text prints x as [Interval.Text] does.
func (x Float) Text(digits int) string { return x.Interval(floatPrec).Text(digits) }

// String prints x with 17 digits, rounded outward.
func (x Float) String() string { return x.Interval(floatPrec).String() }

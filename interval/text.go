package interval

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/relucert/relucert/exact"
)

// FormatUp returns a decimal ≥ r of at most the given significant digits, such
// as 2.7183 or 1.5e-603, in a form that [exact.Parse] reads within its limit.
// It is r itself if r has so few digits.
func FormatUp(r exact.Rat, digits int) string { return format(r, digits, up) }

// FormatDown is like [FormatUp], and returns a decimal ≤ r.
func FormatDown(r exact.Rat, digits int) string { return format(r, digits, down) }

// Text prints x as [2.7182, 2.7183], rounded outward to the given significant
// digits. An infinite end is -inf or inf, and an undefined x is "undefined".
func (x Interval) Text(digits int) string {
	if x.undefined {
		return "undefined"
	}
	return "[" + x.lo.text(digits, down) + ", " + x.hi.text(digits, up) + "]"
}

// String prints x with as many digits as its precision has, rounded outward.
func (x Interval) String() string { return x.Text(int(float64(x.Prec())*log10of2) + 2) }

const log10of2 = math.Ln2 / math.Ln10

func (a end) text(digits int, d direction) string {
	if r, finite := a.rat(); finite {
		return format(r, digits, d)
	}
	if a.neg {
		return "-inf"
	}
	return "inf"
}

func format(r exact.Rat, digits int, d direction) string {
	switch {
	case digits < 1:
		panic("interval: fewer than one digit")
	case r.IsZero():
		return "0"
	case r.Log2() > maxExp || r.Log2() < -maxExp:
		return roundRat(r, floatPrec, d).text(digits, d)
	case r.Sign() < 0:
		return "-" + format(r.Neg(), digits, !d)
	}
	// The estimate leaves n with up to three digits too many. Dropping them one
	// by one in the same direction is the same as rounding once.
	exp := int(math.Floor(float64(r.Log2()-1)*log10of2)) - digits
	n := scaledByTen(r, -exp, digits, d)
	for ten := big.NewInt(10); len(n.String()) > digits; exp++ {
		n = divide(n, ten, d)
	}
	return layout(n.String(), exp, digits)
}

// scaledByTen rounds r·10^k, which has about the given digits, to an integer.
func scaledByTen(r exact.Rat, k, digits int, d direction) *big.Int {
	r = r.Shift(k)
	if magnitude(k) > uint(1000+2*digits+r.Bits()) {
		// 5^k is long and cannot cancel, so r is no short decimal: enclose it.
		x := New(r, 4*digits+128)
		x = x.Mul(x.Int(5).PowInt(k))
		if r, _ = x.LoRat(); d == up {
			r, _ = x.HiRat()
		}
		k = 0
	}
	num, den := r.Fraction()
	five := big.NewInt(5)
	if five.Exp(five, big.NewInt(int64(magnitude(k))), nil); k < 0 {
		return divide(num, den.Mul(den, five), d)
	}
	return divide(num.Mul(num, five), den, d)
}

// divide rounds num/den to an integer, for positive numbers.
func divide(num, den *big.Int, d direction) *big.Int {
	q, rest := new(big.Int).QuoRem(num, den, new(big.Int))
	if d == up && rest.Sign() != 0 {
		q.Add(q, big.NewInt(1))
	}
	return q
}

// layout writes n·10^exp, without an exponent if that takes few zeros.
func layout(n string, exp, digits int) string {
	point := len(n) + exp // the number is 0.n·10^point
	n = strings.TrimRight(n, "0")
	switch {
	case point < -3 || point > max(digits, 6):
		return strings.TrimSuffix(n[:1]+"."+n[1:], ".") + "e" + strconv.Itoa(point-1)
	case point <= 0:
		return "0." + strings.Repeat("0", -point) + n
	case point >= len(n):
		return n + strings.Repeat("0", point-len(n))
	}
	return n[:point] + "." + n[point:]
}

package exact

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// MaxBits limits the numbers that [Parse] reads: their numerator, their
// denominator and their power of two may each have about this many bits.
const MaxBits = 1 << 20

var (
	errSyntax   = errors.New("is not a number; write it like 3, -1/8, 0.1, 1e-30 or 3*2^-42")
	errTooLarge = fmt.Errorf("is past the limit of %d bits for digits and exponents", MaxBits)
	errCostly   = errors.New("combines long powers, which is past the limit; write it out or simplify it")
	errDivision = errors.New("divides by zero")
)

// Parse reads an exact number in base ten: 3, -1/8, 0.1, 1e-30, 2^-42 or
// -3*2^-2000. A pasted −, · or × means what it shows.
func Parse(text string) (Rat, error) {
	x, err := parseProduct(text)
	if err != nil {
		if runes := []rune(text); len(runes) > 40 {
			text = string(runes[:40]) + "…"
		}
		return Rat{}, fmt.Errorf("%q %w", text, err)
	}
	return x, nil
}

// MustParse is [Parse] for constants in programs. It panics on an error.
func MustParse(text string) Rat {
	x, err := Parse(text)
	if err != nil {
		panic("exact: " + err.Error())
	}
	return x
}

// parseProduct reads a sign and at most three powers joined by * and /.
func parseProduct(s string) (Rat, error) {
	for _, spelling := range [][2]string{{"−", "-"}, {"·", "*"}, {"×", "*"}, {"**", "^"}} {
		s = strings.ReplaceAll(s, spelling[0], spelling[1])
	}
	s, negative := cutSign(strings.TrimSpace(s))
	x, operator := Int(1), byte('*')
	if negative {
		x = x.Neg()
	}
	// A long power is refused where it could vanish again or needs a long gcd, so
	// that the work of reading a number shows in its text or in its value.
	length := len(s)
	for range 3 {
		end := strings.IndexAny(s, "*/")
		if end < 0 {
			end = len(s)
		}
		factor, err := parsePower(s[:end])
		if err == nil && operator == '/' {
			factor, err = boundedPower(factor, -1)
		}
		if err != nil {
			return Rat{}, err
		}
		if isLong(x, length) && (isLong(factor, length) || factor.IsZero()) || x.IsZero() && isLong(factor, length) {
			return Rat{}, errCostly
		}
		if x = x.Mul(factor); end == len(s) {
			return x, nil
		}
		operator, s = s[end], s[end+1:]
	}
	return Rat{}, errSyntax
}

// isLong reports whether x has far more bits than a text of this length spells out.
func isLong(x Rat, length int) bool { return x.Bits() > 1<<12+4*length }

func parsePower(s string) (Rat, error) {
	base, exponent, raised := strings.Cut(s, "^")
	x, err := parseDecimal(strings.TrimSpace(base))
	if err != nil || !raised {
		return x, err
	}
	if isLong(x, len(base)) {
		return Rat{}, errCostly
	}
	exponent = strings.TrimSpace(exponent)
	if strings.HasPrefix(exponent, "(") && strings.HasSuffix(exponent, ")") {
		exponent = exponent[1 : len(exponent)-1]
	}
	k, err := parseExponent(exponent)
	if err != nil {
		return Rat{}, err
	}
	return boundedPower(x, k)
}

func parseDecimal(s string) (Rat, error) {
	k := int64(0)
	if i := strings.IndexAny(s, "eE"); i >= 0 {
		var err error
		if k, err = parseExponent(s[i+1:]); err != nil {
			return Rat{}, err
		}
		s = s[:i]
	}
	whole, fraction, _ := strings.Cut(s, ".")
	digits := whole + fraction
	if digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return Rat{}, errSyntax
	}
	if len(digits) > MaxBits/3 {
		return Rat{}, errTooLarge
	}
	if strings.Trim(digits, "0") == "" {
		return Rat{}, nil
	}
	scale, err := boundedPower(Int(10), k-int64(len(fraction)))
	if n, tooLong := strconv.ParseInt(digits, 10, 64); tooLong == nil {
		return fromWord(n, 0).Mul(scale), err
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return fromBigs(n, nil, 0).Mul(scale), err
}

func parseExponent(s string) (int64, error) {
	k, err := strconv.ParseInt(s, 10, 32)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errTooLarge
	case err != nil:
		return 0, errSyntax
	}
	return k, nil
}

// boundedPower returns x^k, unless it is undefined or too large.
func boundedPower(x Rat, k int64) (Rat, error) {
	size := max(uint64(x.Bits()-2), magnitude(x.exp))
	switch {
	case x.IsZero() && k < 0:
		return Rat{}, errDivision
	case x.IsZero() && k > 0:
		return x, nil
	case k == 0:
		return Int(1), nil
	case k == -1:
		return x.Inv(), nil
	case size*magnitude(k) > MaxBits:
		return Rat{}, errTooLarge
	}
	return x.Pow(int(k)), nil
}

func cutSign(s string) (rest string, negative bool) {
	if rest, negative = strings.CutPrefix(s, "-"); negative {
		return rest, true
	}
	return strings.TrimPrefix(s, "+"), false
}

// String returns x in a form that [Parse] reads: an integer, a fraction, or,
// where that hides a long power of two, 2^-42 or 3*2^-42.
func (x Rat) String() string {
	if n, ok := x.Int(); ok {
		return strconv.Itoa(n)
	}
	if x.IsDyadic() && (x.exp < -16 || x.exp > 64) {
		p, _ := x.odd()
		factor := p.String() + "*"
		if p.BitLen() == 1 {
			factor = strings.TrimSuffix(factor, "1*")
		}
		return factor + "2^" + strconv.FormatInt(x.exp, 10)
	}
	return x.Big().RatString()
}

// MarshalText writes x as [Rat.String] does.
func (x Rat) MarshalText() ([]byte, error) { return []byte(x.String()), nil }

// UnmarshalText reads x as [Parse] does.
func (x *Rat) UnmarshalText(text []byte) (err error) {
	*x, err = Parse(string(text))
	return err
}

// AppendKey appends a self-delimiting encoding of x, for use in map keys:
// equal numbers, and only they, have equal encodings. It is not a file format.
func (x Rat) AppendKey(key []byte) []byte {
	key = binary.AppendVarint(key, x.exp)
	if x.wide == nil {
		return binary.AppendVarint(binary.AppendVarint(key, x.small.qLess1), x.small.p)
	}
	key = binary.AppendVarint(key, int64(x.Sign()-2)) // negative, which no qLess1 is
	for _, part := range []*big.Int{x.wide.p, x.wide.q} {
		var digits []big.Word
		if part != nil {
			digits = part.Bits()
		}
		key = binary.AppendUvarint(key, uint64(len(digits)))
		for _, digit := range digits {
			key = binary.LittleEndian.AppendUint64(key, uint64(digit))
		}
	}
	return key
}

// FormatPoint writes a point as 1/3 or (1/3, -1/2).
func FormatPoint(x []Rat) string {
	if len(x) == 1 {
		return x[0].String()
	}
	return "(" + join(x) + ")"
}

func join(x []Rat) string {
	parts := make([]string, len(x))
	for i, v := range x {
		parts[i] = v.String()
	}
	return strings.Join(parts, ", ")
}

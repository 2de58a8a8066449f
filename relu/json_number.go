package relu

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/relucert/relucert/exact"
)

// Numbers is a reading of the bare numbers in a JSON file, and a value of its
// key "numbers". A person who types 0.1 means one tenth, but a program that
// prints 5.960464477539063e-08 means the float64 2^-24.
type Numbers string

// The readings of a bare number.
const (
	ExactNumbers   Numbers = "exact"   // the decimal as written
	Float64Numbers Numbers = "float64" // the nearest float64
	Float32Numbers Numbers = "float32" // the nearest float32
)

func (s *scanner) numbers() (Numbers, error) {
	const want = `"exact", "float64" or "float32"`
	name, err := s.quoted(want)
	if n := Numbers(name); err != nil || n == ExactNumbers || n == Float64Numbers || n == Float32Numbers {
		return n, err
	}
	return "", fmt.Errorf(`"numbers" is %.40q; write %s`, name, want)
}

// readingOf returns the reading that a file asks for. Without the key it is
// float64 if no bare number has more than 17 significant digits and some
// fraction has 16 or 17. Faults are left for the parser to report.
func readingOf(text string) Numbers {
	s := scanner{text: text}
	if value, found := s.valueOf("numbers"); found {
		if n, err := value.numbers(); err == nil {
			return n
		}
	}
	reading := ExactNumbers
	for s.pos < len(text) {
		if text[s.pos] == '"' {
			if _, err := s.quoted(""); err != nil {
				break
			}
			continue
		}
		word := s.word()
		s.pos += max(len(word), 1)
		if len(word) < 16 {
			continue
		}
		switch digits, isFraction := significantDigits(word); {
		case digits > 17:
			return ExactNumbers
		case digits >= 16 && isFraction:
			reading = Float64Numbers
		}
	}
	return reading
}

// significantDigits counts the digits from the first that is not 0 to the last.
// A fraction has such a digit after its point, or a negative exponent.
func significantDigits(number string) (digits int, isFraction bool) {
	mantissa, exponent := number, ""
	if i := max(strings.IndexByte(number, 'e'), strings.IndexByte(number, 'E')); i >= 0 {
		mantissa, exponent = number[:i], number[i+1:]
	}
	_, fraction, _ := strings.Cut(mantissa, ".")
	core := strings.Trim(mantissa, "+-0.")
	return len(core) - strings.Count(core, "."), strings.Trim(fraction, "0") != "" || strings.HasPrefix(exponent, "-")
}

// number reads a weight or a bias.
func (r *jsonReader) number() (exact.Rat, error) {
	isString := r.peek() == '"'
	if n, ok := r.smallInteger(); ok {
		return exact.Int(n), nil
	}
	start := r.pos
	read := r.bareNumber
	if isString {
		read = r.quotedNumber
	}
	x, err := read()
	if err != nil && r.pos < len(r.text) {
		r.pos = start
	}
	return x, err
}

// smallInteger reads a bare integer below 10^7 < 2^24, on which all readings agree.
func (s *scanner) smallInteger() (n int, ok bool) {
	rest, negative := strings.CutPrefix(s.text[s.pos:], "-")
	i := 0
	for ; i < min(len(rest), 7) && rest[i]-'0' <= 9; i++ {
		n = 10*n + int(rest[i]-'0')
	}
	if i == 0 || i == len(rest) || rest[i] != ',' && rest[i] != ']' && rest[i] > ' ' {
		return 0, false
	}
	s.pos = len(s.text) - len(rest) + i
	if negative {
		n = -n
	}
	return n, true
}

func (r *jsonReader) quotedNumber() (exact.Rat, error) {
	text, err := r.quoted("")
	if err != nil {
		return exact.Rat{}, err
	}
	return r.exactly(text)
}

func (r *jsonReader) bareNumber() (exact.Rat, error) {
	word := r.word()
	if word == "" {
		return exact.Rat{}, r.expected("a number")
	}
	if r.pos += len(word); r.pos == len(r.text) {
		return exact.Rat{}, errCutOff
	}
	if c := r.text[r.pos]; c == '^' || c == '*' || c == '/' && !strings.HasPrefix(r.text[r.pos:], "//") {
		return exact.Rat{}, fmt.Errorf(`a number with %c needs quotes, like "1/8" or "3*2^-42"`, c)
	}
	if r.reading == "" {
		r.reading = readingOf(r.text)
	}
	if r.reading == ExactNumbers {
		x, err := r.exactly(word)
		if err == nil && !r.readingMatters {
			_, isFloat := x.Float64()
			r.readingMatters = !isFloat
		}
		return x, err
	}
	return r.nearestFloat(word)
}

func (r *jsonReader) nearestFloat(word string) (exact.Rat, error) {
	bits := 64
	if r.reading == Float32Numbers {
		bits = 32
	}
	f, err := strconv.ParseFloat(word, bits)
	suspect := err != nil || f == 0 || math.IsNaN(f) || math.IsInf(f, 0) || strings.ContainsAny(word, "xX")
	if r.readingMatters && !suspect {
		return exact.FromFloat64(f), nil
	}
	decimal, err := r.exactly(word)
	if err != nil {
		return exact.Rat{}, err
	}
	if suspect && !decimal.IsZero() {
		return exact.Rat{}, fmt.Errorf("%.40s is outside the range of %s, as which this file's bare numbers are read; put it in quotes", word, r.reading)
	}
	x := exact.FromFloat64(f)
	r.readingMatters = r.readingMatters || !x.Equal(decimal)
	return x, nil
}

// exactly is [exact.Parse] with a memory, and with a limit for the whole file:
// the eight bytes of 1e300000 stand for 87 kB.
func (r *jsonReader) exactly(text string) (exact.Rat, error) {
	if x, ok := r.knownNumbers[text]; ok {
		return x, nil
	}
	x, err := exact.Parse(text)
	if err != nil {
		if f, notFloat := strconv.ParseFloat(text, 64); notFloat == nil && (math.IsNaN(f) || math.IsInf(f, 0)) {
			err = fmt.Errorf("%s is not a finite number; did the training diverge?", text)
		}
		return x, err
	}
	if r.expansion += max(x.Bits()-8*len(text), 0); r.expansion > maxExpansion {
		return x, fmt.Errorf("the file's powers expand past the limit of %d bits in all", maxExpansion)
	}
	if len(r.knownNumbers) == maxKnownNumbers {
		clear(r.knownNumbers)
	}
	r.knownNumbers[text] = x
	return x, nil
}

const (
	maxExpansion    = 1 << 26
	maxKnownNumbers = 256
)

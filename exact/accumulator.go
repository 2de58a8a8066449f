package exact

import "math/big"

// An Accumulator carries a vector through a long chain of affine maps and ρ.
// It works in place, over one common denominator, so a map with dyadic entries
// costs neither an allocation nor a gcd. It is the one mutable type of this
// package, and must not be copied.
type Accumulator struct {
	values, spare []register // the vector, times the denominator
	denominator   register   // odd
	term, factor  big.Int
}

// A register is a mutable dyadic number: word, or if isLong then long·2^exp.
type register struct {
	word   Rat
	isLong bool
	long   big.Int
	exp    int64
}

func (r *register) set(x Rat) {
	if r.word, r.isLong = x, x.wide != nil; r.isLong {
		r.long.Set(x.wide.p)
		r.exp = x.exp
	}
}

func (r *register) get() Rat {
	if r.isLong {
		return fromBigs(new(big.Int).Set(&r.long), nil, r.exp)
	}
	return r.word
}

func (r *register) lengthen() {
	if !r.isLong {
		r.long.SetInt64(r.word.small.p)
		r.isLong, r.exp = true, r.word.exp
	}
}

// shorten drops trailing zeros, and moves to a word where that fits.
func (r *register) shorten() {
	if z := r.long.TrailingZeroBits(); z >= 32 || r.long.BitLen()-int(z) < 64 {
		r.long.Rsh(&r.long, z)
		r.exp += int64(z)
	}
	if r.long.IsInt64() {
		r.set(fromWord(r.long.Int64(), r.exp))
	}
}

// NewAccumulator returns an accumulator that holds x.
func NewAccumulator(x []Rat) *Accumulator {
	denominator := Int(1)
	for _, v := range x {
		if !v.IsDyadic() {
			_, q := v.Mul(denominator).odd()
			if q != nil {
				denominator = denominator.Mul(Dyadic(q, 0))
			}
		}
	}
	a := &Accumulator{values: make([]register, len(x))}
	a.denominator.set(denominator)
	for i, v := range x {
		a.values[i].set(v.Mul(denominator))
	}
	return a
}

// Values returns the vector.
func (a *Accumulator) Values() []Rat {
	x, scale := make([]Rat, len(a.values)), a.denominator.get().Inv()
	for i := range x {
		x[i] = a.values[i].get().Mul(scale)
	}
	return x
}

// ReLU applies ρ to every entry.
func (a *Accumulator) ReLU() {
	for i := range a.values {
		if r := &a.values[i]; r.isLong && r.long.Sign() < 0 || !r.isLong && r.word.small.p < 0 {
			r.word, r.isLong = Rat{}, false
		}
	}
}

// Apply replaces x by m·x + bias. It panics on an entry that it needs and
// that is not dyadic.
func (a *Accumulator) Apply(m Matrix, bias []Rat) {
	mustMatch("vector", len(a.values), m.cols)
	mustMatch("bias", len(bias), m.Rows())
	if cap(a.spare) < len(bias) {
		a.spare = make([]register, len(bias))
	}
	x, y := a.values, a.spare[:len(bias)]
	k := 0
	for i, end := range m.ends {
		sum := &y[i]
		sum.word, sum.isLong = Rat{}, false
		for ; k < end; k++ {
			if e := &m.entries[k]; x[e.Col].isLong || x[e.Col].word.small.p != 0 {
				a.addProduct(sum, &e.Value, &x[e.Col])
			}
		}
		if !bias[i].IsZero() {
			a.addProduct(sum, &bias[i], &a.denominator)
		}
		if sum.isLong {
			sum.shorten()
		}
	}
	a.values, a.spare = y, x
}

// addProduct adds w·x to sum.
func (a *Accumulator) addProduct(sum *register, w *Rat, x *register) {
	if !w.IsDyadic() {
		panic("exact: an accumulator takes only dyadic weights")
	}
	if !sum.isLong && !x.isLong && w.wide == nil {
		if p, ok := mulWords(w.small.p, x.word.small.p); ok && sum.addWord(p, w.exp+x.word.exp) {
			return
		}
	}
	term, exp := &x.long, w.exp+x.exp
	if !x.isLong {
		term, exp = a.term.SetInt64(x.word.small.p), w.exp+x.word.exp
	}
	add := (*big.Int).Add
	switch {
	case w.wide != nil:
		term = a.term.Mul(term, w.wide.p)
	case w.small.p == -1:
		add = (*big.Int).Sub
	case w.small.p != 1:
		term = a.term.Mul(term, a.factor.SetInt64(w.small.p))
	}
	switch sum.lengthen(); {
	case sum.long.Sign() == 0:
		sum.exp = exp
	case exp > sum.exp:
		term = a.term.Lsh(term, uint(bitCount(exp-sum.exp)))
	case exp < sum.exp:
		sum.long.Lsh(&sum.long, uint(bitCount(sum.exp-exp)))
		sum.exp = exp
	}
	add(&sum.long, &sum.long, term)
}

// addWord adds p·2^exp, for odd p, if the sum fits in a word.
func (r *register) addWord(p, exp int64) bool {
	x, y := r.word, Rat{small: words{p: p}, exp: exp}
	if x.small.p == 0 {
		r.word = y
		return true
	}
	if x.exp < y.exp {
		x, y = y, x
	}
	sum, ok := addWords(x.small, y.small, x.exp-y.exp)
	if ok {
		r.word = sum.Shift(bitCount(y.exp))
	}
	return ok
}

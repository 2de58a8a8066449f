package interval

import (
	"math/big"
	"slices"
)

// Each operation here returns the exact result, rounded once to prec bits.

func (a end) round(prec int, d direction) end {
	if len(a.mant) == 0 || a.top()-a.bottom() <= prec {
		return a
	}
	return roundWords(slices.Clone(a.mant), int(a.exp), a.neg, prec, d)
}

// add does not take opposite infinities. Like mul, it takes pointers only
// because two ends do not fit in the registers.
func (a *end) add(b *end, prec int, d direction) end {
	switch {
	case a.inf || b.isZero():
		return a.round(prec, d)
	case b.inf || a.isZero():
		return b.round(prec, d)
	case a.topWord() < b.topWord() || a.neg != b.neg && a.cmpAbs(*b) < 0:
		a, b = b, a
	}
	// Both a and the candidates for the result are multiples of the word at
	// grid, so all b below that word round alike: take a near one.
	small, smallExp := b.mant, int(b.exp)
	if grid := min(int(a.exp), a.topWord()-prec/wordBits-3); b.topWord() < grid {
		small, smallExp = small[:1], grid-1
	}
	exp := min(int(a.exp), smallExp)
	z := make([]big.Word, a.topWord()-exp+1)
	copy(z[int(a.exp)-exp:], a.mant)
	if a.neg == b.neg {
		addWords(z[smallExp-exp:], small)
	} else {
		subWords(z[smallExp-exp:], small)
	}
	return roundWords(z, exp, a.neg, prec, d)
}

// mul takes 0·∞ to be 0, since an infinite end stands for finite members.
func (a *end) mul(b *end, prec int, d direction) end {
	switch {
	case a.isZero() || b.isZero():
		return end{}
	case a.inf || b.inf:
		return infinity(a.neg == b.neg)
	}
	return roundWords(mulWords(a.mant, b.mant), int(a.exp+b.exp), a.neg != b.neg, prec, d)
}

// quo needs b > 0, and one of a and b finite.
func (a end) quo(b end, prec int, d direction) end {
	switch {
	case a.isZero() || b.inf:
		return end{}
	case a.inf:
		return a
	}
	num, i := a.parts()
	den, j := b.parts()
	return roundQuo(num, den, i-j, prec, d)
}

// shift returns a·2^k.
func (a end) shift(k, prec int, d direction) end {
	if len(a.mant) == 0 {
		return a
	}
	words, shift := splitExp(min(max(k, -4*maxExp), 4*maxExp))
	return roundWords(shiftedWords(a.mant, shift), int(a.exp)+words, a.neg, prec, d)
}

// sqrt needs a ≥ 0.
func (a end) sqrt(prec int, d direction) end {
	if len(a.mant) == 0 {
		return a
	}
	// With n = 4ᵖa an integer and s = ⌊√n⌋, s ≤ 2ᵖ√a < s+1, and s has over prec bits.
	p := max(prec+2-a.top()/2, 1-a.bottom()/2)
	n := a.scaled(2 * p)
	s := new(big.Int).Sqrt(n)
	if d == up && new(big.Int).Mul(s, s).Cmp(n) != 0 {
		s.Add(s, big.NewInt(1))
	}
	return roundInt(s, -p, prec, d)
}

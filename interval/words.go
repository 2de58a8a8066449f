package interval

import (
	"math/big"
	"math/bits"
	"slices"
)

// This file has arithmetic on natural numbers as little-endian words. On the
// few words of an end, math/big spends longer on dispatch than on arithmetic.

const wordBits = bits.UintSize

// addWords adds x to z, which is at least as long, modulo the size of z.
func addWords(z, x []big.Word) {
	var carry, sum uint
	for i, w := range x {
		sum, carry = bits.Add(uint(z[i]), uint(w), carry)
		z[i] = big.Word(sum)
	}
	for i := len(x); carry != 0 && i < len(z); i++ {
		sum, carry = bits.Add(uint(z[i]), 0, carry)
		z[i] = big.Word(sum)
	}
}

// subWords subtracts x from z, which is at least as long, modulo the size of z.
func subWords(z, x []big.Word) {
	var borrow, diff uint
	for i, w := range x {
		diff, borrow = bits.Sub(uint(z[i]), uint(w), borrow)
		z[i] = big.Word(diff)
	}
	for i := len(x); borrow != 0 && i < len(z); i++ {
		diff, borrow = bits.Sub(uint(z[i]), 0, borrow)
		z[i] = big.Word(diff)
	}
}

// addMulWords adds x·y to the first len(x) words of z and returns the carry.
func addMulWords(z, x []big.Word, y big.Word) big.Word {
	var carry uint
	z = z[:len(x)]
	for i, w := range x {
		hi, lo := bits.Mul(uint(w), uint(y))
		lo, c := bits.Add(lo, uint(z[i]), 0)
		hi, _ = bits.Add(hi, 0, c)
		lo, c = bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, c)
		z[i] = big.Word(lo)
	}
	return big.Word(carry)
}

// mulWords returns x·y in new storage, possibly with a leading zero.
func mulWords(x, y []big.Word) []big.Word {
	if len(x) > 5 && len(y) > 5 {
		var a, b, z big.Int
		return z.Mul(a.SetBits(x), b.SetBits(y)).Bits()
	}
	z := make([]big.Word, len(x)+len(y))
	for i, w := range y {
		z[i+len(x)] = addMulWords(z[i:], x, w)
	}
	return z
}

// mulHigh sets z to x·y/2^(wordBits·drop), with an error below 2, and returns
// it. It skips the words that cannot matter. z must not be x or y.
func mulHigh(z, x, y *big.Int, drop int) *big.Int {
	a, b := x.Bits(), y.Bits()
	size := len(a) + len(b) - drop
	if size <= 0 || len(a) == 0 || len(b) == 0 {
		return z.SetBits(z.Bits()[:0])
	}
	// Of each factor, what lies below the first size+1 words adds less than 2^−wordBits.
	a, b = a[max(0, len(a)-size-1):], b[max(0, len(b)-size-1):]
	drop = len(a) + len(b) - size
	if size > 8 {
		var u, v big.Int
		z.Rsh(z.Mul(u.SetBits(a), v.SetBits(b)), uint(drop*wordBits))
	} else {
		high := slices.Grow(z.Bits()[:0], size+1)[:size]
		mulColumns(high, a, b, drop)
		z.SetBits(high)
	}
	if (x.Sign() < 0) != (y.Sign() < 0) {
		z.Neg(z)
	}
	return z
}

// mulColumns sets z to the words of a·b from drop on. It starts two columns
// below them; the earlier columns add less than 2·len(a)/2^wordBits to z.
func mulColumns(z, a, b []big.Word, drop int) {
	var low, middle, high uint
	for k := max(0, drop-2); k < drop+len(z); k++ {
		first := max(0, k-len(b)+1)
		for i, j := first, k-first; i < len(a) && uint(j) < uint(len(b)); i, j = i+1, j-1 {
			hi, lo := bits.Mul(uint(a[i]), uint(b[j]))
			var carry uint
			low, carry = bits.Add(low, lo, 0)
			middle, carry = bits.Add(middle, hi, carry)
			high, _ = bits.Add(high, 0, carry)
		}
		if k >= drop {
			z[k-drop] = big.Word(low)
		}
		low, middle, high = middle, high, 0
	}
}

// Package interval computes with rigorous enclosures of real numbers.
//
// # The guarantee
//
// Every operation F encloses its real counterpart f: x ∈ X implies f(x) ∈ F(X).
// If f might not exist somewhere on X, as for 1/X with 0 ∈ X, the result is
// undefined, and so is everything computed from it. An undefined value has no
// bounds and decides no comparison. Overflow gives an infinite end and
// underflow a zero one, never a wrong finite one. A comparison is [True] or
// [False] only when that is certain, and decimals are rounded outward.
//
// # Two kernels
//
// [Float] has float64 ends and never allocates on ordinary arguments.
// [Interval] has ends of any precision, with exponents up to ±2^24. Both are
// immutable values with the same methods, listed by [Kernel], and are safe for
// concurrent use. Sums, products, quotients and square roots are the narrowest
// possible, so exact results stay exact (a Float below 2^−960 may be one place
// wider). Elementary functions are within a few units of the last place.
//
// # The method
//
// Nothing rests on the accuracy of package math, which promises none, or on
// whether the compiler fuses multiply-adds. Float uses the operations that
// IEEE 754 rounds correctly, and finds the direction of each rounding from its
// exact error. Interval computes with integers. An elementary function reduces
// its argument with tables, sums a short Taylor series, and widens the result
// by an error bound that is derived beside the code. Each table entry is
// computed on first use, in integer arithmetic, and Float takes its tables and
// its hard arguments from Interval.
package interval

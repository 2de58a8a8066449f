// Package exact is arithmetic without rounding: rationals, sparse matrices,
// polynomials and boxes. Every value is immutable, so values may be shared
// freely, also between goroutines.
package exact

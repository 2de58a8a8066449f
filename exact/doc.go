// Package exact is arithmetic without rounding: rationals, sparse matrices,
// polynomials and boxes. These are immutable, so they may be shared
// freely, also between goroutines.
package exact

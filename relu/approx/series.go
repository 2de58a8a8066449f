package approx

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
)

// A Series is a power series Σ aₖxᵏ with summable rational coefficients, and the
// closed form of its sum. The zero value is not a series.
type Series struct {
	dim int

	// The series is g(u(x)), for a polynomial u and g(t) = Σ coefficient(j)·tʲ.
	// Either g(t) = t and coefficient is nil, or u is linear without a constant term.
	u           exact.Poly
	g           expr.Expr
	coefficient func(j int) exact.Rat

	majorant expr.Expr // Σ |coefficient(j)|·tʲ
}

// ExpSeries returns the series of exp(c₁x₁ + ⋯ + c_d·x_d).
func ExpSeries(c ...exact.Rat) Series { return seriesAlong(c, "exp(x)", "exp(x)", inverseFactorial) }

// SineSeries returns the series of sin(c₁x₁ + ⋯ + c_d·x_d).
func SineSeries(c ...exact.Rat) Series {
	return seriesAlong(c, "sin(x)", "sinh(x)", func(j int) exact.Rat {
		return inverseFactorial(j).Mul(exact.Int([...]int{0, 1, 0, -1}[j%4]))
	})
}

// GeometricSeries returns the series of 1/(1 − c₁x₁ − ⋯ − c_d·x_d). It panics unless
// Σ|cᵢ| < 1, which makes it summable.
func GeometricSeries(c ...exact.Rat) Series {
	s := seriesAlong(c, "1/(1-x)", "1/(1-x)", func(int) exact.Rat { return exact.Int(1) })
	if normOf(s.u).Cmp(exact.Int(1)) >= 0 {
		panic(fmt.Sprintf("approx: the geometric series of %v is not summable", s.u))
	}
	return s
}

// PolynomialSeries returns p as a series in d variables. It panics if p has others.
func PolynomialSeries(p exact.Poly, d int) Series {
	checkVariables(p, d)
	return Series{dim: d, u: p, g: expr.Input(0, 1), majorant: expr.Input(0, 1)}
}

func checkVariables(p exact.Poly, d int) {
	if d < 1 || slices.ContainsFunc(p.Vars(), func(v int) bool { return v >= d }) {
		panic(fmt.Sprintf("approx: %v is not a polynomial in %d variables", p, d))
	}
}

func seriesAlong(c []exact.Rat, g, majorant string, coefficient func(int) exact.Rat) Series {
	s := Series{dim: len(c), g: expr.MustTarget(g), majorant: expr.MustTarget(majorant), coefficient: coefficient}
	for i := range c {
		s.u = s.u.Add(exact.Var(i).Scale(c[i]))
	}
	checkVariables(s.u, s.dim)
	return s
}

func inverseFactorial(j int) exact.Rat {
	inverse := exact.Int(1)
	for i := 2; i <= j; i++ {
		inverse = inverse.Quo(exact.Int(i))
	}
	return inverse
}

// normOf returns the sum of the absolute values of the coefficients of p.
func normOf(p exact.Poly) exact.Rat {
	var norm exact.Rat
	for _, c := range p.Terms() {
		norm = norm.Add(c.Abs())
	}
	return norm
}

// Dim returns the number of variables.
func (s Series) Dim() int { return s.dim }

// Target returns the sum of the series.
func (s Series) Target() expr.Expr { return s.g.Compose(expr.FromPoly(s.u, s.dim)) }

// String returns the sum of the series, as text.
func (s Series) String() string { return s.Target().String() }

// Norm returns ‖a‖ = Σ|aₖ|, as a constant. Different powers of a linear u have no
// monomial in common, and ‖uʲ‖ = ‖u‖ʲ by the multinomial theorem.
func (s Series) Norm() expr.Expr { return s.majorant.Compose(expr.Number(normOf(s.u))) }

// Truncation returns the terms of degree at most p. For an infinite series, it panics
// with [ErrTooLarge] past [MaxDegree], or if there could be more than [MaxTerms].
func (s Series) Truncation(p int) exact.Poly {
	var terms []exact.Poly
	if s.coefficient == nil {
		for monomial, c := range s.u.Terms() {
			if monomial.Degree() <= p {
				terms = append(terms, exact.Term(c, monomial))
			}
		}
		return exact.SumOf(terms...)
	}
	if count, ok := monomialsUpTo(p, len(s.u.Vars())); !ok || p > MaxDegree || count.Cmp(exact.Int(MaxTerms)) > 0 {
		panic(fmt.Errorf("%w: a series may be cut off at a degree of up to %d, and %d terms", ErrTooLarge, MaxDegree, MaxTerms))
	}
	for j, power := 0, constant(1); j <= p; j, power = j+1, power.Mul(s.u) {
		terms = append(terms, power.Scale(s.coefficient(j)))
	}
	return exact.SumOf(terms...)
}

// monomialsUpTo counts the monomials of degree at most p in d variables, unless they are too many.
func monomialsUpTo(p, d int) (exact.Rat, bool) {
	return expr.Apply(expr.Binom, expr.Int(p).Add(expr.Int(d)), expr.Int(d)).Rational()
}

// head returns the terms of g of degree at most p, by Horner's rule.
func (s Series) head(p int) expr.Expr {
	sum := expr.Number(s.coefficient(p))
	for j := p - 1; j >= 0; j-- {
		sum = sum.Mul(expr.Input(0, 1)).Add(expr.Number(s.coefficient(j)))
	}
	return sum
}

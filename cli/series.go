package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/approx"
)

const (
	seriesForms     = "exp(u), sin(u) or 1/(1-u) with a linear u, or a polynomial"
	analyticExample = "exp(x+y)"
)

// forTarget runs a construction that takes a function, which no lemma's
// parameter can be.
func (c buildCommand) forTarget() (relu.Network, error) {
	var params props.Params
	var build func(expr.Expr, props.Values) (relu.Network, error)
	switch {
	case len(c.Files) > 0:
		return relu.Network{}, errors.New("--target goes with no file")
	case c.Target.Inputs() > approx.MaxInputs:
		return relu.Network{}, fmt.Errorf("--target is past the limit of %d inputs", approx.MaxInputs)
	case c.ID == "analytic":
		params, build = props.Params{props.Real("0 < delta <= 1", ""), props.Real("0 < epsilon < 1", "")}, analyticFor
	case c.ID == "polynomial":
		params, build = props.Params{props.Integer("n >= 1", "")}, polynomialFor
	default:
		return relu.Network{}, errors.New("only analytic and polynomial take --target; the command approximate takes any analytic one")
	}
	values, err := c.complete(params)
	if err != nil {
		return relu.Network{}, err
	}
	return build(c.Target.Expr, values)
}

func polynomialFor(target expr.Expr, v props.Values) (relu.Network, error) {
	f, ok := target.Poly()
	if !ok {
		return relu.Network{}, errors.New("--target is no polynomial with rational coefficients, or too long to multiply out")
	}
	built, err := approx.CertifiedPolynomial(context.Background(), f, max(1, target.Inputs()), v.Int("n"))
	return built.Network(), err
}

func analyticFor(target expr.Expr, v props.Values) (relu.Network, error) {
	series, ok := seriesOf(target, max(2, target.Inputs()))
	if !ok {
		return relu.Network{}, errors.New("--target must be " + seriesForms +
			"; u has no constant, and in 1/(1-u) its coefficients' absolute values sum to less than 1")
	}
	return approx.Analytic(series, v.Rat("delta"), v.Rat("epsilon"))
}

// seriesOf recognizes the power series in dim variables that package approx has.
func seriesOf(target expr.Expr, dim int) (approx.Series, bool) {
	if f, ok := target.Poly(); ok {
		return approx.PolynomialSeries(f, dim), true
	}
	switch op := target.Op(); {
	case op == expr.Exp:
		if c, ok := linear(target.Arg(0), dim); ok {
			return approx.ExpSeries(c...), true
		}
	case op == expr.Sin:
		if c, ok := linear(target.Arg(0), dim); ok {
			return approx.SineSeries(c...), true
		}
	case op == expr.Div && target.Arg(0).Equal(expr.Int(1)):
		c, ok := linear(expr.Int(1).Sub(target.Arg(1)), dim)
		var norm exact.Rat
		for _, coefficient := range c {
			norm = norm.Add(coefficient.Abs())
		}
		if ok && norm.Cmp(exact.Int(1)) < 0 {
			return approx.GeometricSeries(c...), true
		}
	}
	return approx.Series{}, false
}

// linear returns the coefficients of u, if it is c₁x₁ + ⋯ + c_dim·x_dim.
func linear(u expr.Expr, dim int) ([]exact.Rat, bool) {
	f, ok := u.Poly()
	if constant, _ := f.Constant(); !ok || f.Degree() > 1 || !constant.IsZero() {
		return nil, false
	}
	c := make([]exact.Rat, dim)
	for i := range c {
		c[i] = f.Coefficient(exact.VarPower(i, 1))
	}
	return c, true
}

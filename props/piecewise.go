package props

import (
	"context"
	"strings"

	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props/notation"
)

// A Piece is a formula in x and the parameters, and where it applies.
type Piece struct{ Value, If string }

// Piecewise states that a network with one input realizes each formula where its
// condition holds. The formulas may use floor, so no engine certifies this: it
// is tested, mostly in the Domain, until it has a proof.
func (a Approximation) Piecewise(pieces ...Piece) Statement {
	p := piecewise{of: a}
	for _, text := range pieces {
		p.pieces = append(p.pieces, piece{expr.MustFormula(text.Value), expr.MustRelation(text.If)})
	}
	return p
}

type piecewise struct {
	of     Approximation
	pieces []piece
}

type piece struct {
	value     expr.Expr
	condition expr.Relation
}

func (p piecewise) checks() checks {
	c := p.of.checks()
	rows := make([]string, len(p.pieces))
	for i, piece := range p.pieces {
		p.of.Params.mustBind(append(piece.value.Variables(), piece.condition.Variables()...), func(name string) bool { return name == "x" })
		rows[i] = piece.value.LaTeX() + ` & \text{if } ` + piece.condition.LaTeX()
	}
	c.headline = notation.Math(`\mathrm{R}(` + p.of.symbol() + `)(x) = \begin{cases} ` + strings.Join(rows, ` \\ `) + ` \end{cases}`)
	domain := expr.MustDomain(p.of.Domain)
	side := func(v Values) exact.Range { return Must(domain.At(v.numbers())).Inner(128).Side(0) }
	c.property = func(t *rapid.T) {
		v := p.of.Params.Draw(t)
		failOn(t, p.checkAt(v, rapid.OneOf(Within(side(v)), Within(side(v)), Rational()).Draw(t, "x")))
	}
	c.search = func(_ context.Context, v Values) error {
		const cells = 16
		r := side(v)
		var grid []exact.Rat
		for k := -1; k <= cells+1; k++ {
			grid = append(grid, r.Lo.Add(r.Width().Mul(exact.Frac(k, cells))))
		}
		return p.checkAt(v, grid...)
	}
	return c
}

func (p piecewise) checkAt(v Values, points ...exact.Rat) error {
	net := p.of.network(v)
	for _, x := range points {
		at := v.With("x", x).numbers()
		for _, piece := range p.pieces {
			err := holds(piece.condition, at)
			if isViolation(err) {
				continue
			} else if err == nil {
				err = holds(expr.Compare(expr.Number(net.At(x)), expr.Equal, piece.value), at)
			}
			if err != nil {
				return Values{}.With("x", x).at(err)
			}
		}
	}
	return nil
}

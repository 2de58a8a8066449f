package expr

import (
	"errors"
	"slices"
	"strings"

	"github.com/relucert/relucert/interval"
)

// A Comparison is one of the signs < ≤ = ≠ ≥ >.
type Comparison uint8

// The comparisons.
const (
	Less Comparison = iota
	LessEq
	Equal
	NotEqual
	GreaterEq
	Greater
)

var comparisonSigns = [...]string{"<", "<=", "=", "!=", ">=", ">"}

// String returns c as it is parsed.
func (c Comparison) String() string { return comparisonSigns[c] }

// LaTeX returns c for mathematics mode.
func (c Comparison) LaTeX() string { return [...]string{"<", `\le`, "=", `\ne`, `\ge`, ">"}[c] }

// Holds reports whether a c b, given the sign of a − b.
func (c Comparison) Holds(sign int) bool {
	return [...]bool{sign < 0, sign <= 0, sign == 0, sign != 0, sign >= 0, sign > 0}[c]
}

// A Link compares two formulas.
type Link struct {
	Left       Expr
	Comparison Comparison
	Right      Expr
}

// A Relation is a chain of comparisons, such as 0 < delta <= 1. It holds if each
// link does. The zero value has no links, and is never decided.
type Relation struct{ links []Link }

// Compare returns the relation of one link.
func Compare(left Expr, c Comparison, right Expr) Relation { return Relation{[]Link{{left, c, right}}} }

// ParseRelation parses formulas joined by < <= = != >= >, or by ≤ ≠ ≥.
func ParseRelation(text string) (Relation, error) { return parse(text, formulas, (*parser).relation) }

// MustRelation is [ParseRelation] for a text in a program: it panics on an error.
func MustRelation(text string) Relation { return must(ParseRelation, text) }

func (p *parser) relation() (Relation, error) {
	var r Relation
	left, err := p.sum()
	for err == nil {
		c := slices.IndexFunc(comparisonSigns[:], p.accept)
		if c < 0 {
			break
		}
		var right Expr
		right, err = p.sum()
		r.links = append(r.links, Link{left, Comparison(c), right})
		left = right
	}
	if err == nil && len(r.links) == 0 {
		err = p.unexpected(`a comparison such as "<="`)
	}
	return r, err
}

// Links returns the comparisons of r, from left to right.
func (r Relation) Links() []Link { return slices.Clone(r.links) }

// Variables returns the names that occur in r, sorted.
func (r Relation) Variables() []string {
	var sides []Expr
	for _, link := range r.links {
		sides = append(sides, link.Left, link.Right)
	}
	return variablesOf(sides...)
}

// Substitute replaces the named variables, all at once.
func (r Relation) Substitute(by map[string]Expr) Relation {
	return r.mapSides(func(e Expr) Expr { return e.Substitute(by) })
}

// At replaces the variables that have a value by that value.
func (r Relation) At(values Values) Relation {
	return r.mapSides(func(e Expr) Expr { return e.At(values) })
}

func (r Relation) mapSides(f func(Expr) Expr) Relation {
	links := r.Links()
	for i, link := range links {
		links[i].Left, links[i].Right = f(link.Left), f(link.Right)
	}
	return Relation{links}
}

// String returns r as plain text, which parses back to the same relation.
func (r Relation) String() string { return r.format(Expr.String, Comparison.String) }

// LaTeX returns r for mathematics mode.
func (r Relation) LaTeX() string { return r.format(Expr.LaTeX, Comparison.LaTeX) }

func (r Relation) format(side func(Expr) string, sign func(Comparison) string) string {
	var words []string
	for i, link := range r.links {
		if i == 0 {
			words = append(words, side(link.Left))
		}
		words = append(words, sign(link.Comparison), side(link.Right))
	}
	return strings.Join(words, " ")
}

// Decide tells whether r holds at the given values: exactly where both sides are
// rational, and else by enclosures of rising precision. A tie between
// irrational sides may stay Unknown. It is an error if a variable has no value
// or a side is undefined.
func (r Relation) Decide(values Values) (interval.Truth, error) {
	if len(r.links) == 0 {
		return interval.Unknown, errors.New("the relation is empty")
	}
	truth := interval.True
	for _, link := range r.At(values).links {
		switch sign, known, err := Cmp(link.Left, link.Right); {
		case err != nil:
			return interval.Unknown, err
		case !known:
			truth = interval.Unknown
		case !link.Comparison.Holds(sign):
			return interval.False, nil
		}
	}
	return truth, nil
}

package props

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify"
)

// An Offer names a network that [Catalogue.Construction] has.
type Offer struct {
	ID          string // of a lemma for its first network, and else of a claim
	Params      Params
	Description string
}

// Offers lists the networks of the lemmas, without building any. Within a
// lemma, networks are told apart by their names, and by the targets that the
// statement has them approximate.
func (c *Catalogue) Offers() []Offer {
	var offers []Offer
	for _, entry := range c.Entries() {
		l, err := entry.define()
		if err != nil {
			continue // whoever uses that lemma is told
		}
		var seen []string
		for _, claim := range l.claims {
			a, ok := approximationOf(claim)
			key := a.Name
			if s, ok := claim.statement.(supError); ok && !claim.step && !s.bound.Equal(expr.Int(0)) {
				key += " " + a.Target
			}
			if !ok || slices.Contains(seen, key) {
				continue
			}
			offer := Offer{entry.id, slices.Clone(a.Params), entry.title}
			if len(seen) > 0 {
				offer.ID, offer.Description = l.id(claim), claim.statement.checks().headline.Plain()
			}
			offers, seen = append(offers, offer), append(seen, key, a.Name)
		}
	}
	return offers
}

// The limits on a network that a user asks for. Building one at these limits
// takes up to two gigabytes.
const (
	maxBuiltWeights = 1 << 22 // M
	maxBuiltEntries = 1 << 26 // L·W², since a file lists the zeros too
)

// Affordable refuses values at which the lemma's own bounds on L, W and M let
// the network pass the limits. It builds nothing.
func (c Construction) Affordable(given Values) (err error) {
	defer catch(&err)
	v := Must(c.of.Params.Complete(given))
	if slices.ContainsFunc(c.of.Params.grid(Values{}), func(listed Values) bool { return listed.String() == v.String() }) {
		return nil // every check builds this one, however loose its bounds
	}
	most := map[string]expr.Expr{"L": expr.Int(1), "W": expr.Int(1), "M": expr.Int(1)}
	for _, relation := range c.sizes {
		for _, link := range relation.At(v.numbers()).Links() {
			if link.Right.IsConstant() && !link.Comparison.Holds(1) {
				most[link.Left.Name()] = link.Right
			}
		}
	}
	for _, limit := range []struct {
		what  string
		size  expr.Expr
		value int
	}{
		{"layers", most["L"], relu.MaxLayers},
		{"weights", most["M"], maxBuiltWeights},
		{"matrix entries (L·W²)", most["L"].Mul(most["W"]).Mul(most["W"]), maxBuiltEntries},
	} {
		size := limit.size.Enclose(nil, 64)
		if size.LessEq(size.Const(exact.Int(limit.value))) != interval.True {
			return fmt.Errorf("at these parameters the network may pass the limit of %d %s", limit.value, limit.what)
		}
	}
	return nil
}

// Task is [Construction.Exercise] also for a lemma that states no error, such as
// the saw-tooth's. That one asks for the function of its own network: the
// problem is then against that network, with a bound of 0 and without a domain.
func (c Construction) Task(given Values) (e Exercise, err error) {
	if c.error != nil {
		return c.Exercise(given)
	}
	defer catch(&err)
	if err := c.Affordable(given); err != nil {
		return e, err
	}
	v := Must(c.of.Params.Complete(given))
	e = Exercise{Problem: certify.Problem{Against: c.of.network(v)}, Bound: expr.Int(0)}
	for _, relation := range c.sizes {
		e.Sizes = append(e.Sizes, relation.At(v.numbers()))
	}
	return e, nil
}

// Free returns the parameters that [Params.Complete] cannot add by itself.
func (ps Params) Free() Params {
	return slices.DeleteFunc(slices.Clone(ps), func(p Param) bool {
		_, defined := p.definition()
		return defined || slices.ContainsFunc(ps, func(list Param) bool { return list.IsList() && list.shape[0] == p.name })
	})
}

// DepthParam returns the name of the parameter that the lemma states to be the
// depth, or "".
func (c Construction) DepthParam() string {
	for _, relation := range c.sizes {
		for _, link := range relation.Links() {
			if link.Left.Name() == "L" && link.Comparison == expr.Equal {
				return link.Right.Name()
			}
		}
	}
	return ""
}

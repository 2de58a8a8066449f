package props

import (
	"fmt"
	"slices"
	"strings"
)

// A plan is the lemmas of one run, defined, with all that they rest on.
type plan struct {
	lemmas   []*Lemma
	premises map[*Claim][]placedClaim
	needs    map[*Erratum][]placedClaim
	further  map[*Claim][]Values
}

type placedClaim struct {
	lemma *Lemma
	*Claim
}

func (c placedClaim) id() string { return c.lemma.id(c.Claim) }

func (c *Catalogue) plan(o Options) (*plan, error) {
	p := &plan{premises: map[*Claim][]placedClaim{}, needs: map[*Erratum][]placedClaim{}, further: map[*Claim][]Values{}}
	wanted := c.Entries()
	if len(o.IDs) > 0 {
		wanted = nil
	}
	ids := slices.Clone(o.IDs)
	for _, request := range o.With {
		ids = append(ids, request.ID)
	}
	for _, id := range ids {
		entry, err := c.Find(id)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, entry)
	}
	for _, entry := range wanted {
		if _, err := p.include(entry); err != nil {
			return nil, err
		}
	}
	// Lemmas of other catalogues, which only premises bring in, come first.
	order := c.Entries()
	slices.SortStableFunc(p.lemmas, func(a, b *Lemma) int { return slices.Index(order, a.entry) - slices.Index(order, b.entry) })
	for _, request := range o.With {
		if err := p.request(request); err != nil {
			return nil, fmt.Errorf("%s: %w", request.ID, err)
		}
	}
	return p, nil
}

func (p *plan) lemma(id string) *Lemma {
	if i := slices.IndexFunc(p.lemmas, func(l *Lemma) bool { return l.entry.id == id }); i >= 0 {
		return p.lemmas[i]
	}
	return nil
}

func (p *plan) include(entry *Entry) (*Lemma, error) {
	if l := p.lemma(entry.id); l != nil {
		if l.entry != entry {
			return nil, duplicate(entry.id)
		}
		return l, nil
	}
	l, err := entry.define()
	if err != nil {
		return nil, err
	}
	p.lemmas = append(p.lemmas, l)
	for _, c := range l.claims {
		if p.premises[c], err = p.resolve(c.restsOn); err != nil {
			return nil, fmt.Errorf("%s: %w", l.id(c), err)
		}
		if c.erratum != nil {
			if p.needs[c.erratum], err = p.resolve(c.erratum.RestsOn); err != nil {
				return nil, fmt.Errorf("%s: %w", l.id(c), err)
			}
		}
	}
	return l, nil
}

// resolve returns the claims that premises stand for. Each must have had its
// own premises resolved, so no claim comes to rest on itself.
func (p *plan) resolve(premises []Premise) ([]placedClaim, error) {
	var claims []placedClaim
	for _, premise := range premises {
		entry, name := premise.premise()
		l, err := p.include(entry)
		if err != nil {
			return nil, err
		}
		meant := slices.DeleteFunc(slices.Clone(l.claims), func(c *Claim) bool { return c.step })
		if name != "" || len(meant) == 0 {
			c, err := l.find(name)
			if err != nil {
				return nil, err
			}
			meant = []*Claim{c}
		}
		for _, c := range meant {
			if _, resolved := p.premises[c]; !resolved {
				return nil, fmt.Errorf("it rests on %s, which does not come before it", l.id(c))
			}
			claims = append(claims, placedClaim{l, c})
		}
	}
	return claims, nil
}

// request adds further values to the claims that have those parameters.
func (p *plan) request(r Request) (err error) {
	defer catch(&err)
	lemma, name, _ := strings.Cut(r.ID, "/")
	granted, refusal := false, fmt.Errorf("nothing there can be certified at %v", r.At)
	for _, c := range p.lemma(lemma).claims {
		s := c.statement.checks()
		// An author's own check may be far too slow away from its listed values.
		_, isSupError := c.statement.(supError)
		if name != "" && name != c.name || s.decide == nil || s.worded && !isSupError {
			continue
		}
		at, err := s.params.screen(r.At)
		switch {
		case err != nil:
			refusal = err
		case len(s.params.grid(at)) == 0:
			refusal = fmt.Errorf("%v is outside the statement, which is for %s", r.At, s.params.everywhere())
		default:
			p.further[c] = append(p.further[c], at)
			granted = true
		}
	}
	if granted {
		return nil
	}
	return refusal
}

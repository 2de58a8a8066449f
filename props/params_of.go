package props

import "slices"

// Params returns the parameters that a [Request] for the given id may set:
// those of a claim, or of all claims of a lemma.
func (c *Catalogue) Params(id string) (params Params, err error) {
	defer catch(&err)
	l := Must(Must(c.Find(id)).define())
	for _, claim := range l.claims {
		if id != l.entry.id && id != l.id(claim) {
			continue
		}
		for _, p := range claim.statement.checks().params {
			if !slices.ContainsFunc(params, func(known Param) bool { return known.name == p.name }) {
				params = append(params, p)
			}
		}
	}
	return params, nil
}

package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu/internal/normal"
)

// findCarriers marks the sums that seem to carry a total rather than to fold:
// those whose kinks never switched, and the links of a chain ρ(… + ρ(… + ρ(…))).
// A chain is told by its shape, because a total may be clipped in part of the
// box, and because the samples lose a total that is far smaller than its terms.
func (c *circuit) findCarriers() []bool {
	reads := make([]int, len(c.nodes))
	count := func(terms normal.Terms) {
		for _, t := range terms {
			reads[t.Node]++
		}
	}
	count(c.output.Terms)
	for _, s := range c.order {
		count(c.nodes[s].Terms)
	}
	isLink := func(s int) bool { return len(c.kinks[s]) == 1 && reads[s] == 0 && reads[c.kinks[s][0]] == 1 }

	carriers := make([]bool, len(c.nodes))
	for _, s := range c.order {
		carriers[s] = !slices.ContainsFunc(c.kinks[s], c.switches)
		for _, t := range c.nodes[s].Terms {
			if before := c.owner(t.Node); isLink(s) && isLink(before) {
				carriers[s], carriers[before] = true, true
			}
		}
	}
	return carriers
}

// firstGuess takes every kink to be on that the samples saw on, or never off.
func (c *circuit) firstGuess() []bool {
	if c.hints == nil {
		return nil
	}
	return each(c.hints, func(h hint) bool { return h.on || !h.off })
}

// correct changes a guess so that it is right at x.
func (c *circuit) correct(on []bool, x []exact.Rat) {
	values := make([]exact.Rat, len(c.nodes))
	copy(values, x)
	for _, s := range c.order {
		for _, t := range c.nodes[s].Terms {
			values[s] = values[s].Add(t.Coef.Mul(values[t.Node]))
		}
		for _, k := range c.kinks[s] {
			u := values[s].Sub(c.nodes[k].Threshold)
			values[k], on[k] = u.ReLU(), u.Sign() > 0 || u.IsZero() && on[k]
		}
	}
}

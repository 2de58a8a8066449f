package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu/internal/normal"
)

// squareNode stands, in the form of a track, for the target's quadratic part.
const squareNode = -1

// maxTracks is the number of live tracks past which no more guesses are made.
const maxTracks = 32

// A stage is the place just after an active sum, or after the inputs.
type stage struct {
	sum     int
	sources []source // for each track here
	checks  []int    // the passive sums that the last tracks check; these end here
}

// A source says that a track is factor times a track of the stage before, plus
// gain, which reads the sum of this stage and its kinks.
type source struct {
	from   int
	factor exact.Rat
	gain   normal.Form
}

// stages walks backwards from the forms to minimise, and returns the stages in
// forward order. The gains of the first one read the inputs and squareNode.
//
// A sum is passive if its kinks never seemed to switch and no active sum reads
// it. It is substituted as if that were so, and new tracks check the guess. The
// sums in refuted have failed that check.
func (c *circuit) stages(tracks []normal.Form, refuted map[int]bool) []stage {
	var stages []stage
	var checks []int
	needed := make([]bool, len(c.nodes))
	for _, s := range slices.Backward(c.order) {
		guessable := !slices.ContainsFunc(c.kinks[s], c.switches) && (len(c.kinks[s]) == 0 || len(tracks) < maxTracks)
		if guessable && !needed[s] && !refuted[s] {
			for _, margin := range c.margins(s) {
				tracks, checks = append(tracks, margin), append(checks, s)
			}
			for k, track := range tracks {
				tracks[k] = c.substitute(track, s)
			}
			continue
		}
		for _, t := range c.nodes[s].Terms {
			needed[c.owner(t.Node)] = true
		}
		var sources []source
		sources, tracks = c.peel(tracks, s)
		stages, checks = append(stages, stage{s, sources, checks}), nil
	}
	stages = append(stages, stage{sources: each(tracks, func(f normal.Form) source { return source{gain: f} }), checks: checks})
	slices.Reverse(stages)
	return stages
}

// margins returns forms that are ≥ 0 exactly if every kink of s that was seen on
// is always on, and every other is always off.
func (c *circuit) margins(s int) (margins []normal.Form) {
	for i, k := range c.kinks[s] {
		on := c.hints[k].on
		// A kink is on if the next one is, and off if the one before is.
		if on && i+1 < len(c.kinks[s]) && c.hints[c.kinks[s][i+1]].on || !on && i > 0 && !c.hints[c.kinks[s][i-1]].on {
			continue
		}
		sign := exact.Int(-1)
		if on {
			sign = exact.Int(1)
		}
		margins = append(margins, normal.Form{Terms: normal.Terms{{Node: s, Coef: sign}}, Const: c.nodes[k].Threshold.Mul(sign).Neg()})
	}
	return margins
}

// split separates the terms on the sum s and its kinks from the others.
func (c *circuit) split(terms normal.Terms, s int) (own, others normal.Terms) {
	if !slices.ContainsFunc(terms, func(t normal.Term) bool { return c.owner(t.Node) == s }) {
		return nil, terms
	}
	others = make(normal.Terms, 0, len(terms))
	for _, t := range terms {
		if c.owner(t.Node) == s {
			own = append(own, t)
		} else {
			others = append(others, t)
		}
	}
	return own, others
}

// substitute writes f without the passive sum s and its kinks.
func (c *circuit) substitute(f normal.Form, s int) normal.Form {
	own, others := c.split(f.Terms, s)
	if own == nil {
		return f
	}
	var coef exact.Rat
	for _, t := range own {
		if t.Node == s || c.hints[t.Node].on {
			coef, f.Const = coef.Add(t.Coef), f.Const.Sub(t.Coef.Mul(c.nodes[t.Node].Threshold))
		}
	}
	return normal.Form{Terms: normal.Collect(c.nodes[s].Terms.AppendTo(others, coef)), Const: f.Const}
}

// peel takes the active sum s out of the tracks. What remains of two tracks is
// one track if it agrees up to a positive factor, which keeps minima in place.
func (c *circuit) peel(tracks []normal.Form, s int) (sources []source, earlier []normal.Form) {
	sources, earlier = make([]source, len(tracks)), make([]normal.Form, 0, len(tracks)+2)
	for k, track := range tracks {
		own, others := c.split(track.Terms, s)
		src := source{len(earlier), exact.Int(1), normal.Form{Terms: own, Const: track.Const}}
		for from, other := range earlier {
			if len(others) > 0 && len(other.Terms) > 0 && others[0].Coef.Sign() != other.Terms[0].Coef.Sign() {
				continue
			}
			if factor, ok := others.Ratio(other.Terms); ok {
				src.from, src.factor = from, factor
				break
			}
		}
		if sources[k] = src; src.from == len(earlier) {
			earlier = append(earlier, normal.Form{Terms: others})
		}
	}
	return sources, earlier
}

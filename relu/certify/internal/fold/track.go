package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/internal/normal"
)

// squareNode stands, in the form of a track, for the target's quadratic part.
const squareNode = -1

// maxForms is the most forms that the tracks of one stage may have together.
const maxForms = 32

// A track is a function to minimise: the least of some forms, which all have
// the same coefficient of squareNode.
type track struct {
	forms []normal.Form
	// on guesses which kinks are on at the minimum. If it is nil, no sum
	// with a kink is passive.
	on []bool
}

// A stage is the place just after an active sum, or after the inputs.
type stage struct {
	sum    int
	tracks [][]source // each track here is the least of its sources
}

// A source is factor times a track of the stage before, plus gain, which reads
// the sum of this stage and its kinks.
type source struct {
	from   int
	factor exact.Rat
	gain   normal.Form
}

// stages walks backwards from the tracks to minimise, and returns the stages in
// forward order. The gains of the first one read the inputs and squareNode.
//
// A sum is passive if no active sum reads it, and it has no kinks or is thought
// to carry a total. The sweep does not cut along it: it is substituted. That can
// only lower a track, and stages reports whether it may have.
func (c *circuit) stages(tracks []track) (stages []stage, relaxed bool) {
	needed := make([]bool, len(c.nodes))
	for _, s := range slices.Backward(c.order) {
		if linear := len(c.kinks[s]) == 0; !needed[s] && (linear || tracks[0].on != nil && c.carriers[s]) {
			if without, ok := c.substitute(tracks, s); ok {
				tracks, relaxed = without, relaxed || !linear
				continue
			}
		}
		for _, t := range c.nodes[s].Terms {
			needed[c.owner(t.Node)] = true
		}
		var sources [][]source
		sources, tracks = c.peel(tracks, s)
		stages = append(stages, stage{s, sources})
	}
	stages = append(stages, stage{tracks: each(tracks, func(t track) []source {
		return each(t.forms, func(f normal.Form) source { return source{gain: f} })
	})})
	slices.Reverse(stages)
	return stages, relaxed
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

// substitute writes the tracks without the sum s and its kinks, unless that
// takes too many forms.
func (c *circuit) substitute(tracks []track, s int) (without []track, ok bool) {
	without, count := make([]track, len(tracks)), 0
	for k, t := range tracks {
		without[k].on = t.on
		for _, f := range t.forms {
			own, others := c.split(f.Terms, s)
			if own == nil {
				without[k].forms, count = append(without[k].forms, f), count+1
				continue
			}
			for _, line := range c.linesBelow(own, s, t.on) {
				if count++; count > maxForms {
					return nil, false
				}
				terms := normal.Collect(c.nodes[s].Terms.AppendTo(slices.Clone(others), line.Slope))
				without[k].forms = append(without[k].forms, normal.Form{Terms: terms, Const: f.Const.Add(line.Intercept)})
			}
		}
	}
	return without, true
}

// linesBelow returns lines in the sum s whose minimum is at most own, which
// reads s and its kinks. The two are equal wherever the guess is right.
//
// For c > 0, cρ(u) is at least cu and at least 0, and the guess picks one. The
// kinks with c < 0 add up to a concave function, which is the least of its lines.
func (c *circuit) linesBelow(own normal.Terms, s int, on []bool) []relu.Line {
	turn := func(l relu.Line, t normal.Term) relu.Line {
		return relu.Line{Slope: l.Slope.Add(t.Coef), Intercept: l.Intercept.Sub(t.Coef.Mul(c.nodes[t.Node].Threshold))}
	}
	var first relu.Line
	var concave normal.Terms
	for _, t := range own {
		switch {
		case t.Node == s:
			first.Slope = first.Slope.Add(t.Coef)
		case t.Coef.Sign() < 0:
			concave = append(concave, t)
		case on[t.Node]:
			first = turn(first, t)
		}
	}
	slices.SortFunc(concave, func(a, b normal.Term) int { return c.byThreshold(a.Node, b.Node) })
	lines := []relu.Line{first}
	for i, t := range concave {
		lines = append(lines, turn(lines[i], t))
	}
	slices.Reverse(lines) // the line that passes a total on comes first, and sets the scale of the track
	return lines
}

// peel takes the active sum s out of the tracks. What remains of two forms is
// one track if it agrees up to a positive factor, which keeps minima in place.
func (c *circuit) peel(tracks []track, s int) (sources [][]source, earlier []track) {
	sources = make([][]source, len(tracks))
	for k, t := range tracks {
		for _, f := range t.forms {
			own, others := c.split(f.Terms, s)
			from, factor := findMultiple(others, earlier)
			if from == len(earlier) {
				earlier = append(earlier, track{[]normal.Form{{Terms: others}}, t.on})
			}
			sources[k] = append(sources[k], source{from, factor, normal.Form{Terms: own, Const: f.Const}})
		}
	}
	return sources, earlier
}

// findMultiple returns the track of one form of which terms is a positive
// multiple, and the factor. If there is none, it returns len(tracks) and 1.
func findMultiple(terms normal.Terms, tracks []track) (int, exact.Rat) {
	for k, t := range tracks {
		other := t.forms[0].Terms
		if len(terms) > 0 && len(other) > 0 && terms[0].Coef.Sign() != other[0].Coef.Sign() {
			continue
		}
		if factor, ok := terms.Ratio(other); ok {
			return k, factor
		}
	}
	return len(tracks), exact.Int(1)
}

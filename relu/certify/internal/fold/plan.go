package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/internal/normal"
)

// A plan lists what the sweep does to every state.
type plan struct {
	pending []affine    // in the inputs
	tracks  [][]affine  // in the inputs; each track is the least of its list
	weights []exact.Rat // the coefficient of the quadratic part in each track
	steps   []step
	scales  []exact.Rat // a track's true value, at the end, over the stored one
}

// weightsBefore returns the weights of the tracks before a step, or at the end.
func (p *plan) weightsBefore(step int) []exact.Rat {
	if step == 0 {
		return p.weights
	}
	return p.steps[step-1].weights
}

// A step passes the kinks of one sum u.
type step struct {
	read    int         // the pending form that is u, and that leaves the list
	levels  []exact.Rat // the thresholds, rising
	open    int         // the length of the list afterwards; new forms start as 0
	pending []update    // for the forms that change, each in its place
	tracks  [][]update  // for every track, which is the least of its list
	weights []exact.Rat // as in [plan]
}

// An update makes factor·old + gains[i](u), where u is above i levels.
type update struct {
	from   int // the old form or track
	factor exact.Rat
	gains  []relu.Line // nil for 0
}

func (up update) apply(old, u affine, slab int) affine {
	if up.gains == nil && up.factor.Equal(exact.Int(1)) {
		return old
	}
	f := make(affine, len(u))
	f.add(up.factor, old)
	if up.gains != nil {
		f.add(up.gains[slab].Slope, u)
		f[f.dim()] = f.constant().Add(up.gains[slab].Intercept)
	}
	return f
}

// longBits is the size past which a fraction is worth rescaling away.
const longBits = 32

func isLong(x exact.Rat) bool { return !x.IsDyadic() && x.Bits() > longBits }

// A reader is an active sum with its terms on one earlier sum and its kinks.
type reader struct {
	sum   int
	terms normal.Terms
}

// A planner turns stages into steps. Sums and tracks are stored divided by
// positive scales, chosen so that numbers stay short however the network scales
// its units, and although a k-fold layer shrinks everything by k.
type planner struct {
	*circuit
	plan    plan
	units   []exact.Rat // the scale of each active sum
	readers [][]reader  // of each active sum
	open    []int       // the sums of the pending forms
	weights []exact.Rat // of the tracks so far
}

func (c *circuit) plan(stages []stage) *plan {
	p := planner{circuit: c, units: make([]exact.Rat, len(c.nodes)), readers: make([][]reader, len(c.nodes))}
	for _, st := range stages[1:] {
		p.declare(st.sum)
	}
	for _, sources := range stages[0].tracks {
		var weight exact.Rat
		if terms := sources[0].gain.Terms; len(terms) > 0 && terms[0].Node == squareNode {
			weight = terms[0].Coef
		}
		p.plan.tracks = append(p.plan.tracks, each(sources, func(src source) affine { return c.inInputs(src.gain) }))
		p.weights = append(p.weights, weight)
	}
	p.plan.weights, p.plan.scales = p.weights, slices.Repeat(exact.Ints(1), len(p.weights))
	p.plan.steps = each(stages[1:], p.step)
	return &p.plan
}

// declare notes what the active sum s reads.
func (p *planner) declare(s int) {
	p.units[s] = p.unit(s)
	terms := p.nodes[s].Terms
	if terms[0].Node < p.inputs {
		p.open = append(p.open, s)
		p.plan.pending = append(p.plan.pending, p.inInputs(normal.Form{Terms: terms}).times(p.units[s].Inv()))
	}
	for _, t := range terms {
		list := &p.readers[p.owner(t.Node)]
		if len(*list) == 0 || (*list)[len(*list)-1].sum != s {
			*list = append(*list, reader{sum: s})
		}
		r := &(*list)[len(*list)-1]
		r.terms = append(r.terms, t)
	}
}

// step returns the step that leads to the next stage.
func (p *planner) step(st stage) step {
	unit := p.units[st.sum]
	s := step{read: slices.Index(p.open, st.sum)}
	s.levels = each(p.kinks[st.sum], func(k int) exact.Rat { return p.nodes[k].Threshold.Quo(unit) })

	p.open = slices.Delete(p.open, s.read, s.read+1)
	s.pending = each(p.readers[st.sum], func(r reader) update {
		k := slices.Index(p.open, r.sum)
		if k < 0 {
			k, p.open = len(p.open), append(p.open, r.sum)
		}
		return update{k, exact.Int(1), p.gains(normal.Form{Terms: r.terms}, st.sum, s.levels, p.units[r.sum])}
	})
	s.open = len(p.open)

	scales := make([]exact.Rat, len(st.tracks))
	s.tracks, s.weights = make([][]update, len(scales)), make([]exact.Rat, len(scales))
	for k, sources := range st.tracks {
		first := sources[0]
		factor, scale := exact.Int(1), first.factor.Mul(p.plan.scales[first.from])
		if len(first.gain.Terms) > 0 {
			if lead := first.gain.Terms[0].Coef.Mul(unit).Quo(scale).Abs(); isLong(lead) {
				factor, scale = lead.Inv(), scale.Mul(lead)
			}
		}
		s.weights[k], scales[k] = factor.Mul(p.weights[first.from]), scale
		for i, src := range sources {
			if i > 0 {
				factor = src.factor.Mul(p.plan.scales[src.from]).Quo(scale)
			}
			s.tracks[k] = append(s.tracks[k], update{src.from, factor, p.gains(src.gain, st.sum, s.levels, scale)})
		}
	}
	p.weights, p.plan.scales = s.weights, scales
	return s
}

// unit returns the scale of the sum s: the distance between two of its kinks.
func (c *circuit) unit(s int) exact.Rat {
	switch kinks := c.kinks[s]; {
	case c.hints == nil:
	case len(kinks) > 1:
		return c.nodes[kinks[1]].Threshold.Sub(c.nodes[kinks[0]].Threshold)
	case len(kinks) == 1 && isLong(c.nodes[kinks[0]].Threshold):
		return c.nodes[kinks[0]].Threshold.Abs()
	}
	return exact.Int(1)
}

// inInputs returns the part of f that reads the inputs, with its constant.
func (c *circuit) inInputs(f normal.Form) affine {
	g := make(affine, c.inputs+1)
	g[c.inputs] = f.Const
	for _, t := range f.Terms {
		if 0 <= t.Node && t.Node < c.inputs {
			g[t.Node] = t.Coef
		}
	}
	return g
}

// gains returns f/scale on each slab, as a line in s over its unit. The form f reads
// only the sum s and its kinks.
func (p *planner) gains(f normal.Form, s int, levels []exact.Rat, scale exact.Rat) []relu.Line {
	if len(f.Terms) == 0 && f.Const.IsZero() {
		return nil
	}
	ratio := p.units[s].Quo(scale)
	coef := func(node int) exact.Rat {
		if i, found := slices.BinarySearchFunc(f.Terms, node, func(t normal.Term, n int) int { return t.Node - n }); found {
			return f.Terms[i].Coef.Mul(ratio)
		}
		return exact.Rat{}
	}
	lines := make([]relu.Line, len(levels)+1)
	lines[0] = relu.Line{Slope: coef(s), Intercept: f.Const.Quo(scale)}
	for i, k := range p.kinks[s] {
		turn := coef(k)
		lines[i+1] = relu.Line{Slope: lines[i].Slope.Add(turn), Intercept: lines[i].Intercept.Sub(turn.Mul(levels[i]))}
	}
	return lines
}

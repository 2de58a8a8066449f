package branch

import "github.com/relucert/relucert/interval"

// optimize narrows each end of the enclosure of b that passes the limit, with the
// best multipliers for that end. b.net is the reduction of the relaxed net.
//
// Where the largest error lies on a kink, the slopes of the forms leave a gap as
// wide as the box. The best multipliers leave none.
func (w *worker[T, W]) optimize(b *box[T, W], net *network[T, W], limit T) {
	// At most d kinks meet at a generic point, and with many more a program does not pay.
	if k := len(b.net.units); k == 0 || k > min(w.dim, maxCurvedInputs)+4 || !b.error.Bounded() {
		return
	}
	worse, placed := worseSign(b.error), false
	for _, sign := range [...]float64{worse, -worse} {
		if signed(b.error, sign).LessEq(limit) == interval.True {
			continue
		}
		w.pose(b, sign)
		if !w.program.solve() {
			continue
		}
		w.pullBack(net, w.multipliers(sign))
		b.narrow(w.model.span())
		if !placed || worseSign(b.error) == sign {
			copy(w.place, w.program.point)
			placed = true
		}
		if signed(b.error, sign).LessEq(limit) != interval.True {
			return // b must be split anyway
		}
	}
}

func signed[T interval.Kernel[T]](e T, sign float64) T {
	if sign < 0 {
		return e.Neg()
	}
	return e
}

// pose sets up the program that maximizes sign·(target − output), with the
// target's linear part, and each unit anywhere in the convex hull of its graph.
// Its variables are those of b.net, scaled to [0,1]. Each unit has two constraints:
// with z in [lo, hi] and h = ρ(z)/hi,
//
//	(hi·h − z)/(hi − lo) ≥ 0    and    (z − lo)/(hi − lo) − h ≥ 0.
func (w *worker[T, W]) pose(b *box[T, W], sign float64) {
	p, d, k := &w.program, w.dim, len(b.net.units)
	p.reset(d+k, 2*k)
	scales, origin := w.scales[:0], w.values[:d+k]
	for j, side := range b.sides {
		scales, origin[j] = append(scales, width(side)), side.Lower()
		p.cost[j] = 2 * sign * w.target.linear[j].Mid().Hi()
	}
	for i, old := range w.kept {
		z := w.units[old].input
		lo, hi := z.Lo(), z.Hi()
		scales, origin[d+i] = append(scales, hi), w.zero
		above, below := p.row(2*i), p.row(2*i+1)
		for _, t := range b.net.units[i].terms {
			below[t.variable] = float64(w.guess(t.weight)*scales[t.variable]) / (hi - lo)
			above[t.variable] = -below[t.variable]
		}
		at := w.dot(&b.net.units[i], origin)
		above[d+i], above[d+k] = hi/(hi-lo), -at.Lo()/(hi-lo)
		below[d+i], below[d+k] = -1, (at.Hi()-lo)/(hi-lo)
	}
	for _, t := range b.net.output.terms {
		p.cost[t.variable] -= float64(sign * w.guess(t.weight) * scales[t.variable])
	}
	w.scales = scales
}

// multipliers returns the multiplier of each unit's z in the solved program.
func (w *worker[T, W]) multipliers(sign float64) []float64 {
	ms := w.scales[:len(w.kept)]
	for i, old := range w.kept {
		ms[i] = sign * (w.program.duals[2*i] - w.program.duals[2*i+1]) / width(w.units[old].input)
	}
	return ms
}

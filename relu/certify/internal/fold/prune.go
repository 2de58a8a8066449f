package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// A forecast says how far a piece may be behind and still catch up.
type forecast struct {
	made int // the step before which it was made
	// leeway[i][k] is for track k before step made+i. If the track is greater
	// at one point than at another by more than that, so is all that it feeds.
	leeway [][]exact.Rat
}

// forecast returns the leeway of the tracks for the points of the states, which
// are before the given step.
func (p *plan) forecast(states []*state, next int) *forecast {
	pending := make([]exact.Range, len(states[0].pending))
	for i := range pending {
		pending[i] = states[0].region.span(states[0].pending[i])
		for _, st := range states[1:] {
			r := st.region.span(st.pending[i])
			pending[i] = exact.Range{Lo: exact.Min(pending[i].Lo, r.Lo), Hi: exact.Max(pending[i].Hi, r.Hi)}
		}
	}
	steps := p.steps[next:]
	sums := make([]exact.Range, len(steps)) // each holds the sum that its step cuts
	for i, step := range steps {
		sums[i] = pending[step.read]
		pending = slices.Delete(pending, step.read, step.read+1)
		pending = append(pending, make([]exact.Range, step.open-len(pending))...)
		for _, up := range step.pending {
			old, gain := pending[up.from], spanOfLines(up.gains, step.levels, sums[i])
			pending[up.from] = exact.Range{Lo: roundUp(old.Lo.Add(gain.Lo).Neg()).Neg(), Hi: roundUp(old.Hi.Add(gain.Hi))}
		}
	}

	leeway := make([][]exact.Rat, len(steps)+1)
	leeway[len(steps)] = make([]exact.Rat, len(p.scales))
	for i, step := range slices.Backward(steps) {
		leeway[i] = make([]exact.Rat, len(p.weightsBefore(next+i)))
		for k, updates := range step.tracks {
			for _, up := range updates {
				// factor·old + gain is ahead by more than the later leeway if old is by more than this.
				enough := leeway[i+1][k].Add(spanOfLines(up.gains, step.levels, sums[i]).Width()).Quo(up.factor)
				leeway[i][up.from] = exact.Max(leeway[i][up.from], roundUp(enough))
			}
		}
	}
	return &forecast{next, leeway}
}

// spanOfLines returns the range on u of the continuous function that is lines[i]
// above i of the levels.
func spanOfLines(lines []relu.Line, levels []exact.Rat, u exact.Range) exact.Range {
	if lines == nil {
		return exact.Range{}
	}
	first, _ := slices.BinarySearchFunc(levels, u.Lo, exact.Rat.Cmp)
	last, _ := slices.BinarySearchFunc(levels, u.Hi, exact.Rat.Cmp)
	values := []exact.Rat{lines[first].At(u.Lo), lines[last].At(u.Hi)}
	for i := first; i < last; i++ {
		values = append(values, lines[i].At(levels[i]))
	}
	return spanOf(values)
}

func spanOf(values []exact.Rat) exact.Range {
	return exact.Range{Lo: exact.Min(values[0], values...), Hi: exact.Max(values[0], values...)}
}

// roundUp returns x if it is short, and else a short number just above it.
func roundUp(x exact.Rat) exact.Rat {
	if x.Bits() <= 2*longBits {
		return x
	}
	return x.Shift(longBits - x.Log2()).Ceil().Shift(x.Log2() - longBits)
}

// dropLaggards drops the entries that are, on their whole region, further behind a
// vertex of another entry than the leeway of their track.
func dropLaggards(states []*state, weights, leeway []exact.Rat) {
	floors := make([][]exact.Rat, len(leeway)) // for each track, below each entry in turn
	best := make([]exact.Rat, len(leeway))
	for _, st := range states {
		corners := each(st.region.vertices, func(v vertex) []exact.Rat { return v.at.coordinates() })
		squares := each(corners, st.square.at)
		for k, list := range st.lists {
			sag := st.square.sag(weights[k], corners)
			for _, e := range list {
				values := each(squares, weights[k].Mul)
				for i, x := range corners {
					values[i] = values[i].Add(e.f.rise(x))
				}
				least := exact.Min(values[0], values...).Add(e.f.constant())
				if floors[k] == nil || least.Cmp(best[k]) < 0 {
					best[k] = least
				}
				floors[k] = append(floors[k], least.Sub(sag))
			}
		}
	}
	for k, floors := range floors {
		limit := best[k].Add(leeway[k])
		for _, st := range states {
			var kept []entry
			for i, e := range st.lists[k] {
				if floors[i].Cmp(limit) <= 0 {
					kept = append(kept, e)
				}
			}
			st.lists[k], floors = kept, floors[len(st.lists[k]):]
		}
	}
}

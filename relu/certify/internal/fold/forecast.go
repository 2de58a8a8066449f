package fold

import (
	"maps"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// A forecast tells the points of a front that cannot lead to an extreme, from
// bounds on what the later steps add. Its tables have a row for each step from
// made on, and a column for each track before that step.
type forecast struct {
	made int
	// A point is out if another is lower on the same track by more than this.
	leeway [][]exact.Rat
	// A point is out if it is above this, and so ends above a point that is
	// already known, on whichever track. The table may be nil.
	ceiling [][]exact.Rat
}

// forecast is for states before the step next. For each track that has entries,
// best holds a value that it takes.
func (p *plan) forecast(states []*state, next int, best map[int]exact.Rat) *forecast {
	steps, moves := p.steps[next:], p.moves(states, next)
	// back makes a table from its last row. A track needs the most that any of its moves needs.
	back := func(last []exact.Rat, need func(later exact.Rat, gain exact.Range) exact.Rat) [][]exact.Rat {
		table := append(make([][]exact.Rat, len(steps)), last)
		for i := range slices.Backward(steps) {
			row := make([]exact.Rat, len(p.weightsBefore(next+i)))
			seen := make([]bool, len(row))
			for _, m := range moves[i] {
				if x := roundUp(need(table[i+1][m.to], m.gain).Quo(m.factor)); !seen[m.from] || x.Cmp(row[m.from]) > 0 {
					row[m.from], seen[m.from] = x, true
				}
			}
			table[i] = row
		}
		return table
	}
	f := &forecast{made: next}
	f.leeway = back(make([]exact.Rat, 2), func(later exact.Rat, gain exact.Range) exact.Rat { return later.Add(gain.Width()) })

	best = maps.Clone(best)
	later := map[int]exact.Rat{}
	for _, step := range moves {
		for _, m := range step {
			if x, known := best[m.from]; known {
				lower(later, m.to, roundUp(x.Mul(m.factor).Add(m.gain.Hi)))
			}
		}
		best, later = later, best
		clear(later)
	}
	if len(best) == 2 {
		f.ceiling = back([]exact.Rat{best[0], best[1]}, func(later exact.Rat, gain exact.Range) exact.Rat { return later.Sub(gain.Lo) })
	}
	return f
}

// lower notes x for a track, unless a lower value is known.
func lower(best map[int]exact.Rat, track int, x exact.Rat) {
	if old, known := best[track]; !known || x.Cmp(old) < 0 {
		best[track] = x
	}
}

// A move is an update of a track, with a range that holds its gain.
type move struct {
	from, to int
	factor   exact.Rat
	gain     exact.Range
}

// moves returns the moves of each step from next on, for the points of the states.
func (p *plan) moves(states []*state, next int) [][]move {
	pending := make([]exact.Range, len(states[0].pending))
	for i := range pending {
		pending[i] = states[0].region.span(states[0].pending[i])
		for _, st := range states[1:] {
			r := st.region.span(st.pending[i])
			pending[i] = exact.Range{Lo: exact.Min(pending[i].Lo, r.Lo), Hi: exact.Max(pending[i].Hi, r.Hi)}
		}
	}
	moves := make([][]move, len(p.steps)-next)
	for i, step := range p.steps[next:] {
		u := pending[step.read]
		pending = slices.Delete(pending, step.read, step.read+1)
		pending = append(pending, make([]exact.Range, step.open-len(pending))...)
		for _, up := range step.pending {
			old, gain := pending[up.from], spanOfLines(up.gains, step.levels, u)
			pending[up.from] = exact.Range{Lo: roundUp(old.Lo.Add(gain.Lo).Neg()).Neg(), Hi: roundUp(old.Hi.Add(gain.Hi))}
		}
		for k, updates := range step.tracks {
			for _, up := range updates {
				moves[i] = append(moves[i], move{up.from, k, up.factor, spanOfLines(up.gains, step.levels, u)})
			}
		}
	}
	return moves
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
	return x.RoundUp(longBits)
}

package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// prune drops the entries of a crowded front that can no longer catch up.
func (s *sweep) prune(f *front) error {
	size := entries(f.states)
	if size < s.crowd*len(f.states[0].lists) {
		return nil
	}
	floors, best := standings(f.states, s.weights(f))
	if f.forecast == nil || f.next > 2*f.forecast.made {
		f.forecast = s.plan.forecast(f.states, f.next, best)
	}
	row := f.next - f.forecast.made
	for k, floors := range floors {
		limit := best[k].Add(f.forecast.leeway[row][k])
		if f.forecast.ceiling != nil {
			limit = exact.Min(limit, f.forecast.ceiling[row][k])
		}
		for _, st := range f.states {
			var kept []entry
			for i, e := range st.lists[k] {
				if floors[i].Cmp(limit) <= 0 {
					kept = append(kept, e)
				}
			}
			floors = floors[len(st.lists[k]):]
			st.lists[k] = kept
		}
	}
	f.states = slices.DeleteFunc(f.states, (*state).empty)
	return s.meter.charge(int64(size))
}

// standings returns for each track a lower bound of each entry in turn, and the
// least value at a vertex.
func standings(states []*state, weights []exact.Rat) (floors [][]exact.Rat, best map[int]exact.Rat) {
	floors, best = make([][]exact.Rat, len(weights)), map[int]exact.Rat{}
	for _, st := range states {
		corners := each(st.region.vertices, func(v vertex) []exact.Rat { return v.at.coordinates() })
		squares := each(corners, st.square.at)
		for k, list := range st.lists {
			for _, e := range list {
				values := each(squares, weights[k].Mul)
				for i, x := range corners {
					values[i] = values[i].Add(e.f.rise(x))
				}
				least := exact.Min(values[0], values...).Add(e.f.constant())
				lower(best, k, least)
				floors[k] = append(floors[k], least.Sub(st.square.sag(weights[k], corners)))
			}
		}
	}
	return floors, best
}

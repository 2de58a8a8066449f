package fold

import (
	"cmp"
	"slices"

	"github.com/relucert/relucert/exact"
)

// hostsTried is how many states of a kind are tried as hosts of the others.
const hostsTried = 3

// merge joins the aligned states that agree, and drops the entries that cannot
// hold a minimum.
func (s *sweep) merge(states []*state) []*state {
	// States of one kind differ only in their regions.
	var kinds [][]*state
	clear(s.kinds)
	clear(s.twins)
	for _, st := range states {
		key := append(s.key[:0], byte(st.region.dim()))
		for _, f := range st.pending {
			key = appendKey(key, f)
		}
		for _, row := range st.square {
			key = appendKey(key, row)
		}
		kind, known := s.kinds[string(key)]
		if !known {
			kind, kinds = len(kinds), append(kinds, nil)
			s.kinds[string(key)] = kind
		}
		key = exact.Int(kind).AppendKey(key[:0])
		for _, v := range st.region.vertices {
			key = appendKey(key, v.at)
		}
		s.key = key

		lists := st.lists
		twin, known := s.twins[string(key)]
		if !known {
			twin, st.lists, st.parts = st, make([][]entry, len(lists)), 0
			s.twins[string(key)], kinds[kind] = st, append(kinds[kind], st)
		}
		twin.parts++
		for k, list := range lists {
			if !known {
				twin.lists[k] = list[:0] // filled no faster than it is read
			}
			for _, e := range list {
				twin.lists[k] = s.insert(twin.lists[k], e, twin.region)
			}
		}
	}

	states = states[:0]
	for _, kind := range kinds {
		slices.SortStableFunc(kind, func(a, b *state) int { return cmp.Compare(b.parts, a.parts) })
		for _, st := range kind {
			for _, host := range kind[:min(len(kind), hostsTried)] {
				if host != st && st.size() > 0 && host.region.covers(st.region) {
					s.yield(st, host)
				}
			}
			if st.size() > 0 {
				states = append(states, st)
			}
		}
	}
	return states
}

func appendKey(key []byte, numbers []exact.Rat) []byte {
	for _, x := range numbers {
		key = x.AppendKey(key)
	}
	return key
}

// insert adds e to a list in which no entry is everywhere ≥ another.
func (s *sweep) insert(list []entry, e entry, region polytope) []entry {
	for i := 0; i < len(list); i++ {
		switch below, above := s.compare(e, list[i], region); {
		case !below && (above || e.trail.shifts >= list[i].trail.shifts):
			return list
		case !above:
			list = slices.Delete(list, i, i+1)
			i--
		}
	}
	return append(list, e)
}

// yield drops the entries of st that are everywhere ≥ one of host, whose
// region covers that of st. This rids the sweep of most clipped copies of a
// region, which arise along the boundary of the domain.
func (s *sweep) yield(st, host *state) {
	for k, list := range st.lists {
		st.lists[k] = slices.DeleteFunc(list, func(e entry) bool {
			return slices.ContainsFunc(host.lists[k], func(other entry) bool {
				below, _ := s.compare(e, other, st.region)
				return !below
			})
		})
	}
}

// compare reports whether a is below b somewhere on the region, and whether
// above. Their quadratic parts are equal, so the vertices decide.
func (s *sweep) compare(a, b entry, region polytope) (below, above bool) {
	s.comparisons++
	s.gap = s.gap[:0]
	for i, x := range a.f {
		s.gap = append(s.gap, x.Sub(b.f[i]))
	}
	return region.signs(s.gap)
}

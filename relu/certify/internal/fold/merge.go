package fold

import (
	"cmp"
	"slices"

	"github.com/relucert/relucert/exact"
)

// hostsTried is how many states of a kind are tried as hosts of the others.
const hostsTried = 3

// A merger joins states. Apart from its meter it is scratch space.
type merger struct {
	meter       *meter
	comparisons int64 // not yet charged for
	kinds       map[string]int
	twins       map[string]*state
	key         []byte
	gap         affine
}

// merge joins the aligned states that agree, and drops the entries that cannot
// hold a minimum.
func (m *merger) merge(states []*state) ([]*state, error) {
	var kinds [][]*state
	clear(m.kinds)
	clear(m.twins)
	for _, st := range states {
		kind := m.kindOf(st)
		if kind == len(kinds) {
			kinds = append(kinds, nil)
		}
		lists, twin := st.lists, m.twinOf(st, kind)
		if twin == st {
			// Each list is filled again no faster than it is read.
			st.lists, st.parts = each(lists, func(list []entry) []entry { return list[:0] }), 0
			kinds[kind] = append(kinds[kind], st)
		}
		twin.parts++
		for k, list := range lists {
			for _, e := range list {
				twin.lists[k] = m.insert(twin.lists[k], e, twin.region)
			}
		}
		if err := m.pay(); err != nil {
			return nil, err
		}
	}

	for _, kind := range kinds {
		slices.SortStableFunc(kind, func(a, b *state) int { return cmp.Compare(b.parts, a.parts) })
		for _, st := range kind {
			for _, host := range kind[:min(len(kind), hostsTried)] {
				if host != st && !st.empty() && host.region.covers(st.region) {
					m.absorb(host, st)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Concat(kinds...), (*state).empty), m.pay()
}

func (m *merger) pay() error {
	steps := m.comparisons
	m.comparisons = 0
	return m.meter.charge(steps)
}

// kindOf numbers the states so that those of one kind differ only in their regions.
func (m *merger) kindOf(st *state) int {
	m.key = append(m.key[:0], byte(st.region.dim()))
	for _, f := range st.pending {
		m.key = appendKey(m.key, f)
	}
	for _, row := range st.square {
		m.key = appendKey(m.key, row)
	}
	kind, known := m.kinds[string(m.key)]
	if !known {
		kind = len(m.kinds)
		m.kinds[string(m.key)] = kind
	}
	return kind
}

// twinOf returns the first state with the kind and the region of st.
func (m *merger) twinOf(st *state, kind int) *state {
	m.key = exact.Int(kind).AppendKey(m.key[:0])
	for _, v := range st.region.vertices {
		m.key = appendKey(m.key, v.at)
	}
	if twin, known := m.twins[string(m.key)]; known {
		return twin
	}
	m.twins[string(m.key)] = st
	return st
}

func appendKey(key []byte, numbers []exact.Rat) []byte {
	for _, x := range numbers {
		key = x.AppendKey(key)
	}
	return key
}

// insert adds e to a list in which no entry is everywhere ≥ another.
func (m *merger) insert(list []entry, e entry, region polytope) []entry {
	for i := 0; i < len(list); i++ {
		switch below, above := region.signs(m.minus(e, list[i])); {
		case !below && (above || e.trail.clutter >= list[i].trail.clutter):
			return list
		case !above:
			list = slices.Delete(list, i, i+1)
			i--
		}
	}
	return append(list, e)
}

// absorb drops the entries of st that are everywhere ≥ one of host, whose region
// covers that of st. This rids the sweep of most clipped copies of a region,
// which arise along the boundary of the box.
func (m *merger) absorb(host, st *state) {
	for k, list := range st.lists {
		st.lists[k] = slices.DeleteFunc(list, func(e entry) bool {
			return slices.ContainsFunc(host.lists[k], func(other entry) bool { return !st.region.dips(m.minus(e, other)) })
		})
	}
}

// minus returns a − b in scratch space. The quadratic parts cancel.
func (m *merger) minus(a, b entry) affine {
	m.comparisons++
	m.gap = m.gap[:0]
	for i, x := range a.f {
		m.gap = append(m.gap, x.Sub(b.f[i]))
	}
	return m.gap
}

package fold

import (
	"context"
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
)

const (
	// maxDim is the most coordinates a region may have: a box has 2^d vertices.
	maxDim = 12
	// maxPending is the most pending forms with which merging is tried.
	maxPending = 24
	// maxEntries is the most entries that are swept together. Past it the
	// sweep gives up, or if it must persist, takes one half after the other.
	maxEntries = 4096
	// minEntries is where that halving stops.
	minEntries = 16
	// maxBits is the size of a vertex at which a sweep that need not persist gives up.
	maxBits = 1 << 13
)

// A sweep takes states through the steps of a plan.
type sweep struct {
	Options
	ctx     context.Context
	spent   int64
	plan    *plan
	dense   bool         // whether merging is left to the end
	refuted map[int]bool // passive sums whose check failed
	done    []*state     // at most one: a point, with the least entry of each track

	// Scratch space of merge.
	kinds       map[string]int
	twins       map[string]*state
	key         []byte
	gap         affine
	comparisons int64
}

// A front is a set of states before one step.
type front struct {
	states []*state
	next   int
	// curvature is a common factor of the quadratic parts, kept apart from them.
	curvature exact.Rat
	room      int // the most entries it may have
}

// run sweeps the box, where the quadratic part of the target is square.
func (s *sweep) run(box exact.Box, square quadratic) error {
	first, err := s.plan.first(box, square)
	if err != nil {
		return err
	}
	s.done = nil
	f := front{states: []*state{first}, curvature: exact.Int(1), room: maxEntries}
	if err := s.settle(&f, s.plan.start); err != nil {
		return err
	}
	// In a network that folds, every few cuts are followed by a merge.
	patience, barren := 2*first.region.dim()+4, 0
	for stack := []front{f}; len(stack) > 0; {
		f, stack = stack[len(stack)-1], stack[:len(stack)-1]
		switch crowded := entries(f.states) > f.room; {
		case f.next == len(s.plan.steps):
			s.done = s.merge(append(s.done, f.states...))
			continue
		case !s.Persist && (crowded || barren > patience || len(f.states) > 0 && f.states[0].bits() > maxBits):
			return ErrNoMerge
		case crowded:
			stack = append(stack, f.halves()...)
			continue
		}
		before := len(f.states)
		parts, err := s.advance(&f)
		if err != nil {
			return err
		}
		if 4*len(f.states) <= 3*parts {
			barren = 0
		} else if len(f.states) > before {
			barren++
		}
		stack = append(stack, f)
	}
	return nil
}

// advance takes f through its next step, and returns the number of parts that
// its states were cut into.
func (s *sweep) advance(f *front) (parts int, err error) {
	step := &s.plan.steps[f.next]
	cut := make([]*state, 0, 2*len(f.states))
	for _, st := range f.states {
		start := len(cut)
		cut = st.advance(step, cut)
		if err := s.charge(cut[start:]...); err != nil {
			return 0, err
		}
	}
	f.states, f.next = cut, f.next+1
	return len(cut), s.settle(f, step.ledger)
}

// settle ends the tracks that check a guess, and merges the states. After the
// last step nothing is pending, so that projects them down to points.
func (s *sweep) settle(f *front, l ledger) error {
	kept := len(l.weights) - len(l.checks)
	for _, st := range f.states {
		for i, sum := range l.checks {
			for _, e := range st.lists[kept+i] {
				if negative, _ := st.region.signs(e.f); negative {
					s.refuted[sum] = true
				}
			}
		}
		st.lists = st.lists[:kept]
	}
	f.states = slices.DeleteFunc(f.states, func(st *state) bool { return st.size() == 0 })
	if len(f.states) == 0 || f.next < len(s.plan.steps) && (s.dense || len(f.states[0].pending) > maxPending) {
		return nil
	}

	weights := each(l.weights, f.curvature.Mul)
	for fresh, settled := f.states, []*state(nil); len(fresh) > 0; {
		for _, st := range fresh {
			settled = append(settled, st.aligned(weights))
		}
		f.states, fresh, settled = s.merge(settled), nil, nil
		for _, st := range f.states {
			if !st.loose {
				settled = append(settled, st)
				continue
			}
			start := len(fresh)
			fresh = st.project(weights, fresh)
			if err := s.charge(fresh[start:]...); err != nil {
				return err
			}
		}
	}
	f.shorten()
	return nil
}

// shorten moves a long common factor of the quadratic parts into the curvature.
func (f *front) shorten() {
	lead := f.states[0].square.lead()
	if !isLong(lead) {
		return
	}
	f.curvature = f.curvature.Mul(lead)
	for _, st := range f.states {
		if st.square != nil {
			st.square = each(st.square, func(row affine) affine { return row.times(lead.Inv()) })
		}
	}
}

// halves divides the entries of f between two fronts. Each has less room, so
// that the fronts that wait take bounded memory together.
func (f front) halves() []front {
	f.room = max(minEntries, f.room*3/4)
	a, b := f, f
	if half := len(f.states) / 2; half > 0 {
		a.states, b.states = f.states[:half:half], f.states[half:]
		return []front{a, b}
	}
	left, right := *f.states[0], *f.states[0]
	left.lists, right.lists = make([][]entry, len(left.lists)), make([][]entry, len(left.lists))
	this, other := &left, &right
	for k, list := range f.states[0].lists {
		for _, e := range list {
			this.lists[k] = append(this.lists[k], e)
			this, other = other, this
		}
	}
	a.states, b.states = []*state{&left}, []*state{&right}
	return []front{a, b}
}

func entries(states []*state) (n int) {
	for _, st := range states {
		n += st.size()
	}
	return n
}

// bits estimates the size of the numbers in st, from its last vertex.
func (st *state) bits() (n int) {
	for _, x := range st.region.vertices[len(st.region.vertices)-1].at {
		n = max(n, x.Bits())
	}
	return n
}

// charge counts the work of making the given states, and of merging since the
// last call.
func (s *sweep) charge(states ...*state) error {
	for _, st := range states {
		vectors, words := st.size()+len(st.pending)+2*len(st.region.vertices), int64(st.bits()/64)
		s.spent += int64(vectors*(st.region.dim()+1)) * (1 + 4*words + words*words/16) / 4
	}
	s.spent, s.comparisons = s.spent+1+s.comparisons/4, s.comparisons%4
	if s.Steps > 0 && s.spent > s.Steps {
		return ErrBudget
	}
	return s.ctx.Err()
}

// first returns the state of the whole box. An input on which only the tracks
// depend, and only linearly, is no coordinate: each track takes its better end.
func (p *plan) first(box exact.Box, square quadratic) (*state, error) {
	var sides []exact.Range
	var free []int
	for i, side := range box.Sides() {
		reads := func(f affine) bool { return !f[i].IsZero() }
		if side.Width().Sign() > 0 && (slices.ContainsFunc(p.pending, reads) || slices.ContainsFunc(square, reads)) {
			sides, free = append(sides, side), append(free, i)
		}
	}
	if len(free) > maxDim {
		return nil, fmt.Errorf("%w: %d inputs interact, and exact extremes allow %d", ErrBudget, len(free), maxDim)
	}
	embed := func(track affine) mapping {
		m := make(mapping, box.Dim())
		for i, side := range box.Sides() {
			switch j := slices.Index(free, i); {
			case j >= 0:
				m[i] = coordinate(j, len(free))
			case track[i].Sign() < 0:
				m[i] = make(affine, len(free)+1).plus(side.Hi)
			default:
				m[i] = make(affine, len(free)+1).plus(side.Lo)
			}
		}
		return m
	}
	back := embed(p.tracks[0])
	st := &state{region: boxPolytope(sides), pending: each(p.pending, func(f affine) affine { return f.after(back) })}
	var rest affine
	st.square, rest = square.after(back)
	for k, track := range p.tracks {
		back := embed(track)
		f := track.after(back)
		f.add(p.start.weights[k], rest)
		st.lists = append(st.lists, []entry{{f, &trail{back: back}}})
	}
	return st, nil
}

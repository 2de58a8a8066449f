package fold

import (
	"context"

	"github.com/relucert/relucert/exact"
)

const (
	// maxPending is the most pending forms with which merging is tried.
	maxPending = 24
	// maxEntries is the most entries that are swept together. Past it the
	// sweep gives up, or if it must persist, takes one half after the other.
	maxEntries = 4096
	// minEntries is where that halving stops.
	minEntries = 16
	// crowded is the number of entries a track from which pruning pays.
	crowded = 3
)

// A sweep takes states through the steps of a plan.
type sweep struct {
	*merger
	plan  *plan
	room  int  // the most entries of the first front
	crowd int  // the entries a track from which a front is pruned
	dense bool // whether merging is left to the end
}

func newSweep(ctx context.Context, opts Options) *sweep {
	m := &merger{meter: &meter{Options: opts, ctx: ctx}, kinds: map[string]int{}, twins: map[string]*state{}}
	return &sweep{merger: m, room: maxEntries, crowd: crowded}
}

// A front is a set of states before one step.
type front struct {
	states []*state
	next   int
	// curvature is a common factor of the quadratic parts, kept apart from them.
	curvature exact.Rat
	room      int       // the most entries it may have
	forecast  *forecast // nil until the front is first pruned
}

// run sweeps the box, where the quadratic part of the target is square. It ends
// with a point that has the least entry of each of the tracks that remain.
func (s *sweep) run(box exact.Box, square quadratic) (*state, error) {
	first, err := s.plan.first(box, square)
	if err != nil {
		return nil, err
	}
	f := front{states: []*state{first}, curvature: exact.Int(1), room: s.room}
	s.meter.restart(first.region.dim())
	err = s.settle(&f)
	var done []*state
	for stack := []front{f}; len(stack) > 0 && err == nil; {
		f, stack = stack[len(stack)-1], stack[:len(stack)-1]
		switch {
		case len(f.states) == 0: // a half that was pruned away
		case f.next == len(s.plan.steps):
			done, err = s.merge(append(done, f.states...))
		case entries(f.states) <= f.room:
			err = s.advance(&f)
			stack = append(stack, f)
		case s.meter.Persist:
			stack = append(stack, f.halves()...)
		default:
			err = ErrNoMerge
		}
	}
	if err != nil {
		return nil, err
	}
	return done[0], nil
}

// advance takes f through its next step.
func (s *sweep) advance(f *front) error {
	step, before := &s.plan.steps[f.next], len(f.states)
	parts := make([]*state, 0, 2*before)
	for _, st := range f.states {
		start := len(parts)
		parts = st.advance(step, parts)
		if err := s.meter.made(parts[start:], len(step.levels) > 1); err != nil {
			return err
		}
	}
	f.states, f.next = parts, f.next+1
	if err := s.settle(f); err != nil {
		return err
	}
	return s.meter.stepped(before, len(parts), f.states)
}

// settle merges the states. After the last step nothing is pending, so that
// projects them down to points.
func (s *sweep) settle(f *front) (err error) {
	if f.next < len(s.plan.steps) && (s.dense || len(f.states[0].pending) > maxPending) {
		return nil
	}
	weights := s.weights(f)
	for fresh, settled := f.states, []*state(nil); len(fresh) > 0; {
		for _, st := range fresh {
			settled = append(settled, st.aligned(weights))
		}
		if f.states, err = s.merge(settled); err != nil {
			return err
		}
		fresh, settled = nil, nil
		for _, st := range f.states {
			if !st.loose {
				settled = append(settled, st)
				continue
			}
			start := len(fresh)
			fresh = st.project(weights, fresh)
			if err := s.meter.made(fresh[start:], false); err != nil {
				return err
			}
		}
	}
	f.shorten()
	return s.prune(f)
}

// weights returns, for each track of f, the factor of the quadratic part of a state.
func (s *sweep) weights(f *front) []exact.Rat {
	return each(s.plan.weightsBefore(f.next), f.curvature.Mul)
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

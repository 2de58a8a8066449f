package branch

import (
	"cmp"
	"math"
	"slices"

	"github.com/relucert/relucert/interval"
)

// firstDive is the work after which a search first dives.
const firstDive = 1 << 14

// A dive looks for a better witness below the leading boxes. It cuts copies of them
// again and again, and keeps only the best few parts.
//
// Where the bounds of a deep network fall with every cut, the search itself stays with
// large boxes. But among boxes of one size, the bound is a good guide.
type dive[T interval.Kernel[T], W comparable] struct {
	beam         []*box[T, W]
	size, levels int // the boxes to keep, and the cuts still to make
}

// startDive begins a dive that takes about as much work as the search so far, if the
// leading box is one for bundles.
func (s *search[T, W]) startDive() {
	const levels, widest = 64, 256
	s.diveAt = 4 * min(s.found.Steps, math.MaxInt/4)
	leaders := s.open.heap
	if len(leaders) == 0 || !leaders[0].bundled {
		return
	}
	s.dive = dive[T, W]{size: min(s.found.Steps/(2*levels*leaders[0].steps()), widest), levels: levels}
	for _, b := range leaders[:min(s.dive.size, len(leaders))] {
		copied := *b
		copied.sides = slices.Clone(b.sides)
		s.dive.beam = append(s.dive.beam, &copied)
	}
}

// descend takes the dive one cut deeper.
func (s *search[T, W]) descend() {
	d := &s.dive
	var jobs []job[T, W]
	var steps int
	for _, b := range d.beam {
		jobs, steps = b.addJobs(jobs, steps)
	}
	s.work(jobs, steps)
	d.beam, d.levels = nil, d.levels-1
	for _, j := range jobs {
		if d.levels > 0 && !j.box.blurred && !within(j.box.error, s.limit) {
			d.beam = append(d.beam, j.box)
		}
	}
	slices.SortStableFunc(d.beam, func(a, b *box[T, W]) int { return cmp.Compare(b.key, a.key) })
	d.beam = d.beam[:min(d.size, len(d.beam))]
}

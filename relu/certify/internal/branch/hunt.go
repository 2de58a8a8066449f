package branch

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
)

// Hunt looks for a point of a box where a residual is large, for about the given
// number of steps. It computes in plain float64, so the size that it returns is
// only an estimate.
//
// It samples the box, and then climbs from the best samples. Its points lie on
// dyadic grids, where the networks of approximation theory have their kinks.
func Hunt(ctx context.Context, r Residual, domain exact.Box, steps int) (x []exact.Rat, size float64) {
	const (
		termsPerStep = 2048
		fewestTrials = 128
		climbers     = 8
	)
	h := newHunter(r, domain)
	trials := max(min(steps, math.MaxInt32/termsPerStep)*termsPerStep/(128+h.net.terms+2*len(h.net.units)), fewestTrials)

	best := []trial{h.try(slices.Repeat([]float64{0.5}, domain.Dim()))}
	for k := 0; k < trials/2 && ctx.Err() == nil; k++ {
		if t := h.try(h.sample()); len(best) < climbers || t.size > best[len(best)-1].size {
			best = append(best, t)
			slices.SortStableFunc(best, func(a, b trial) int { return cmp.Compare(b.size, a.size) })
			best = best[:min(len(best), climbers)]
		}
	}
	for k := 0; k < trials/2 && ctx.Err() == nil; k++ {
		if t := h.try(h.move(best[k%len(best)].place)); t.size > best[k%len(best)].size {
			best[k%len(best)] = t
		}
	}

	top := slices.MaxFunc(best, func(a, b trial) int { return cmp.Compare(a.size, b.size) })
	for j, side := range domain.Sides() {
		x = append(x, side.Lo.Add(side.Width().Mul(exact.FromFloat64(top.place[j]))))
	}
	return shorten(x, domain, 53, func(y []exact.Rat) bool {
		for j := range y {
			h.values[j], _ = y[j].Float64()
		}
		return h.estimate() >= top.size*(1-0x1p-12)
	}), top.size
}

// A trial is the estimated size of the residual at a point, which is given as a fraction of each side.
type trial struct {
	place []float64
	size  float64
}

type hunter struct {
	net    *network[interval.Float, float64]
	target *expr.Evaluator[interval.Float]
	sides  []interval.Float
	random *rand.Rand

	point  []interval.Float
	values []float64 // of each variable
}

func newHunter(r Residual, domain exact.Box) *hunter {
	h := &hunter{
		target: expr.NewEvaluator(expr.Compile(r.Target, domain.Dim()), interval.Float{}),
		random: rand.New(rand.NewPCG(1, 1)),
		point:  make([]interval.Float, domain.Dim()),
	}
	for _, side := range domain.Sides() {
		h.sides = append(h.sides, interval.Float{}.Span(side.Lo, side.Hi))
	}
	h.net = (&loader[interval.Float, float64]{algebra: newFloats(), rough: true}).load(r.Nets, h.sides)
	h.values = make([]float64, domain.Dim()+len(h.net.units))
	return h
}

// level returns the exponent of a random grid; coarse ones are the likeliest.
func (h *hunter) level() int { return int(h.random.Uint64N(4 << h.random.Uint64N(4))) }

// sample returns a random point of a random grid. Half of them lie near a corner,
// which is the only place where a long product is not tiny.
func (h *hunter) sample() []float64 {
	place, level, nearness := make([]float64, len(h.sides)), h.level(), 0
	if h.random.Uint64N(2) == 0 {
		nearness = int(h.random.Uint64N(12))
	}
	for j := range place {
		place[j] = math.Ldexp(float64(h.random.Uint64N(1<<level+1)), -level-nearness)
		if h.random.Uint64N(2) == 0 {
			place[j] = 1 - place[j]
		}
	}
	return place
}

// move returns a random neighbour of a point.
func (h *hunter) move(from []float64) []float64 {
	place, level := slices.Clone(from), 1+h.level()
	for range 1 + h.random.Uint64N(3) {
		j := h.random.Uint64N(uint64(len(place)))
		cell := math.Round(math.Ldexp(place[j], level)) + float64(h.random.Uint64N(3)) - 1
		place[j] = min(max(math.Ldexp(cell, -level), 0), 1)
	}
	return place
}

func (h *hunter) try(place []float64) trial {
	for j, side := range h.sides {
		h.values[j] = min(side.Lo()+float64(place[j]*(side.Hi()-side.Lo())), side.Hi())
	}
	return trial{place, h.estimate()}
}

// estimate returns about the size of the residual at the inputs in h.values, or
// −1 if the target may be undefined there.
func (h *hunter) estimate() float64 {
	at := func(r *floatRow) float64 {
		z := r.bias.Lo()
		for _, t := range r.terms {
			z += float64(t.weight * h.values[t.variable])
		}
		return z
	}
	for i := range h.net.units {
		h.values[len(h.point)+i] = max(at(&h.net.units[i]), 0)
	}
	for j := range h.point {
		h.point[j] = interval.Point(h.values[j])
	}
	if e := h.target.Value(h.point).Sub(interval.Point(at(&h.net.output))); e.Bounded() {
		return e.Abs().Lo()
	}
	return -1
}

package fold

import (
	"context"
	"math/rand/v2"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

func Each[S, T any](list []S, f func(S) T) []T { return each(list, f) }

// SolveUnmerged makes no guess, and neither merges nor prunes before the last step.
func SolveUnmerged(ctx context.Context, net relu.Network, target exact.Poly, box exact.Box) (Extremes, error) {
	s := newSweep(ctx, Options{Persist: true})
	s.dense = true
	c, err := newCircuit(ctx, net.LayerList(), box, true)
	if err != nil {
		return Extremes{}, err
	}
	return s.extremes(c, net, target, box, bothSides)
}

// SolveMisled has random hints and often little room, and it prunes even small
// fronts. None of that may change the result.
func SolveMisled(ctx context.Context, net relu.Network, target exact.Poly, box exact.Box, seed uint64) (Extremes, error) {
	c, err := newCircuit(ctx, net.LayerList(), box, false)
	if err != nil {
		return Extremes{}, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range c.hints {
		if random.IntN(2) == 0 {
			c.hints[i] = hint{on: random.IntN(3) > 0, off: random.IntN(3) == 0, pitch: random.Float64()}
			c.carriers[i] = random.IntN(3) > 0
		}
	}
	c.sortByPitch()
	s := newSweep(ctx, Options{Persist: true})
	s.room, s.crowd = 2+random.IntN(2)*maxEntries, 0
	return s.extremes(c, net, target, box, bothSides)
}

package certify

import (
	"context"
	"errors"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify/internal/fold"
)

// Gap is like [Range] for R(net) − target, where net has one output and the
// target has degree at most 2. It fails after the given steps of work, which
// are about a microsecond each and the same on every machine.
func Gap(ctx context.Context, net relu.Network, target exact.Poly, box exact.Box, steps int64) (exact.Range, error) {
	isForeign := func(v int) bool { return v >= box.Dim() }
	if net.Depth() == 0 || net.Outputs() != 1 || net.Inputs() != box.Dim() || target.Degree() > 2 || slices.ContainsFunc(target.Vars(), isForeign) {
		return exact.Range{}, errors.New("an exact gap needs one output, and a target of degree at most 2 in the inputs of the network and the box")
	}
	found, err := fold.Solve(ctx, net, target, box, fold.Options{Persist: true, Steps: steps})
	return exact.Range{Lo: found.Max.Value.Neg(), Hi: found.Min.Value.Neg()}, err
}

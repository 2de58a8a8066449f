package certify

import (
	"context"
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify/internal/fold"
)

// Range returns the least and the greatest value on a box of one output of a
// network, counted from 0. Both are exact, and attained. The time is linear in
// the depth for a network that folds its input. Otherwise it grows with the
// number of linear pieces, and only ctx limits it.
func Range(ctx context.Context, net relu.Network, output int, box exact.Box) (exact.Range, error) {
	switch {
	case net.Depth() == 0 || output < 0 || output >= net.Outputs():
		return exact.Range{}, fmt.Errorf("the network has no output %d, counted from 0", output)
	case net.Inputs() != box.Dim():
		return exact.Range{}, fmt.Errorf("the network has %d inputs, but the box %v has %d dimensions", net.Inputs(), box, box.Dim())
	}
	found, err := fold.Solve(ctx, relu.Concat(relu.Select(net.Outputs(), output), net), exact.Poly{}, box, fold.Options{Persist: true})
	return exact.Range{Lo: found.Max.Value.Neg(), Hi: found.Min.Value.Neg()}, err
}

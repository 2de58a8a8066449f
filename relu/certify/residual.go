package certify

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify/internal/branch"
)

// A residual is the signed error of one output: target − Σ R(netᵢ), where each
// network has one output.
type residual struct {
	output int // from 1
	target expr.Expr
	nets   []relu.Network

	quadratic *exact.Poly // the target, if separate has found it to be of degree ≤ 2

	upper   exact.Rat // bounds the size of the residual, if bounded is set
	bounded bool
}

// bound records a proven upper bound.
func (r *residual) bound(upper exact.Rat) {
	if !r.bounded || upper.Cmp(r.upper) < 0 {
		r.upper, r.bounded = upper, true
	}
}

func (r *residual) engineForm() branch.Residual {
	return branch.Residual{Target: r.target, Nets: r.nets}
}

// sum returns one network for the sum of those of r.
func (r *residual) sum() relu.Network {
	if len(r.nets) == 1 {
		return r.nets[0]
	}
	return relu.WideSum(r.nets...)
}

// residuals returns the errors that a valid problem is about.
func (p Problem) residuals() []*residual {
	var all []*residual
	for k := 1; k <= p.Net.Outputs(); k++ {
		if p.Output != 0 && p.Output != k {
			continue
		}
		r := &residual{output: k, nets: []relu.Network{outputOf(p.Net, k)}}
		if p.Against.Depth() > 0 {
			r.nets = append(r.nets, relu.Scale(exact.Int(-1), outputOf(p.Against, k)))
		} else {
			r.target = p.Targets[len(all)]
		}
		all = append(all, r)
	}
	return all
}

// outputOf returns the network for output k of net, or for its only one.
func outputOf(net relu.Network, k int) relu.Network {
	if net.Outputs() == 1 {
		return net
	}
	return relu.Concat(relu.Select(net.Outputs(), k-1), net)
}

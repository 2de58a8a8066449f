package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
)

// A Bound is a network Φ with a certified error. For each output j it holds a
// target fⱼ, which is defined on the domain, and knows that on all of the domain
//
//	|R(Φ)ⱼ − fⱼ| ≤ Error(j)  and  R(Φ)ⱼ ∈ Range(j).
//
// Only [NewBound] and the rules of this package make one. A rule builds the
// network itself, so the bound is about those very weights, however deep they are.
//
// A rule that does not apply returns a failed Bound, and so does every rule that
// is given one. Build first, then ask [Bound.Err]. A failed Bound has no network
// and no outputs. The zero value is failed.
type Bound struct {
	net     relu.Network
	domain  exact.Box
	outputs []output
	err     error
}

// An output is what a Bound knows of one output. Its target names the inputs as
// expr.Input does.
type output struct {
	target    expr.Expr
	err       exact.Rat
	values    exact.Range
	tolerance *tolerance // may be nil
}

// passes returns the input that o is exactly equal to, if there is one.
func (o output) passes() (input int, ok bool) {
	input, ok = expr.InputIndex(o.target.Name())
	return input, ok && o.err.IsZero()
}

func failf(format string, args ...any) Bound { return Bound{err: fmt.Errorf(format, args...)} }

// NewBound certifies a network from its weights alone, with a target for each
// output. The errors are the upper ends that [Sup] certifies with the given options,
// and the ranges are exact, from [Range].
func NewBound(ctx context.Context, net relu.Network, domain exact.Box, o Options, targets ...expr.Expr) Bound {
	p := Problem{Net: net, Domain: expr.FromBox(domain), Targets: targets}
	if err := p.validate(); err != nil {
		return Bound{err: err}
	}
	b := Bound{net: net, domain: domain}
	for j, target := range targets {
		upper, err := b.sup(ctx, j, target, o)
		if err != nil {
			return Bound{err: err}
		}
		values, err := Range(ctx, net, j, domain)
		if err != nil {
			return Bound{err: err}
		}
		b.outputs = append(b.outputs, output{target: renamed(target, 0, domain.Dim(), domain.Dim()), err: upper, values: values})
	}
	return b
}

// sup bounds the error of output j against any target, by the engines.
func (b Bound) sup(ctx context.Context, j int, target expr.Expr, o Options) (exact.Rat, error) {
	r, err := Sup(ctx, Problem{Net: b.net, Domain: expr.FromBox(b.domain), Targets: []expr.Expr{target}, Output: j + 1}, o)
	switch {
	case err != nil:
		return r.Upper, err
	case ctx.Err() != nil:
		return r.Upper, ctx.Err()
	case r.Outcome != Certified:
		return r.Upper, fmt.Errorf("the error against %v is %v", target, r)
	default:
		return r.Upper, nil
	}
}

// renamed moves the n inputs of a target to the places from offset on, among dim.
func renamed(target expr.Expr, offset, n, dim int) expr.Expr {
	inputs := make([]expr.Expr, n)
	for i := range inputs {
		inputs[i] = expr.Input(offset+i, dim)
	}
	return target.Compose(inputs...)
}

// Err returns nil if b is certified, and else the first thing that went wrong in making it.
func (b Bound) Err() error {
	if b.err == nil && len(b.outputs) == 0 {
		return errors.New("the zero Bound certifies nothing")
	}
	return b.err
}

// Network returns Φ.
func (b Bound) Network() relu.Network { return b.net }

// Domain returns the box on which the errors and ranges hold.
func (b Bound) Domain() exact.Box { return b.domain }

// Outputs returns the number of outputs.
func (b Bound) Outputs() int { return len(b.outputs) }

// Target returns the target of output j, counting from 0.
func (b Bound) Target(j int) expr.Expr { return b.outputs[j].target }

// Error returns an upper bound on the sup error of output j.
func (b Bound) Error(j int) exact.Rat { return b.outputs[j].err }

// Range returns a range that holds all values of output j of the network.
func (b Bound) Range(j int) exact.Range { return b.outputs[j].values }

// Ranges returns the box of the ranges of all outputs.
func (b Bound) Ranges() exact.Box {
	sides := make([]exact.Range, len(b.outputs))
	for j := range sides {
		sides[j] = b.Range(j)
	}
	return exact.NewBox(sides...)
}

// Upper returns an upper bound on the sup error E of a problem. It is an error
// unless b is about that problem: the same weights, a domain that covers the
// problem's, and targets that are the same or differ by a polynomial.
func (b Bound) Upper(p Problem) (exact.Rat, error) {
	var upper exact.Rat
	if err := errors.Join(b.Err(), p.validate()); err != nil {
		return upper, err
	}
	// The finest rounding of irrational ends that a Bound is likely to have been made with.
	box := p.Domain.Outer(8 * boundPrecision)
	switch {
	case len(p.Targets) == 0 || !b.net.SameWeights(p.Net):
		return upper, errors.New("the bound is about another network")
	case p.Domain.IsLine() || !b.domain.Covers(box):
		return upper, fmt.Errorf("the bound holds on %v, which does not cover %v", b.domain, p.Domain)
	}
	for k, target := range p.Targets {
		o := b.outputs[k+max(p.Output-1, 0)]
		gap, err := expr.Distance(context.Background(), o.target, renamed(target, 0, box.Dim(), box.Dim()), box, exact.Rat{})
		if err != nil {
			return upper, fmt.Errorf("the bound is about another target: %w", err)
		}
		upper = exact.Max(upper, o.err.Add(gap))
	}
	return upper.Add(p.Slack), nil
}

// with returns b with other knowledge of output j.
func (b Bound) with(j int, o output) Bound {
	b.outputs = slices.Clone(b.outputs)
	b.outputs[j] = o
	return b
}

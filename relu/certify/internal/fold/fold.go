// Package fold finds the exact extremes of target − network on a box, for a
// polynomial target of degree at most 2, from the weights alone.
//
// It cuts the box along the kinks of the network, one sum at a time, and
// merges the pieces that the rest of the network cannot tell apart. A network
// that folds its input has exponentially many pieces but only a few kinds of
// them, and takes time linear in its depth. docs/exact-engine.md has the method.
package fold

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/internal/normal"
)

// Options say how hard [Solve] tries.
type Options struct {
	// Persist goes on where pieces do not merge, in time that grows with
	// their number, and in bounded memory.
	Persist bool
	// Steps limits the work, unless it is 0. A step is roughly a microsecond,
	// and every machine counts the same steps.
	Steps int64
}

// An Extreme is a value and a point where it is attained.
type Extreme struct {
	Value exact.Rat
	At    []exact.Rat
}

// Extremes holds the least and the greatest value of a function.
type Extremes struct{ Min, Max Extreme }

// side returns the minimum for 0, and the maximum for 1.
func (e Extremes) side(k int) Extreme { return [2]Extreme{e.Min, e.Max}[k] }

// larger returns the side of the larger size, or in a tie 0.
func (e Extremes) larger() int { return max(0, e.Max.Value.Abs().Cmp(e.Min.Value.Abs())) }

func bothSides(Extremes) []int { return []int{0, 1} }

var (
	// ErrNoMerge says that the pieces do not merge, and Persist is not set.
	ErrNoMerge = errors.New("the linear pieces of the network do not repeat")
	// ErrBudget says that a limit on the work was reached.
	ErrBudget = errors.New("too much work for an exact result")
)

// probeDepth is the number of layers of a deep network that are tried first,
// so that giving up does not take time in proportion to the depth.
const probeDepth = 6

// Solve returns the extremes of target − R(net) on the box. Besides its own
// errors it returns that of ctx. It panics unless the network has one output,
// the degree is at most 2, and the dimensions agree.
func Solve(ctx context.Context, net relu.Network, target exact.Poly, box exact.Box, opts Options) (Extremes, error) {
	return solve(ctx, net, target, box, opts, bothSides)
}

// Worst returns the extreme of the larger size, or in a tie the minimum. It can
// succeed where [Solve] does not, because a bound will do for the other one.
func Worst(ctx context.Context, net relu.Network, target exact.Poly, box exact.Box, opts Options) (Extreme, error) {
	found, err := solve(ctx, net, target, box, opts, func(e Extremes) []int { return []int{e.larger()} })
	return found.side(found.larger()), err
}

// solve returns bounds for both extremes. Those on the wanted sides are exact.
func solve(ctx context.Context, net relu.Network, target exact.Poly, box exact.Box, opts Options, wanted func(Extremes) []int) (Extremes, error) {
	if net.Outputs() != 1 || net.Inputs() != box.Dim() || target.Degree() > 2 {
		panic(fmt.Sprintf("fold: a network from %d to %d dimensions against %v on %v", net.Inputs(), net.Outputs(), target, box))
	}
	s := newSweep(ctx, opts)
	if s.dense = isDense(net); s.dense && !opts.Persist {
		return Extremes{}, ErrNoMerge
	}
	if s.dense {
		s.room = minEntries // nothing is lost by going depth first
	}
	if net.Depth() > 4*probeDepth && !opts.Persist {
		if err := s.probe(head(net, probeDepth), box); err != nil {
			return Extremes{}, err
		}
	}
	if err := s.meter.charge(int64(net.Size().M)); err != nil { // for the normal form and the plan
		return Extremes{}, err
	}
	c, err := newCircuit(ctx, net.LayerList(), box, s.dense)
	if err != nil {
		return Extremes{}, err
	}
	return s.extremes(c, net, target, box, wanted)
}

// probe returns an error if the pieces of the first layers do not merge.
func (s *sweep) probe(layers []relu.Layer, box exact.Box) error {
	c, err := newCircuit(s.meter.ctx, layers, box, s.dense)
	if err == nil {
		on := c.firstGuess()
		_, _, err = s.bounds(c, exact.Poly{}, box, [2][]bool{on, on})
	}
	return err
}

// extremes looks for bounds that the network itself attains, which makes them
// exact. It guesses the state of the carriers from the samples, then from the
// points that fell short, and at last does without a guess.
func (s *sweep) extremes(c *circuit, net relu.Network, target exact.Poly, box exact.Box, wanted func(Extremes) []int) (Extremes, error) {
	const guessedRounds = 2
	guesses := [2][]bool{c.firstGuess(), c.firstGuess()}
	for round := 1; ; round++ {
		found, relaxed, err := s.bounds(c, target, box, guesses)
		if relaxed && errors.Is(err, ErrNoMerge) {
			guesses = [2][]bool{}
			continue
		}
		if err != nil {
			return Extremes{}, err
		}
		missed := slices.DeleteFunc(wanted(found), func(k int) bool {
			e := found.side(k)
			return box.Contains(e.At) && target.At(e.At...).Sub(net.At(e.At...)).Equal(e.Value)
		})
		switch {
		case len(missed) == 0:
			return found, nil
		case !relaxed:
			return Extremes{}, errors.New("internal error: the witness of an exact extreme does not attain it")
		case round == guessedRounds:
			guesses = [2][]bool{}
		default:
			for k, on := range guesses {
				c.correct(on, found.side(k).At)
			}
		}
	}
}

// bounds sweeps once, with a guess for the minimum and one for the maximum of
// target − circuit. It finds them exactly or, if relaxed, values beyond them.
func (s *sweep) bounds(c *circuit, target exact.Poly, box exact.Box, guesses [2][]bool) (found Extremes, relaxed bool, err error) {
	square, rest := splitTarget(target, box.Dim())
	residual := normal.Form{
		Terms: normal.Collect(c.output.Terms.AppendTo(rest.Terms, exact.Int(-1))),
		Const: rest.Const.Sub(c.output.Const),
	}
	negated := normal.Form{Terms: residual.Terms.AppendTo(nil, exact.Int(-1)), Const: residual.Const.Neg()}
	stages, relaxed := c.stages([]track{{[]normal.Form{residual}, guesses[0]}, {[]normal.Form{negated}, guesses[1]}})
	s.plan = c.plan(stages)
	last, err := s.run(box, square)
	if err != nil {
		return Extremes{}, relaxed, err
	}
	least := func(track, sign int) Extreme {
		e := last.lists[track][0]
		return Extreme{e.f.constant().Mul(s.plan.scales[track]).Mul(exact.Int(sign)), e.trail.origin()}
	}
	return Extremes{least(0, 1), least(1, -1)}, relaxed, nil
}

// splitTarget returns the quadratic part of the target, and the target as a
// form in the inputs and squareNode.
func splitTarget(target exact.Poly, dim int) (square quadratic, f normal.Form) {
	if target.Degree() == 2 {
		f.Terms = normal.Terms{{Node: squareNode, Coef: exact.Int(1)}}
		for range dim {
			square = append(square, make(affine, dim+1))
		}
	}
	for m, c := range target.Terms() {
		var vars []int
		for v, k := range m.Powers() {
			vars = append(vars, slices.Repeat([]int{v}, k)...)
		}
		switch len(vars) {
		case 0:
			f.Const = c
		case 1:
			f.Terms = append(f.Terms, normal.Term{Node: vars[0], Coef: c})
		default:
			i, j := vars[0], vars[1]
			square[i][j] = c.Shift(-1)
			square[j][i] = square[j][i].Add(c.Shift(-1))
		}
	}
	return square, f
}

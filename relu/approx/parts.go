package approx

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
)

// A part is a subexpression of a target that one block computes: its shape, applied to
// its operands. A shape with two operands is their sum, difference or product. A leaf
// has no operands, and its shape is any function of one input.
type part struct {
	shape    expr.Expr
	operands []*part // in the order of computing
	input    int     // of a leaf

	values exact.Range // on the box
	size   int         // the number of parts, from this one down
	stack  int         // the height of the stack that computing it needs
}

// maxParts limits the parts of a target.
const maxParts = 1000

// split takes apart an expression from expr.Analytic.
func (c *compiler) split(e expr.Expr) (*part, error) {
	p := &part{size: 1, stack: 1}
	if names := e.Variables(); len(names) <= 1 {
		if len(names) == 1 {
			p.input, _ = expr.InputIndex(names[0])
		}
		c.uses[p.input]++
		p.shape = e.Compose(slices.Repeat([]expr.Expr{expr.Input(0, 1)}, p.input+1)...)
	} else if err := c.splitOperands(p, e); err != nil {
		return nil, err
	}
	extent, ok := expr.ExtentOf(e, c.box)
	if !ok {
		return nil, fmt.Errorf("%w: no bound on the values of %.60v was found", ErrTooLarge, e)
	}
	p.values = extent.Values
	return p, c.ctx.Err()
}

func (c *compiler) splitOperands(p *part, e expr.Expr) error {
	args := make([]expr.Expr, e.Op().Arity())
	for k := range args {
		if args[k] = e.Arg(k); args[k].IsConstant() {
			continue
		}
		operand, err := c.split(args[k])
		if err != nil {
			return err
		}
		args[k] = expr.Input(len(p.operands), 2)
		p.operands = append(p.operands, operand)
		p.size, p.stack = p.size+operand.size, max(p.stack, operand.stack)
	}
	if p.size > maxParts {
		return fmt.Errorf("%w: the target has more than %d parts", ErrTooLarge, maxParts)
	}
	// The operand that needs the higher stack goes first, as Sethi and Ullman advise.
	switch {
	case len(p.operands) < 2:
	case p.operands[0].stack == p.operands[1].stack:
		p.stack++
	case p.operands[0].stack < p.operands[1].stack:
		slices.Reverse(p.operands)
		slices.Reverse(args)
	}
	p.shape = expr.Apply(e.Op(), args...)
	return nil
}

// shareOut divides the error allowed in p between its own block and its operands, by
// their sizes. An operand's error counts times the slope of the shape.
func (p *part) shareOut(tolerance exact.Rat) (own exact.Rat, theirs []exact.Rat, err error) {
	if len(p.operands) == 0 {
		return tolerance, nil, nil
	}
	unit := shortBelow(tolerance.Quo(exact.Int(p.size)))
	like := interval.Prec(128)
	shape := expr.NewEvaluator(expr.Compile(p.shape, len(p.operands)), like)
	for _, operand := range p.operands {
		theirs = append(theirs, unit.Mul(exact.Int(operand.size)))
	}
	// Slopes are taken on the ranges widened twice by the errors, once for the network's
	// values and once for the rule. Smaller errors narrow them, so this settles.
	for range MaxAccuracyBits {
		var box []interval.Interval
		for k, operand := range p.operands {
			box = append(box, like.Span(operand.values.Lo.Sub(theirs[k].Shift(1)), operand.values.Hi.Add(theirs[k].Shift(1))))
		}
		jet, settled := shape.Jet(box, 1), true
		for k, operand := range p.operands {
			slope, ok := jet.Gradient[k].Mag().HiRat()
			if !ok || !jet.Value.Defined() || slope.Log2() > 2*MaxAccuracyBits ||
				slope.Mul(theirs[k]).Cmp(unit.Mul(exact.Int(operand.size))) > 0 {
				theirs[k], settled = theirs[k].Shift(-2), false
			}
		}
		if settled {
			return unit, theirs, nil
		}
	}
	return own, nil, tooAccurate()
}

func tooAccurate() error {
	return fmt.Errorf("%w: some value would be needed to more than %d bits", ErrTooLarge, MaxAccuracyBits)
}

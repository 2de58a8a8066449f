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

// split takes apart an expression from expr.Analytic.
func (c *compiler) split(e expr.Expr) (*part, error) {
	if c.parts++; c.parts > MaxParts {
		return nil, fmt.Errorf("%w: the target has more than %d parts", ErrTooLarge, MaxParts)
	}
	shape, operands := e.Shape()
	p := &part{shape: shape, size: 1, stack: 1}
	if names := e.Variables(); len(operands) == 0 || len(names) == 1 && !c.fine && !c.hasWideWave(e) {
		if len(names) == 1 {
			p.input, _ = expr.InputIndex(names[0])
		}
		c.uses[p.input]++
		p.shape, operands = e.Compose(slices.Repeat([]expr.Expr{expr.Input(0, 1)}, p.input+1)...), nil
	}
	for _, e := range operands {
		operand, err := c.split(e)
		if err != nil {
			return nil, err
		}
		p.operands = append(p.operands, operand)
		p.size, p.stack = p.size+operand.size, max(p.stack, operand.stack)
	}

	// The operand that needs the higher stack goes first, as Sethi and Ullman advise.
	switch {
	case len(p.operands) < 2:
	case p.operands[0].stack == p.operands[1].stack:
		p.stack++
	case p.operands[0].stack < p.operands[1].stack:
		slices.Reverse(p.operands)
		p.shape = shape.Compose(expr.Input(1, 2), expr.Input(0, 2))
	}
	extent, ok := expr.ExtentOf(e, c.box)
	if !ok {
		return nil, unbounded(e)
	}
	p.values = extent.Values
	return p, c.ctx.Err()
}

// hasWideWave reports whether e holds a sine or cosine that goes through many periods.
func (c *compiler) hasWideWave(e expr.Expr) bool {
	_, operands := e.Shape()
	if isWave(e) {
		if extent, ok := expr.ExtentOf(e.Arg(0), c.box); ok && isWide(extent.Values) {
			return true
		}
	}
	return slices.ContainsFunc(operands, c.hasWideWave)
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
		// Where the shape is flat, an operand may err by more than its share.
		share := unit.Mul(exact.Int(operand.size))
		theirs = append(theirs, share.Shift(2*max(0, (operand.values.Width().Log2()-share.Log2())/2-4)))
	}
	// Slopes are taken on the ranges widened twice by the errors, once for the network's
	// values and once for the rule. Smaller errors narrow them, so this settles.
	for range 2 * MaxAccuracyBits {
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

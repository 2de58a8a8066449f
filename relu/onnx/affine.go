package onnx

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// This file has the operators that add entries and scale them by constants.

func (c *call) arithmetic() *tensor {
	s, t := c.input(0), c.input(1)
	// Before operator set 7, the second shape could start at a given axis.
	if c.integer("broadcast", 0) != 0 {
		if start := c.integer("axis", maxRank); start != maxRank {
			t = t.from(axis(start, len(s.shape)), len(s.shape))
		}
	}
	switch {
	case c.op == "Add":
		return c.pairs(s, t, c.add)
	case c.op == "Sub":
		return c.pairs(s, t, c.sub)
	case c.op == "Mul":
		return c.times(s, t)
	}
	quotient := c.times(s, c.each(needConstant(t, "the divisor"), c.inverse))
	if !quotient.kind.isFloat() {
		return c.each(quotient, func(f form) form { return constant(quotient.kind.convert(f.constant)) })
	}
	return quotient
}

// from returns t with sizes 1 appended, so that it is broadcast from the given
// axis of a tensor of the given rank.
func (t *tensor) from(axis, rank int) *tensor {
	missing := rank - axis - len(t.shape)
	if missing < 0 {
		refuse("shape %v does not fit from axis %d of %d", t.shape, axis, rank)
	}
	return t.reshaped(slices.Concat(t.shape, slices.Repeat([]int{1}, missing)))
}

func (a *algebra) times(s, t *tensor) *tensor {
	if s.level != constantLevel {
		s, t = t, s
	}
	return a.pairs(needConstant(s, "each factor"), t, a.scale)
}

// scaled returns factor·t.
func (a *algebra) scaled(factor form, t *tensor) *tensor {
	if factor.constant.Equal(exact.Int(1)) && factor.slack.IsZero() {
		return t
	}
	return a.each(t, func(f form) form { return a.scale(factor, f) })
}

func (c *call) sumOfInputs() *tensor {
	ts := c.allInputs()
	total := ts[0]
	for _, t := range ts[1:] {
		total = c.pairs(total, t, c.add)
	}
	if c.op == "Mean" {
		return c.scaled(c.inverse(integer(len(ts))), total)
	}
	return total
}

func (c *call) reduce() *tensor {
	t := c.input(0)
	axes, _ := c.list(1, "axes")
	keep, all := c.integer("keepdims", 1) != 0, c.integer("noop_with_empty_axes", 0) == 0 && len(axes) == 0
	kept, shape, count := slices.Clone(t.shape), []int{}, 1
	for a, listed := range axisSet(axes, len(t.shape)) {
		if listed || all {
			kept[a], count = 1, count*kept[a]
		}
		if keep || !listed && !all {
			shape = append(shape, kept[a])
		}
	}
	result := c.newTensor(shape, t.kind, t.level)
	groups := make([][]form, len(result.entries))
	c.newTensor(t.shape, t.kind, t.level).fill(func(index []int) form {
		i := offset(kept, index)
		groups[i] = append(groups[i], t.get(index))
		return form{}
	})
	weight := integer(1)
	switch c.op {
	case "ReduceMean":
		weight = c.inverse(integer(count))
	case "ReduceProd":
		needConstant(t, "each factor")
	}
	for i, group := range groups {
		if c.op == "ReduceProd" {
			result.entries[i] = integer(1)
			for _, f := range group {
				result.entries[i] = c.scale(f, result.entries[i])
			}
			continue
		}
		for _, f := range group {
			c.accumulate(weight, f)
		}
		result.entries[i] = c.sum()
	}
	return result
}

func (c *call) gemm() *tensor {
	s, t := c.input(0), c.input(1)
	if len(s.shape) != 2 || len(t.shape) != 2 {
		refuse("it needs two matrices, but has shapes %v and %v", s.shape, t.shape)
	}
	c.ignore("broadcast") // before operator set 7, leave to broadcast C
	result := c.scaled(c.float("alpha", 1), c.matMul(s, t, c.integer("transA", 0) != 0, c.integer("transB", 0) != 0))
	if beta := c.float("beta", 1); c.has(2) {
		return c.pairs(result, c.scaled(beta, c.input(2)).fitting(result), c.add)
	}
	return result
}

// fitting refuses a t that cannot be broadcast to the shape of whole.
func (t *tensor) fitting(whole *tensor) *tensor {
	if !slices.Equal(broadcast(whole.shape, t.shape), whole.shape) {
		refuse("shapes %v and %v do not fit", whole.shape, t.shape)
	}
	return t
}

// A stack is a tensor seen as matrices, which may be transposed.
type stack struct {
	*tensor
	batch            []int
	rows, cols       int
	rowStep, colStep int
}

// matrices views t as a stack. A vector is one row.
func matrices(t *tensor, transposed bool) stack {
	rank := len(t.shape)
	if rank == 0 {
		refuse("a factor is a scalar")
	}
	m := stack{t, nil, 1, t.shape[rank-1], t.shape[rank-1], 1}
	if rank > 1 {
		m.batch, m.rows = t.shape[:rank-2], t.shape[rank-2]
	}
	if transposed {
		m.rows, m.cols, m.rowStep, m.colStep = m.cols, m.rows, m.colStep, m.rowStep
	}
	return m
}

// matMul is NumPy's matmul.
func (a *algebra) matMul(s, t *tensor, transposeS, transposeT bool) *tensor {
	left, right := matrices(s, transposeS), matrices(t, transposeT || len(t.shape) == 1)
	if left.cols != right.rows {
		refuse("shapes %v and %v do not fit", s.shape, t.shape)
	}
	if s.level != constantLevel {
		needConstant(t, "each factor")
	}
	batch := broadcast(left.batch, right.batch)
	shape := append(slices.Clip(batch), left.rows, right.cols)
	a.work(int64(product(shape))*int64(left.cols) + int64(len(s.entries)+len(t.entries)))
	a.foresee(termCount(s)*int64(right.cols) + termCount(t)*int64(left.rows))
	result := a.newTensor(shape, commonType(s, t), max(s.level, t.level)).fill(func(index []int) form {
		n := len(batch)
		i := offset(left.batch, index[:n])*left.rows*left.cols + index[n]*left.rowStep
		j := offset(right.batch, index[:n])*right.rows*right.cols + index[n+1]*right.colStep
		for k := range left.cols {
			if f, g := s.at(i+k*left.colStep), t.at(j+k*right.rowStep); s.level == constantLevel {
				a.accumulate(f, g)
			} else {
				a.accumulate(g, f)
			}
		}
		return a.sum()
	})
	// The axis that made a vector a matrix goes again.
	if len(t.shape) == 1 {
		result.shape = result.shape[:len(batch)+1]
	}
	if len(s.shape) == 1 {
		result.shape = slices.Delete(result.shape, len(batch), len(batch)+1)
	}
	return result
}

func termCount(t *tensor) (n int64) {
	for _, f := range t.entries {
		n += int64(len(f.terms))
	}
	return n
}

// batchNormalization is (x − mean)·scale/√(variance + ε) + bias, by channel.
func (c *call) batchNormalization() *tensor {
	x, epsilon := c.input(0), c.float("epsilon", 1e-5)
	c.ignore("momentum", "spatial") // the shapes of the statistics say what spatial does
	statistics := len(c.node.outputs) > 1 && slices.Max(c.node.outputs[1:]) != absent
	c.needInference(c.integer("training_mode", 0) != 0 || statistics)
	channels := func(i int) *tensor {
		return needConstant(c.input(i), "a statistic").from(min(1, len(x.shape)-1), len(x.shape)).fitting(x)
	}
	factor := c.times(channels(1), c.each(channels(4), func(variance form) form {
		return c.inverse(c.root(c.add(variance, epsilon)))
	}))
	return c.pairs(c.times(factor, c.pairs(x, channels(3), c.sub)), channels(2), c.add)
}

// scaler is scikit-learn's (x − offset)·scale.
func (c *call) scaler() *tensor {
	x, offset, scale := c.input(0), c.tensor("offset", floatsAttribute), c.tensor("scale", floatsAttribute)
	if offset == nil || scale == nil || !x.kind.isFloat() || len(x.shape) > 2 {
		refuse(`it needs "offset", "scale" and a real vector or matrix`)
	}
	result := c.times(scale.finite().fitting(x), c.pairs(x, offset.finite().fitting(x), c.sub))
	result.kind = float32Type
	return result
}

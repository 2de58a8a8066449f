// Package onnx reads and writes ReLU networks as ONNX models.
//
// A model stands for the function that its graph computes in exact real
// arithmetic from the stored weights. [Decode] runs the graph on symbols: each
// entry of a tensor is an affine form in the inputs and the ReLU units so far.
// The units, sorted by depth, are the network. What is not piecewise affine, or
// is not understood in full, is refused by the name of its node.
package onnx

import (
	"fmt"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// A Model is the function F of an ONNX graph. Its inputs and outputs are the
// entries of the graph's, in order and row by row. A symbolic size counts as 1.
type Model struct {
	// Net realizes F, unless F has irrational weights.
	Net relu.Network
	// Notes tell the user of each choice made in reading the model.
	Notes []string

	slack exact.Rat // |F(x) − R(Net)(x)|∞ ≤ slack·max(1, |x|∞) for all x
}

// Exact reports whether Net realizes F. It does not after a batch
// normalization, whose square roots it holds only approximately.
func (m Model) Exact() bool { return m.slack.IsZero() }

// Slack returns a bound on |F − R(Net)|, for every output and all of the box.
// It is 0 for an exact model, and otherwise at most 2^-100·max(1, |x|∞).
func (m Model) Slack(box exact.Box) exact.Rat {
	radius := exact.Int(1)
	for _, side := range box.Sides() {
		radius = exact.Max(radius, side.MaxAbs())
	}
	return m.slack.Mul(roundUp(radius))
}

// A Folder returns the contents of a file that a model names as its external
// data. The name comes from the model, so a Folder must confine it.
type Folder func(name string) ([]byte, error)

// The limits, beside those of package relu.
const (
	maxRank       = 16
	maxEntries    = 1 << 22 // of one tensor
	maxNodes      = 4 * relu.MaxLayers
	maxCells      = 1 << 25 // memory, in cells the size of one weight
	maxSteps      = 1 << 27 // work, in operations on short numbers
	maxNumberBits = 1 << 16 // digits and exponent of a computed weight
)

// Square roots start with firstRootBits, and get more until the slack is below
// 2^-slackBits.
const firstRootBits, maxRootBits, slackBits = 128, 1 << 12, 100

// Decode reads an ONNX model. With a nil folder it refuses external data.
func Decode(data []byte, folder Folder) (model Model, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			model, err = Model{}, cause.error
		default:
			panic(cause)
		}
	}()
	g := parseGraph(data)
	for bits := firstRootBits; bits <= maxRootBits; bits += slackBits + 8 + model.slack.Log2() {
		r := run{graph: g, folder: folder, algebra: algebra{rootBits: bits}}
		if model = r.model(); model.slack.Cmp(exact.Pow2(-slackBits)) <= 0 {
			return model, nil
		}
	}
	return Model{}, fmt.Errorf("the model's square roots need more than the limit of %d bits", maxRootBits)
}

// A refusal is bad input. Almost any step can meet some, so it travels as a
// panic, up to [Decode] and no further.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// locate, when deferred, puts the place in front of a refusal.
func locate(place func() string) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		refuse("%s: %w", place(), cause.error)
	default:
		panic(cause)
	}
}

// A run is one symbolic evaluation of a graph.
type run struct {
	algebra
	*graph
	folder Folder
	values []*tensor // by index in graph.sources, while needed
	uses   []int     // how often each will still be read
	notes  []string
}

func (r *run) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(r.notes) < 8 && !slices.Contains(r.notes, text) {
		r.notes = append(r.notes, text)
	}
}

func (r *run) model() Model {
	r.values = make([]*tensor, len(r.sources))
	r.uses = slices.Clone(r.readers)
	for _, v := range r.inputs {
		r.keep(v, r.inputTensor(r.sources[v]))
	}
	for _, n := range r.order {
		r.evaluate(&r.nodes[n])
	}
	var outputs []form
	var slack exact.Rat
	level := inputLevel
	for _, v := range r.outputs {
		t := r.value(v).finite()
		level = max(level, t.level)
		r.hold(formCells * t.count())
		for i := range t.count() {
			outputs = append(outputs, t.at(i))
			slack = exact.Max(slack, t.at(i).slack)
		}
	}
	if len(outputs) == 0 {
		refuse("the model has no outputs")
	}
	if !slack.IsZero() {
		r.note("the model has irrational weights (square roots), read to %d bits; certified bounds allow for the difference", r.rootBits)
	}
	return Model{r.network(outputs, level), r.notes, slack}
}

// inputTensor returns the symbols for one input of the graph.
func (r *run) inputTensor(s source) *tensor {
	defer locate(func() string { return fmt.Sprintf("input %.60q", s.name) })
	info := s.encoded.all(valueType).all(typeTensor)
	kind, dims := knownType(info.last(typeElement).integer()), info.all(typeShape)
	if !kind.isFloat() {
		refuse("it has type %v, but a network takes real numbers", kind)
	}
	if dims == nil {
		refuse("it has no shape; export the model with one")
	}
	var sizes []int64
	for number, dim := range dims.fields() {
		if number != shapeDim {
			continue
		}
		size := dim.last(dimValue).integer()
		if size <= 0 && len(sizes) > 0 {
			r.note("input %.60q has a symbolic size on axis %d, which is taken as 1", s.name, len(sizes))
		}
		sizes = append(sizes, max(size, 1))
		checkRank(len(sizes))
	}
	t := r.newTensor(shapeOf(sizes), kind, inputLevel)
	if len(t.shape) > 1 && t.shape[0] > 1 {
		r.note("input %.60q has the fixed shape %v, so it counts as %d inputs", s.name, t.shape, t.count())
	}
	for i := range t.entries {
		t.entries[i] = r.newUnit(form{}, inputLevel)
	}
	return t
}

// value returns a tensor that is computed or stored.
func (r *run) value(v int) *tensor {
	if r.values[v] == nil {
		s := r.sources[v]
		defer locate(func() string { return fmt.Sprintf("tensor %.60q", s.name) })
		r.values[v] = r.storedTensor(s.encoded)
	}
	return r.values[v]
}

func (r *run) keep(v int, t *tensor) {
	if r.uses[v] > 0 {
		r.values[v] = t
		r.hold(formCells * len(t.entries))
	}
}

func (r *run) release(v int) {
	if r.uses[v]--; r.uses[v] == 0 && r.values[v] != nil {
		r.hold(-formCells * len(r.values[v].entries))
		r.values[v] = nil
	}
}

func (r *run) evaluate(n *node) {
	defer locate(n.String)
	c := r.newCall(n)
	results := operator(n.op)(c)
	c.checkAllRead()
	for i, v := range n.outputs {
		switch {
		case v == absent || r.uses[v] == 0:
		case i >= len(results):
			refuse("its output %d is not supported", i+1)
		default:
			r.checkIntegers(results[i])
			r.keep(v, results[i])
		}
	}
	for _, v := range n.inputs {
		if v != absent {
			r.release(v)
		}
	}
}

package onnx

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/relucert/relucert/exact"
)

// A tensor is an immutable array of forms, row by row.
type tensor struct {
	shape []int
	kind  dataType
	level int // constantLevel, or inputLevel plus the number of ReLU layers before it

	entries []form
	// In place of entries, a constant may be kept as the file has it.
	stored   []byte
	storedAs dataType
	// infinity is the sign of a stored scalar that is infinite, as a bound of Clip may be.
	infinity int
}

const constantLevel, inputLevel = 0, 1

func (t *tensor) count() int { return product(t.shape) }

func (t *tensor) at(i int) form {
	if t.entries != nil {
		return t.entries[i]
	}
	return form{constant: t.storedAs.number(t.stored, i)}
}

func (t *tensor) finite() *tensor {
	if t.infinity != 0 {
		refuse("a constant is infinite")
	}
	return t
}

// reshaped returns the same entries in another shape.
func (t *tensor) reshaped(shape []int) *tensor {
	checkRank(len(shape))
	if product(shape) != t.count() {
		refuse("shape %v does not fit into %v", t.shape, shape)
	}
	view := *t
	view.shape = shape
	return &view
}

// numbers returns the entries of a tensor that must be known exactly.
func (t *tensor) numbers() []exact.Rat {
	values := make([]exact.Rat, t.count())
	for i := range values {
		f := t.at(i)
		if t.level != constantLevel || !f.slack.IsZero() {
			refuse("it needs a rational constant where it has a computed value")
		}
		values[i] = f.constant
	}
	return values
}

// checkIntegers refuses an integer tensor on which machine arithmetic would
// have wrapped around or rounded.
func (a *algebra) checkIntegers(t *tensor) {
	if t.kind.isFloat() {
		return
	}
	a.work(entrySteps * int64(t.count()))
	for _, x := range t.numbers() {
		if !t.kind.holdsInteger(x) {
			refuse("its result is not of type %v", t.kind)
		}
	}
}

// axis returns an axis that may count from the end, below rank.
func axis(a int64, rank int) int {
	if a < -int64(rank) || a >= int64(rank) {
		refuse("axis %d is out of range for rank %d", a, rank)
	}
	return (int(a) + rank) % rank
}

// axisSet marks the listed axes.
func axisSet(axes []int64, rank int) []bool {
	checkRank(rank)
	set := make([]bool, rank)
	for _, a := range axes {
		if set[axis(a, rank)] {
			refuse("axis %d is listed twice", a)
		}
		set[axis(a, rank)] = true
	}
	return set
}

func checkRank(rank int) {
	if rank > maxRank {
		refuse("a tensor is past the limit of %d axes", maxRank)
	}
}

// shapeOf returns a shape within the limits.
func shapeOf(sizes []int64) []int {
	checkRank(len(sizes))
	shape := make([]int, len(sizes))
	for i, size := range sizes {
		if size < 0 {
			refuse("shape %v has a negative size", sizes)
		}
		if size > maxEntries {
			refuse("shape %v is past the limit of %d entries in a tensor", sizes, maxEntries)
		}
		shape[i] = int(size)
	}
	product(shape)
	return shape
}

// product returns the number of entries of a shape. It counts an empty axis as
// 1 towards the limit, so that no part of a shape overflows either.
func product(shape []int) int {
	count, bound := 1, int64(1)
	for _, size := range shape {
		if bound *= int64(max(size, 1)); bound > maxEntries {
			refuse("shape %v is past the limit of %d entries in a tensor", slices.Clone(shape), maxEntries)
		}
		count *= size
	}
	return count
}

// newTensor returns a tensor of zeros, for its maker to fill.
func (a *algebra) newTensor(shape []int, kind dataType, level int) *tensor {
	checkRank(len(shape))
	count := product(shape)
	a.work(entrySteps * int64(count))
	return &tensor{shape: shape, kind: kind, level: level, entries: make([]form, count)}
}

// fill sets each entry from its index, and returns t.
func (t *tensor) fill(entry func(index []int) form) *tensor {
	index := make([]int, len(t.shape))
	for i := range t.entries {
		t.entries[i] = entry(index)
		for a := len(index) - 1; a >= 0; a-- {
			if index[a]++; index[a] < t.shape[a] {
				break
			}
			index[a] = 0
		}
	}
	return t
}

// offset returns the place of an index in a shape that is broadcast to it.
func offset(shape, index []int) (i int) {
	for a, size := range shape {
		i *= size
		if size > 1 {
			i += index[len(index)-len(shape)+a]
		}
	}
	return i
}

// get returns an entry of t, broadcast as far as the index needs.
func (t *tensor) get(index []int) form { return t.at(offset(t.shape, index)) }

// broadcast returns the shape to which two shapes extend, by NumPy's rule.
func broadcast(s, t []int) []int {
	long, short := s, t
	if len(s) < len(t) {
		long, short = t, s
	}
	shape := slices.Clone(long)
	for a, size := range short {
		switch wide := &shape[len(long)-len(short)+a]; {
		case *wide == 1:
			*wide = size
		case size != 1 && size != *wide:
			refuse("shapes %v and %v do not fit", s, t)
		}
	}
	return shape
}

// storedTensor reads a TensorProto. It allocates no more than the data justify.
func (r *run) storedTensor(encoded message) *tensor {
	var sizes []int64
	for size := range encoded.all(tensorDims).integers() {
		sizes = append(sizes, size)
		checkRank(len(sizes))
	}
	t := &tensor{shape: shapeOf(sizes), kind: knownType(encoded.last(tensorType).integer())}
	switch raw := encoded.last(tensorRaw); {
	case encoded.last(tensorLocation).integer() != 0:
		t.stored = r.externalData(encoded, t.count()*t.kind.bytes())
	case raw != nil:
		t.stored = raw
	case t.kind == float32Type:
		t.stored = encoded.all(tensorFloats)
	case t.kind == float64Type:
		t.stored = encoded.all(tensorDoubles)
	default:
		// These hold each entry, or its bits, as one number.
		list := slices.Concat(encoded.all(tensorInt32s), encoded.all(tensorInt64s), encoded.all(tensorUint64s))
		t.stored = littleEndian(list, t.kind)
	}
	r.work(int64(t.count()))
	return t.checkStored()
}

func littleEndian(integers message, kind dataType) (data []byte) {
	for n := range integers.integers() {
		if len(data) > maxEntries*kind.bytes() {
			refuse("a list is past the limit of %d entries", maxEntries)
		}
		data = binary.LittleEndian.AppendUint64(data, uint64(n))[:len(data)+kind.bytes()]
	}
	return data
}

// checkStored completes a tensor whose shape, kind and data are as in the file.
func (t *tensor) checkStored() *tensor {
	t.storedAs = t.kind
	count := t.count()
	if len(t.stored) != count*t.kind.bytes() {
		refuse("%v of shape %v needs %d bytes of data, but has %d", t.kind, t.shape, count*t.kind.bytes(), len(t.stored))
	}
	if !t.kind.isFloat() {
		return t
	}
	for i := range count {
		switch f := t.kind.float(t.stored, i); {
		case math.Abs(f) <= math.MaxFloat64:
		case count == 1 && math.IsInf(f, 0):
			t.infinity = int(math.Copysign(1, f))
		default:
			refuse("entry %d is %v, which is not a finite number; did the training diverge?", i+1, f)
		}
	}
	return t
}

func (r *run) externalData(encoded message, size int) []byte {
	entries := map[string]string{"offset": "0", "length": strconv.Itoa(size)}
	for number, entry := range encoded.fields() {
		if number == tensorExternal {
			entries[string(entry.last(entryKey))] = string(entry.last(entryValue))
		}
	}
	name := entries["location"]
	if r.folder == nil {
		refuse("its data are in the external file %.60q, but no folder was given", name)
	}
	data, err := r.folder(name)
	if err != nil {
		refuse("external data %.60q: %w", name, err)
	}
	start, err := strconv.Atoi(entries["offset"])
	if err != nil || start < 0 || entries["length"] != strconv.Itoa(size) && entries["length"] != "0" {
		refuse("external data %.60q: offset %.20q and length %.20q do not fit its %d bytes", name, entries["offset"], entries["length"], size)
	}
	if start > len(data)-size {
		refuse("external data %.60q: the file ends too early; it was cut off, or belongs to another model", name)
	}
	return data[start : start+size]
}

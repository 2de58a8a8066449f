package relu

import "iter"

// A rope is an immutable sequence of layers: left, then run, then right. The
// nil rope is empty.
type rope struct {
	left  *rope
	run   []Layer
	right *rope
	size  Size
}

func leaf(run ...Layer) *rope { return join(nil, run, nil) }

// join takes ownership of run.
func join(left *rope, run []Layer, right *rope) *rope {
	r := &rope{left: left, run: run, right: right}
	for _, l := range run {
		r.size = r.size.plus(l.size)
	}
	for _, side := range []*rope{left, right} {
		if side != nil {
			r.size = r.size.plus(side.size)
		}
	}
	return r
}

// runs yields the layers in order, a run at a time. Ropes are not balanced,
// so it keeps its own stack.
func (r *rope) runs() iter.Seq[[]Layer] {
	return func(yield func([]Layer) bool) {
		var pending []*rope
		for next := r; ; next = next.right {
			for ; next != nil; next = next.left {
				pending = append(pending, next)
			}
			if len(pending) == 0 {
				return
			}
			next, pending = pending[len(pending)-1], pending[:len(pending)-1]
			if !yield(next.run) {
				return
			}
		}
	}
}

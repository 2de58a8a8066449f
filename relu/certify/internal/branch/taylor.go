package branch

import (
	"github.com/relucert/relucert/interval"
	"github.com/relucert/relucert/interval/expr"
)

// A taylor is a form for the target f on a box: f(x) ∈ value + slopes·(x − centre) + rest.
type taylor[T interval.Kernel[T]] struct {
	centre, steps []T // steps holds x − centre
	slopes        []T
	value, rest   T
	span          T // encloses f by intervals alone

	// blame says how much of the width of the form each side is to blame for. It
	// is all 0 if the form is no more than span.
	blame []float64
}

func newTaylor[T interval.Kernel[T]](dim int) taylor[T] {
	return taylor[T]{centre: make([]T, dim), steps: make([]T, dim), slopes: make([]T, dim), blame: make([]float64, dim)}
}

// fit makes t the form of the highest order that exists on a box and is of use.
func (t *taylor[T]) fit(f *expr.Evaluator[T], sides []T, zero T) {
	for j, side := range sides {
		t.centre[j] = side.Mid()
		t.steps[j] = side.Sub(t.centre[j])
	}
	jet := f.Jet(sides, 2)
	t.span, t.rest = jet.Value, zero
	var spread float64
	if jet.Smooth {
		t.bend(jet.Hessian)
		jet = f.Jet(t.centre, 1)
		t.value, spread = jet.Value, width(t.rest)
		copy(t.slopes, jet.Gradient)
	} else {
		copy(t.slopes, jet.Gradient)
		t.value = f.Value(t.centre)
		for j := range sides {
			t.blame[j] = float64(width(t.slopes[j])*width(t.steps[j])) / 2
			spread += t.blame[j]
		}
	}
	if !(spread <= 2*width(t.span)) || !t.span.Bounded() {
		t.value, t.rest = zero, t.span
		for j := range sides {
			t.slopes[j], t.blame[j] = zero, 0
		}
	}
}

// bend sets rest to ½·stepsᵀ·hessian·steps.
func (t *taylor[T]) bend(hessian []T) {
	clear(t.blame)
	for i, step := range t.steps {
		for j, h := range hessian[i*(i+1)/2:][:i+1] {
			if h.IsZero() {
				continue
			}
			var part T
			if i == j {
				part = h.Mul(step.Sqr()).Shift(-1)
			} else {
				part = h.Mul(step.Mul(t.steps[j]))
			}
			t.rest = t.rest.Add(part)
			half := width(part) / 2
			t.blame[i] += half
			t.blame[j] += half
		}
	}
}

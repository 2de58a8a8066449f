package cli

import (
	"fmt"

	"github.com/relucert/relucert/relu"
)

// An operation combines network files, for `build`.
type operation struct {
	name, result string
	// fit says why the network of one file cannot stand before that of the next.
	fit     func(first, next namedNetwork) error
	combine func(nets ...relu.Network) relu.Network
}

type namedNetwork struct {
	name string
	relu.Network
}

func operations() []operation {
	concat := func(nets ...relu.Network) relu.Network { return relu.Concat(nets[0], nets[1:]...) }
	sparseConcat := func(nets ...relu.Network) relu.Network { return relu.SparseConcat(nets[0], nets[1:]...) }
	return []operation{
		{"concat", "Φ₁ • Φ₂ • …: the last is applied first, and affine maps that meet are merged", fitInChain, concat},
		{"sparse-concat", "Φ₁ ⊙ Φ₂ ⊙ …: the same function, with no weights multiplied", fitInChain, sparseConcat},
		{"parallel", "FP(Φ₁, Φ₂, …): side by side, each on inputs of its own", func(_, _ namedNetwork) error { return nil }, relu.Parallel},
		{"sum", "Σ R(Φᵢ), one after another: the depths add up", fitInSum, relu.DeepSum},
		{"wide-sum", "Σ R(Φᵢ), side by side: the widths add up", fitInSum, relu.WideSum},
	}
}

func findOperation(name string) (operation, bool) {
	for _, op := range operations() {
		if op.name == name {
			return op, true
		}
	}
	return operation{}, false
}

func fitInChain(outer, inner namedNetwork) error {
	if outer.Inputs() == inner.Outputs() {
		return nil
	}
	return fmt.Errorf("%s takes %s, but %s, which is applied before it, has %s",
		outer.name, count(outer.Inputs(), "input"), inner.name, count(inner.Outputs(), "output"))
}

func fitInSum(a, b namedNetwork) error {
	if a.Inputs() == b.Inputs() && a.Outputs() == b.Outputs() {
		return nil
	}
	return fmt.Errorf("%s has %s and %s, but %s has %d and %d",
		a.name, count(a.Inputs(), "input"), count(a.Outputs(), "output"), b.name, b.Inputs(), b.Outputs())
}

func (op operation) apply(s *session, paths []string) (relu.Network, error) {
	if len(paths) < 2 {
		return relu.Network{}, fmt.Errorf("%s takes two network files or more", op.name)
	}
	var nets []relu.Network
	for i, path := range paths {
		file, err := s.loadExact(path)
		if err != nil {
			return relu.Network{}, err
		}
		if i > 0 {
			if err := op.fit(namedNetwork{paths[i-1], nets[i-1]}, namedNetwork{path, file.Net}); err != nil {
				return relu.Network{}, about(op.name, err)
			}
		}
		s.note(path, file)
		nets = append(nets, file.Net)
	}
	return op.combine(nets...), nil
}

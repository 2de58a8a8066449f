package relu

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// WideSum returns a network for Σ R(Φᵢ) that runs the Φᵢ side by side.
func WideSum(nets ...Network) Network {
	identities := slices.Repeat([]exact.Matrix{exact.Identity(nets[0].Outputs())}, len(nets))
	return Concat(Affine(exact.Beside(identities...)), Fork(nets...))
}

// Difference returns a network for R(a) − R(b).
func Difference(a, b Network) Network { return WideSum(a, Scale(exact.Int(-1), b)) }

// Accumulate returns the step Ψ of a deep sum: a network for
// (x, y) ↦ (x, R(Φ)(x) + y), as deep as Φ.
func Accumulate(net Network) Network {
	d, n, depth := net.Inputs(), net.Outputs(), net.Depth()
	x, y := exact.Identity(d), exact.Identity(n)
	diag := Affine(exact.Diagonal(exact.Stack(x, x), y))
	sum := Affine(exact.Diagonal(x, exact.Beside(y, y)))
	return Concat(sum, Parallel(Identity(d, depth), net, Identity(n, depth)), diag)
}

// DeepSum returns a network for Σ R(Φᵢ) that runs the Φᵢ one after another:
// their depths add up, and their widths do not.
func DeepSum(nets ...Network) Network {
	d, n := nets[0].Inputs(), nets[0].Outputs()
	steps := make([]Network, len(nets))
	for i, net := range nets {
		steps[i] = Accumulate(net)
	}
	insert := Affine(exact.Stack(exact.Identity(d), exact.Zeros(n, d)))
	project := Affine(exact.Beside(exact.Zeros(n, d), exact.Identity(n)))
	return Concat(project, SparseConcat(steps[0], steps[1:]...), insert)
}

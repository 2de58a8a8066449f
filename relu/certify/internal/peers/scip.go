package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
	"github.com/relucert/relucert/relu/certify"
)

// scip has a mixed-integer model refuted, once for each sign of the error. It is
// given a tight range for every unit, and that work is not counted.
func scip(b *bench, t task, bound exact.Rat) (*job, error) {
	const deepest = 20 // beyond, the bound is below its tolerances
	if t.net.Depth() > deepest {
		return nil, nil
	}
	m, err := newModel(t)
	if err != nil {
		return nil, err
	}
	args := []string{"scip"}
	if bound.Log2() < -11 {
		args = append(args, "-c", "set numerics feastol 1e-9")
	}
	for i, limit := range []string{">= " + decimal(bound), "<= " + decimal(bound.Neg())} {
		path, err := b.write(fmt.Sprintf("task%d.cip", i), fmt.Sprintf(
			"STATISTICS\n  Problem name : error\nOBJECTIVE\n  Sense : minimize\nVARIABLES\n%sCONSTRAINTS\n%s  [nonlinear] <error>: %s - <output> %s;\nEND\n",
			&m.variables, &m.constraints, scipExpr(t.target), limit))
		if err != nil {
			return nil, err
		}
		args = append(args, "-c", "read "+path, "-c", "optimize")
	}
	established := func(output string) bool { return strings.Count(output, "problem is solved [infeasible]") == 2 }
	return &job{args: append(args, "-c", "quit"), established: established}, nil
}

// A model holds two sections of a file in SCIP's CIP format.
type model struct{ variables, constraints strings.Builder }

func newModel(t task) (*model, error) {
	m := new(model)
	var values []string
	for j, side := range t.box.Sides() {
		values = append(values, m.variable("continuous", fmt.Sprint("x", j), side))
	}
	layers := t.net.LayerList()
	for k, layer := range layers {
		var next []string
		for i := range layer.Outputs() {
			r, err := rangeOf(relu.Concat(relu.Select(layer.Outputs(), i), relu.Of(layers[:k+1]...)), t.box)
			if err != nil {
				return nil, err
			}
			name := fmt.Sprintf("%d_%d", k, i)
			if k == len(layers)-1 {
				name = "output"
			}
			z, sum := m.variable("continuous", name, r), ""
			for j, w := range layer.Weights().Row(i) {
				sum += fmt.Sprintf(" %s%s", decimal(w), values[j])
			}
			m.linear("%s -1%s == %s", sum, z, decimal(layer.Bias(i).Neg()))
			next = append(next, m.relu(name, z, r))
		}
		values = next
	}
	return m, nil
}

func (m *model) variable(kind, name string, r exact.Range) string {
	fmt.Fprintf(&m.variables, "  [%s] <%s>: obj=0, original bounds=[%s,%s]\n", kind, name, decimal(r.Lo), decimal(r.Hi))
	return "<" + name + ">"
}

func (m *model) linear(format string, args ...any) {
	fmt.Fprintf(&m.constraints, "  [linear] <c%d>: %s;\n", m.constraints.Len(), fmt.Sprintf(format, args...))
}

// relu returns a variable for ρ(z), where z lies in r.
func (m *model) relu(name, z string, r exact.Range) string {
	if r.Lo.Sign() >= 0 || name == "output" {
		return z
	}
	h := m.variable("continuous", "h"+name, exact.Range{Hi: r.Hi.ReLU()})
	if r.Hi.Sign() > 0 {
		on := m.variable("binary", "on"+name, exact.Range{Hi: exact.Int(1)})
		m.linear("+1%s -1%s >= 0", h, z)
		m.linear("+1%s %s%s <= 0", h, decimal(r.Hi.Neg()), on)
		m.linear("+1%s -1%s %s%s <= %[3]s", h, z, decimal(r.Lo.Neg()), on)
	}
	return h
}

// rangeOf encloses the values of a network, by their distance from a constant on either side.
func rangeOf(net relu.Network, box exact.Box) (exact.Range, error) {
	distance := func(from exact.Rat) (exact.Rat, error) {
		p := certify.Problem{Net: net, Targets: []expr.Expr{expr.Number(from)}, Domain: expr.FromBox(box)}
		r, err := certify.Sup(context.Background(), p, certify.Options{RTol: exact.Frac(1, 1000)})
		return r.Upper, err
	}
	size, err := distance(exact.Rat{})
	if err != nil {
		return exact.Range{}, err
	}
	fromTop, err := distance(size)
	if err != nil {
		return exact.Range{}, err
	}
	fromBottom, err := distance(size.Neg())
	return exact.Range{Lo: size.Sub(fromTop), Hi: fromBottom.Sub(size)}, err
}

func decimal(x exact.Rat) string {
	f, _ := x.Float64()
	return fmt.Sprintf("%+.17g", f)
}

func scipExpr(e expr.Expr) string {
	if e.IsConstant() {
		return fmt.Sprintf("(%.17g)", e.Enclose(nil, 64).Hi())
	}
	if j, ok := expr.InputIndex(e.Name()); ok {
		return fmt.Sprintf("<x%d>", j)
	}
	if e.Op().Arity() == 2 {
		return fmt.Sprintf("(%s%v%s)", scipExpr(e.Arg(0)), e.Op(), scipExpr(e.Arg(1)))
	}
	return fmt.Sprintf("(%v(%s))", e.Op(), scipExpr(e.Arg(0)))
}

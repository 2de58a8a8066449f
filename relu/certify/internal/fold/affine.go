package fold

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// An affine function of r coordinates: r slopes, then the constant. Once it is
// shared, it is never modified.
type affine []exact.Rat

// coordinate returns the function that is coordinate i of dim.
func coordinate(i, dim int) affine {
	f := make(affine, dim+1)
	f[i] = exact.Int(1)
	return f
}

func (f affine) dim() int { return len(f) - 1 }

func (f affine) constant() exact.Rat { return f[f.dim()] }

// rise returns f(x) − f(0).
func (f affine) rise(x []exact.Rat) (sum exact.Rat) {
	for i, xi := range x {
		if !xi.IsZero() {
			sum = sum.Add(f[i].Mul(xi))
		}
	}
	return sum
}

// add adds c·g to f, in place.
func (f affine) add(c exact.Rat, g affine) {
	if c.IsZero() {
		return
	}
	for i, x := range g {
		if !x.IsZero() {
			f[i] = f[i].Add(c.Mul(x))
		}
	}
}

func (f affine) times(c exact.Rat) affine {
	g := make(affine, len(f))
	g.add(c, f)
	return g
}

// plus returns f + c.
func (f affine) plus(c exact.Rat) affine {
	g := slices.Clone(f)
	g[g.dim()] = g.constant().Add(c)
	return g
}

// A mapping is an affine map, by its components. It has at least one.
type mapping []affine

// after returns f∘m.
func (f affine) after(m mapping) affine {
	g := make(affine, len(m[0]))
	for i, component := range m {
		g.add(f[i], component)
	}
	g[g.dim()] = g.constant().Add(f.constant())
	return g
}

// A chart is a change of coordinates.
type chart struct {
	forth mapping // the new coordinates in terms of the old
	back  mapping // the old in terms of the new
}

// chartOf takes the first independent forms as new coordinates, and fills up
// with old ones. It also returns how many of the forms it took.
func chartOf(forms []affine, dim int) (c chart, rank int) {
	c = chart{make(mapping, 0, dim), make(mapping, dim)}
	for i := range dim {
		c.back[i] = coordinate(i, dim)
	}
	for i := 0; i < len(forms) && len(c.forth) < dim; i++ {
		c.take(forms[i])
	}
	rank = len(c.forth)
	for i := 0; len(c.forth) < dim; i++ {
		c.take(coordinate(i, dim))
	}
	return c, rank
}

// take makes f the next new coordinate, unless it depends on those before.
func (c *chart) take(f affine) {
	n, g := len(c.forth), f.after(c.back)
	j := n + slices.IndexFunc(g[n:g.dim()], nonZero)
	if j < n {
		return
	}
	// With s = g(t), any b(t) is b − (bⱼ/gⱼ)·g, which is free of tⱼ, plus (bⱼ/gⱼ)·s.
	inverse := g[j].Inv()
	for _, b := range c.back {
		ratio := b[j].Mul(inverse)
		b.add(ratio.Neg(), g)
		b[j] = b[n]
		b[n] = ratio
	}
	c.forth = append(c.forth, f)
}

// chartOn returns coordinates on the hyperplane h = 0.
func chartOn(h affine) chart {
	c, _ := chartOf([]affine{h}, h.dim())
	for i, b := range c.back {
		c.back[i] = b[1:]
	}
	return chart{c.forth[1:], c.back}
}

// A quadratic is t ↦ tᵀQt for a symmetric Q, by rows with constant 0. Nil is 0.
type quadratic []affine

// after returns q∘m as a quadratic and an affine remainder.
func (q quadratic) after(m mapping) (quadratic, affine) {
	if q == nil {
		return nil, nil
	}
	// With m as a matrix that acts on (t, 1), these are the rows of mᵀQm.
	dim := m[0].dim()
	rows := make([]affine, dim+1)
	for a := range rows {
		rows[a] = make(affine, dim+1)
	}
	for i, row := range q {
		row = row.after(m)
		for a := range rows {
			rows[a].add(m[i][a], row)
		}
	}
	rest := rows[dim]
	for a := range dim {
		rows[a][dim], rest[a] = exact.Rat{}, rest[a].Shift(1)
	}
	if quadratic(rows[:dim]).lead().IsZero() {
		return nil, rest
	}
	return rows[:dim], rest
}

// at returns q(x).
func (q quadratic) at(x []exact.Rat) exact.Rat {
	return affine(each(q, func(row affine) exact.Rat { return row.rise(x) })).rise(x[:len(q)])
}

// sag bounds from above, for all weighted means of the points, the mean of c·q
// less c·q at the mean. That is Σ cQᵢⱼ·covᵢⱼ, where covᵢᵢ ≥ 0, and where
// |covᵢⱼ| ≤ wᵢwⱼ/4 for coordinates whose ranges have the widths w.
func (q quadratic) sag(c exact.Rat, points [][]exact.Rat) (sum exact.Rat) {
	widths := make([]exact.Rat, len(q))
	for i := range widths {
		widths[i] = spanOf(each(points, func(x []exact.Rat) exact.Rat { return x[i] })).Width()
	}
	for i, row := range q {
		for j, width := range widths {
			if i != j || row[j].Sign() == c.Sign() {
				sum = sum.Add(row[j].Abs().Mul(widths[i]).Mul(width))
			}
		}
	}
	return sum.Mul(c.Abs()).Shift(-2)
}

// lead returns the first entry that is not 0, if there is one.
func (q quadratic) lead() exact.Rat {
	for _, row := range q {
		if i := slices.IndexFunc(row, nonZero); i >= 0 {
			return row[i]
		}
	}
	return exact.Rat{}
}

func nonZero(x exact.Rat) bool { return !x.IsZero() }

// each returns f of every element of list.
func each[S, T any](list []S, f func(S) T) []T {
	results := make([]T, len(list))
	for i, s := range list {
		results[i] = f(s)
	}
	return results
}

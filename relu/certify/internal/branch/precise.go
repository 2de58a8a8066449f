package branch

import (
	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
)

// A preciseWeight is a number known to lie in an interval, or nil for 0.
type preciseWeight = *interval.Interval

type preciseRow = row[interval.Interval, preciseWeight]

// precise is the algebra of any precision. Its coefficients are intervals, which
// account for their own rounding.
type precise struct {
	zero    interval.Interval // carries the precision
	forms   []preciseForm
	symbols int
	z       preciseForm
}

// A preciseForm is offset + Σ coefficients[k]·εₖ + own·ε_symbol.
type preciseForm struct {
	offset       interval.Interval
	coefficients []interval.Interval
	own          interval.Interval
	symbol       int
}

func newPrecise(prec int) func() algebra[interval.Interval, preciseWeight] {
	return func() algebra[interval.Interval, preciseWeight] { return &precise{zero: interval.Prec(prec)} }
}

func (a *precise) weight(r exact.Rat) (preciseWeight, interval.Interval) {
	return new(a.zero.Const(r)), a.zero
}

func (a *precise) enclose(w preciseWeight) interval.Interval {
	if w == nil {
		return a.zero
	}
	return *w
}

func (a *precise) scale(w preciseWeight, by float64) preciseWeight {
	return new(a.enclose(w).Mul(a.zero.FromFloat(interval.Point(by))).Mid())
}

func (a *precise) guess(w preciseWeight) float64 { return a.enclose(w).Hi() }

func (a *precise) dot(r *preciseRow, values []interval.Interval) interval.Interval {
	sum := r.bias
	for _, t := range r.terms {
		if value := values[t.variable]; !value.IsZero() {
			sum = sum.Add(t.weight.Mul(value))
		}
	}
	return sum
}

func (a *precise) reset() { a.forms, a.symbols = a.forms[:0], 0 }

func (a *precise) expand(r *preciseRow) interval.Interval {
	a.z = preciseForm{offset: r.bias}
	add := func(symbol int, c interval.Interval) {
		for len(a.z.coefficients) <= symbol {
			a.z.coefficients = append(a.z.coefficients, a.zero)
		}
		a.z.coefficients[symbol] = a.z.coefficients[symbol].Add(c)
	}
	for _, t := range r.terms {
		f := &a.forms[t.variable]
		if !f.offset.IsZero() {
			a.z.offset = a.z.offset.Add(t.weight.Mul(f.offset))
		}
		for k, c := range f.coefficients {
			add(k, t.weight.Mul(c))
		}
		if !f.own.IsZero() {
			add(f.symbol, t.weight.Mul(f.own))
		}
	}
	norm := a.zero
	for _, c := range a.z.coefficients {
		norm = norm.Add(c.Abs())
	}
	return a.z.offset.Add(norm.Hull(norm.Neg()))
}

func (a *precise) lean(symbol int) float64 {
	if symbol < len(a.z.coefficients) {
		return a.z.coefficients[symbol].Abs().Hi()
	}
	return 0
}

func (a *precise) define(_ interval.Interval, slope float64, offset interval.Interval, symbol bool) {
	f := preciseForm{offset: offset}
	if symbol {
		f = preciseForm{offset: offset.Mid(), own: offset.Rad(), symbol: a.symbols}
		a.symbols++
	}
	if slope != 0 {
		s := a.zero.FromFloat(interval.Point(slope))
		f.offset, f.coefficients = f.offset.Add(s.Mul(a.z.offset)), a.z.coefficients
		for k, c := range f.coefficients {
			f.coefficients[k] = s.Mul(c)
		}
	}
	a.forms = append(a.forms, f)
}

func (a *precise) accumulate(sum []preciseWeight, m preciseWeight, r *preciseRow) interval.Interval {
	for _, t := range r.terms {
		sum[t.variable] = new(a.enclose(sum[t.variable]).Add(m.Mul(*t.weight)))
	}
	return m.Mul(r.bias)
}

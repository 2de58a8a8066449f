package relu

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// A place is the point num/den with den > 0, or ±∞ as ±1/0. It is not
// reduced, so dyadic weights never lead to a division.
type place struct{ num, den exact.Rat }

func (p place) cmp(q place) int { return p.num.Mul(q.den).Cmp(q.num.Mul(p.den)) }

// line returns den·x − num, which is 0 at p.
func (p place) line() Line { return Line{p.den, p.num.Neg()} }

// signAt returns the sign of l at p. At ±∞ it is 0 for a constant.
func (l Line) signAt(p place) int { return l.Slope.Mul(p.num).Cmp(l.Intercept.Neg().Mul(p.den)) }

// positiveAfter reports whether l > 0 just to the right of p.
func (l Line) positiveAfter(p place) bool {
	if l.Slope.IsZero() {
		return l.Intercept.Sign() > 0
	}
	sign := l.signAt(p)
	return sign > 0 || sign == 0 && l.Slope.Sign() > 0
}

// A curve is the values of one layer as the input runs through an interval.
// It stores changes only: a bend that one unit causes costs one column of the
// next layer, and not the whole matrix.
type curve struct {
	from, to place
	first    []Line // each unit on the first piece
	bends    []bend // in rising order, strictly between from and to
}

// A bend adds turns[k].Value times at.line() to unit turns[k].Col.
type bend struct {
	at    place
	turns []exact.Entry // not zero, by rising unit
}

// apply maps c through a layer, and drops the bends that cancel.
func (c *curve) apply(l Layer) {
	next := make([]Line, l.Outputs())
	for i := range next {
		next[i].Intercept = l.bias[i]
		for j, w := range l.weights.Row(i) {
			next[i] = next[i].plus(w, c.first[j])
		}
	}
	c.first = next

	columns, sums := l.weights.Transpose(), make([]exact.Rat, l.Outputs())
	for k, b := range c.bends {
		for _, e := range b.turns {
			for i, w := range columns.Row(e.Col) {
				sums[i] = sums[i].Add(w.Mul(e.Value))
			}
		}
		b.turns = b.turns[:0]
		for i, sum := range sums {
			if !sum.IsZero() {
				b.turns = append(b.turns, exact.Entry{Col: i, Value: sum})
			}
		}
		clear(sums)
		c.bends[k] = b
	}
	c.bends = slices.DeleteFunc(c.bends, func(b bend) bool { return len(b.turns) == 0 })
}

// rectify applies ρ to every unit. It gives up past limit pieces.
func (c *curve) rectify(limit int) bool {
	w := walk{lines: slices.Clone(c.first), on: make([]bool, len(c.first)), ends: make([]int, len(c.first))}
	for i, l := range w.lines {
		if w.on[i] = l.positiveAfter(c.from); !w.on[i] {
			c.first[i] = Line{}
		}
	}
	for _, b := range c.bends {
		w.advance(b.at)
		if w.turn(b); len(w.bends) >= limit {
			return false
		}
	}
	w.advance(c.to)
	c.bends = w.bends
	return len(c.bends) < limit
}

// A walk follows a curve from left to right, and lists the bends of ρ of it.
type walk struct {
	lines []Line // each unit before ρ
	on    []bool // whether it is positive
	ends  []int  // its sign where the last advance ended
	bends []bend
}

// advance walks along one piece, and adds a bend wherever a unit crosses 0.
func (w *walk) advance(to place) {
	var crossings []bend
	for i, l := range w.lines {
		w.ends[i] = l.signAt(to)
		if w.ends[i] == 0 || w.on[i] == (w.ends[i] > 0) {
			continue
		}
		// Whether the unit turns on or off, ρ(l) gains |slope|·(x − root).
		root := place{l.Intercept.Neg(), l.Slope}
		if w.on[i] {
			root = place{l.Intercept, l.Slope.Neg()}
		}
		w.on[i] = !w.on[i]
		crossings = append(crossings, bend{root, []exact.Entry{{Col: i, Value: exact.Int(1)}}})
	}
	slices.SortStableFunc(crossings, func(a, b bend) int { return a.at.cmp(b.at) })
	for k, b := range crossings {
		if k == 0 || b.at.cmp(crossings[k-1].at) != 0 {
			w.bends = append(w.bends, b)
			continue
		}
		last := &w.bends[len(w.bends)-1]
		last.turns = append(last.turns, exact.Entry{Col: b.turns[0].Col, Value: b.at.den.Quo(last.at.den)})
	}
}

// turn passes the bend at which the last advance ended.
func (w *walk) turn(b bend) {
	var turns []exact.Entry
	line := b.at.line()
	for i, before := range w.lines {
		var turn exact.Rat
		if len(b.turns) > 0 && b.turns[0].Col == i {
			turn, b.turns = b.turns[0].Value, b.turns[1:]
			w.lines[i] = before.plus(turn, line)
		}
		wasOn := w.on[i]
		if w.ends[i] == 0 {
			w.on[i] = w.lines[i].Slope.Sign() > 0
		}
		switch {
		case w.on[i] && !wasOn:
			turn = w.lines[i].Slope.Quo(line.Slope)
		case wasOn && !w.on[i]:
			turn = before.Slope.Quo(line.Slope).Neg()
		case !wasOn:
			continue
		}
		if !turn.IsZero() {
			turns = append(turns, exact.Entry{Col: i, Value: turn})
		}
	}
	if len(turns) > 0 {
		w.bends = append(w.bends, bend{b.at, turns})
	}
}

package search

import (
	"slices"

	"github.com/relucert/relucert/exact"
)

// cancel finds weights ≥ 0 under which the products add up to 0, with a positive
// weight on some strict one.
//
// Such weights form a cone, so the simplex method never leaves its apex: it
// pivots until it meets a ray along which the weight on the strict products grows.
func (s *search) cancel(products []product) ([]exact.Rat, bool) {
	columns, rows := usable(products)
	t := tableau{search: s, gain: make([]exact.Rat, len(columns)), rows: make([][]exact.Rat, len(rows))}
	cells := make([]exact.Rat, len(rows)*len(columns))
	for i := range t.rows {
		t.rows[i] = cells[i*len(columns):][:len(columns)]
	}
	for j, column := range columns {
		if products[column].strict {
			t.gain[j] = exact.Int(1)
		}
		for m, c := range products[column].value.Terms() {
			t.rows[rows[m]][j] = c
		}
	}
	ray, ok := t.ray()
	if !ok {
		return nil, false
	}
	weights := make([]exact.Rat, len(products))
	for j, column := range columns {
		weights[column] = ray[j]
	}
	return weights, true
}

// usable drops each product with a monomial that no other can cancel, and
// numbers the monomials of the rest.
func usable(products []product) (columns []int, rows map[exact.Monomial]int) {
	type entry struct{ monomial, sign int }
	numbers := map[exact.Monomial]int{}
	var counts [][2]int // of the negative and the positive coefficients of a monomial
	entries := make([][]entry, len(products))
	for j, p := range products {
		columns, entries[j] = append(columns, j), make([]entry, 0, p.value.Len())
		for m, c := range p.value.Terms() {
			i, seen := numbers[m]
			if !seen {
				i, numbers[m], counts = len(counts), len(counts), append(counts, [2]int{})
			}
			e := entry{i, max(0, c.Sign())}
			entries[j] = append(entries[j], e)
			counts[i][e.sign]++
		}
	}
	for before := 0; before != len(columns); {
		before = len(columns)
		columns = slices.DeleteFunc(columns, func(j int) bool {
			if !slices.ContainsFunc(entries[j], func(e entry) bool { return counts[e.monomial][1-e.sign] == 0 }) {
				return false
			}
			for _, e := range entries[j] {
				counts[e.monomial][e.sign]--
			}
			return true
		})
	}
	rows = map[exact.Monomial]int{}
	for _, j := range columns {
		for m := range products[j].value.Terms() {
			if _, seen := rows[m]; !seen {
				rows[m] = len(rows)
			}
		}
	}
	return columns, rows
}

// A tableau asks for x ≥ 0 with rows·x = 0 and gain·x > 0.
type tableau struct {
	*search
	rows  [][]exact.Rat
	gain  []exact.Rat
	basis []int // the column that each row is solved for; −1 if the row is 0
}

func isPositive(x exact.Rat) bool { return x.Sign() > 0 }

func (t *tableau) ray() ([]exact.Rat, bool) {
	t.basis = make([]int, len(t.rows))
	for i, row := range t.rows {
		if t.spend(len(row)) {
			return nil, false
		}
		if t.basis[i] = slices.IndexFunc(row, func(x exact.Rat) bool { return !x.IsZero() }); t.basis[i] >= 0 {
			t.pivot(i, t.basis[i])
		}
	}
	// Bland's rule, the first column to enter and to leave, cannot cycle.
	for !t.spend(len(t.rows)) {
		enter, leave := slices.IndexFunc(t.gain, isPositive), -1
		if enter < 0 {
			break
		}
		for i, row := range t.rows {
			if isPositive(row[enter]) && (leave < 0 || t.basis[i] < t.basis[leave]) {
				leave = i
			}
		}
		if leave < 0 {
			return t.along(enter), true
		}
		t.pivot(leave, enter)
	}
	return nil, false
}

func (t *tableau) along(column int) []exact.Rat {
	x := make([]exact.Rat, len(t.gain))
	x[column] = exact.Int(1)
	for i, j := range t.basis {
		if j >= 0 {
			x[j] = t.rows[i][column].Neg()
		}
	}
	return x
}

func (t *tableau) pivot(i, j int) {
	t.basis[i] = j
	row, inverse := t.rows[i], t.rows[i][j].Inv()
	var support []int
	for k, x := range row {
		if !x.IsZero() {
			row[k], support = x.Mul(inverse), append(support, k)
		}
	}
	eliminate := func(other []exact.Rat) {
		if factor := other[j]; !factor.IsZero() {
			t.spend(len(support))
			for _, k := range support {
				other[k] = other[k].Sub(factor.Mul(row[k]))
			}
		}
	}
	for k, other := range t.rows {
		if k != i {
			eliminate(other)
		}
	}
	eliminate(t.gain)
}

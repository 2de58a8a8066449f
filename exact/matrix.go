package exact

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Matrix is a sparse matrix. The zero value has no rows and no columns.
type Matrix struct {
	cols    int
	ends    []int   // row i is entries[ends[i-1]:ends[i]]
	entries []Entry // non-zero, by row and then by column
}

// An Entry is a value in one column of a row.
type Entry struct {
	Col   int
	Value Rat
}

// Sparse returns the matrix with the given rows. A row lists its entries in
// any order, and entries of one column add up.
func Sparse(cols int, rows ...[]Entry) Matrix {
	count := 0
	for _, row := range rows {
		count += len(row)
	}
	m := emptyMatrix(len(rows), cols, count)
	for _, row := range rows {
		m.entries = append(m.entries, row...)
		m.endRow()
	}
	return m
}

// Dense returns the matrix with the given rows, which must be equally long.
func Dense(rows ...[]Rat) Matrix {
	if len(rows) == 0 {
		return Matrix{}
	}
	count := 0
	for _, row := range rows {
		if len(row) != len(rows[0]) {
			panic(fmt.Sprintf("exact: rows of lengths %d and %d", len(rows[0]), len(row)))
		}
		for _, v := range row {
			count += v.Sign() & 1
		}
	}
	m := emptyMatrix(len(rows), len(rows[0]), count)
	for _, row := range rows {
		for j, v := range row {
			if !v.IsZero() {
				m.entries = append(m.entries, Entry{j, v})
			}
		}
		m.ends = append(m.ends, len(m.entries))
	}
	return m
}

// Zeros returns the zero matrix of the given shape.
func Zeros(rows, cols int) Matrix { return Matrix{cols: cols, ends: make([]int, rows)} }

// Identity returns the n×n identity matrix.
func Identity(n int) Matrix {
	m := emptyMatrix(n, n, n)
	for i := range n {
		m.entries = append(m.entries, Entry{i, Int(1)})
		m.ends = append(m.ends, i+1)
	}
	return m
}

func emptyMatrix(rows, cols, entries int) Matrix {
	return Matrix{cols, make([]int, 0, rows), make([]Entry, 0, entries)}
}

// endRow makes a row of the entries appended since the last one.
func (m *Matrix) endRow() {
	start := 0
	if len(m.ends) > 0 {
		start = m.ends[len(m.ends)-1]
	}
	row := m.entries[start:]
	slices.SortFunc(row, func(a, b Entry) int { return cmp.Compare(a.Col, b.Col) })
	m.entries = m.entries[:start]
	for i := 0; i < len(row); {
		sum := row[i]
		if sum.Col < 0 || sum.Col >= m.cols {
			panic(fmt.Sprintf("exact: column %d in a matrix of %d columns", sum.Col, m.cols))
		}
		for i++; i < len(row) && row[i].Col == sum.Col; i++ {
			sum.Value = sum.Value.Add(row[i].Value)
		}
		if !sum.Value.IsZero() {
			m.entries = append(m.entries, sum)
		}
	}
	m.ends = append(m.ends, len(m.entries))
}

// Rows returns the number of rows.
func (m Matrix) Rows() int { return len(m.ends) }

// Cols returns the number of columns.
func (m Matrix) Cols() int { return m.cols }

// NonZeros returns the number of entries that are not 0.
func (m Matrix) NonZeros() int { return len(m.entries) }

func (m Matrix) row(i int) []Entry {
	if i == 0 {
		return m.entries[:m.ends[0]]
	}
	return m.entries[m.ends[i-1]:m.ends[i]]
}

// Row yields the column and value of each non-zero entry of row i, in order.
func (m Matrix) Row(i int) iter.Seq2[int, Rat] {
	return func(yield func(int, Rat) bool) {
		for _, e := range m.row(i) {
			if !yield(e.Col, e.Value) {
				return
			}
		}
	}
}

// DenseRow returns row i with its zeros.
func (m Matrix) DenseRow(i int) []Rat {
	row := make([]Rat, m.cols)
	for j, v := range m.Row(i) {
		row[j] = v
	}
	return row
}

// At returns the entry in row i and column j.
func (m Matrix) At(i, j int) Rat {
	if j < 0 || j >= m.cols {
		panic(fmt.Sprintf("exact: column %d in a matrix of %d columns", j, m.cols))
	}
	row := m.row(i)
	if k, found := slices.BinarySearchFunc(row, j, func(e Entry, j int) int { return e.Col - j }); found {
		return row[k].Value
	}
	return Rat{}
}

// MaxAbs returns the largest absolute value of an entry.
func (m Matrix) MaxAbs() Rat {
	var largest Rat
	for _, e := range m.entries {
		largest = Max(largest, e.Value.Abs())
	}
	return largest
}

// IsDyadic reports whether every entry is dyadic.
func (m Matrix) IsDyadic() bool {
	return !slices.ContainsFunc(m.entries, func(e Entry) bool { return !e.Value.IsDyadic() })
}

// Equal reports whether m and n have the same shape and entries.
func (m Matrix) Equal(n Matrix) bool {
	return m.cols == n.cols && slices.Equal(m.ends, n.ends) &&
		slices.EqualFunc(m.entries, n.entries, func(a, b Entry) bool { return a.Col == b.Col && a.Value.Equal(b.Value) })
}

// String writes m by rows, as [[1, -2], [0, 1/2]].
func (m Matrix) String() string {
	rows := make([]string, m.Rows())
	for i := range rows {
		rows[i] = "[" + join(m.DenseRow(i)) + "]"
	}
	return "[" + strings.Join(rows, ", ") + "]"
}

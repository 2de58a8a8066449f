package exact

import (
	"fmt"
	"slices"
)

// Apply returns the vector m·x.
func (m Matrix) Apply(x []Rat) []Rat {
	mustMatch("vector", len(x), m.cols)
	y := make([]Rat, m.Rows())
	for i := range y {
		for _, e := range m.row(i) {
			y[i] = y[i].Add(e.Value.Mul(x[e.Col]))
		}
	}
	return y
}

// Mul returns the product m·n.
func (m Matrix) Mul(n Matrix) Matrix {
	mustMatch("factor", n.Rows(), m.cols)
	product := emptyMatrix(m.Rows(), n.cols, max(len(m.entries), len(n.entries)))
	place := make([]int, n.cols) // one past the entry that holds each column
	for i := range m.Rows() {
		start := len(product.entries)
		for _, a := range m.row(i) {
			for _, b := range n.row(a.Col) {
				if place[b.Col] == 0 {
					product.entries = append(product.entries, Entry{Col: b.Col})
					place[b.Col] = len(product.entries)
				}
				sum := &product.entries[place[b.Col]-1].Value
				*sum = sum.Add(a.Value.Mul(b.Value))
			}
		}
		for _, e := range product.entries[start:] {
			place[e.Col] = 0
		}
		product.endRow()
	}
	return product
}

// Add returns the sum m + n.
func (m Matrix) Add(n Matrix) Matrix {
	mustMatch("summand", n.Rows(), m.Rows())
	mustMatch("summand", n.cols, m.cols)
	sum := emptyMatrix(m.Rows(), m.cols, len(m.entries)+len(n.entries))
	for i := range m.Rows() {
		sum.entries = append(append(sum.entries, m.row(i)...), n.row(i)...)
		sum.endRow()
	}
	return sum
}

// Scale returns c·m.
func (m Matrix) Scale(c Rat) Matrix {
	if c.IsZero() {
		return Zeros(m.Rows(), m.cols)
	}
	m.entries = slices.Clone(m.entries)
	for k := range m.entries {
		m.entries[k].Value = m.entries[k].Value.Mul(c)
	}
	return m
}

// Neg returns −m.
func (m Matrix) Neg() Matrix { return m.Scale(Int(-1)) }

// Transpose returns mᵀ.
func (m Matrix) Transpose() Matrix {
	rows := make([][]Entry, m.cols)
	for i := range m.Rows() {
		for _, e := range m.row(i) {
			rows[e.Col] = append(rows[e.Col], Entry{i, e.Value})
		}
	}
	return Sparse(m.Rows(), rows...)
}

// Diagonal returns the block-diagonal matrix of the given blocks.
func Diagonal(blocks ...Matrix) Matrix {
	m := withRoomFor(blocks)
	for _, block := range blocks {
		m.appendRows(block, m.cols)
		m.cols += block.cols
	}
	return m
}

// Stack puts blocks with equally many columns one below the other.
func Stack(blocks ...Matrix) Matrix {
	m := withRoomFor(blocks)
	for _, block := range blocks {
		mustMatch("block", block.cols, blocks[0].cols)
		m.appendRows(block, 0)
		m.cols = block.cols
	}
	return m
}

// Beside puts blocks with equally many rows side by side.
func Beside(blocks ...Matrix) Matrix {
	columns := make([]Matrix, len(blocks))
	for i, block := range blocks {
		columns[i] = block.Transpose()
	}
	return Stack(columns...).Transpose()
}

func withRoomFor(blocks []Matrix) Matrix {
	rows, entries := 0, 0
	for _, block := range blocks {
		rows += block.Rows()
		entries += len(block.entries)
	}
	return emptyMatrix(rows, 0, entries)
}

func (m *Matrix) appendRows(block Matrix, firstCol int) {
	for _, end := range block.ends {
		m.ends = append(m.ends, len(m.entries)+end)
	}
	for _, e := range block.entries {
		m.entries = append(m.entries, Entry{firstCol + e.Col, e.Value})
	}
}

func mustMatch(what string, got, want int) {
	if got != want {
		panic(fmt.Sprintf("exact: a %s of size %d where %d is needed", what, got, want))
	}
}

package model

import (
	"maps"
	"slices"
)

// Row is a sparse vector, with its columns in rising order.
type Row struct {
	Index []int32   `json:"index"`
	Value []float64 `json:"value"`
	// Missing lists the columns that had nothing to observe. They read as 0, the training mean.
	Missing []int32 `json:"-"`
}

// At is the value in a column.
func (r *Row) At(column int32) float64 {
	if i, found := slices.BinarySearch(r.Index, column); found {
		return r.Value[i]
	}
	return 0
}

// Add appends a column that lies after all the others.
func (r *Row) Add(column int, value float64) {
	r.Index, r.Value = append(r.Index, int32(column)), append(r.Value, value)
}

// Dot is the product with a dense vector.
func (r *Row) Dot(dense []float64) float64 {
	sum := 0.0
	for i, column := range r.Index {
		sum += float64(r.Value[i] * dense[column])
	}
	return sum
}

// SquaredNorm is the product with itself.
func (r *Row) SquaredNorm() float64 {
	sum := 0.0
	for _, value := range r.Value {
		sum += float64(value * value)
	}
	return sum
}

func rowOf(values map[int32]float64) Row {
	row := Row{Index: slices.Sorted(maps.Keys(values)), Value: make([]float64, len(values))}
	for i, column := range row.Index {
		row.Value[i] = values[column]
	}
	return row
}

// Columns is a matrix in compressed sparse column form. Each column's entries are in row order.
type Columns struct {
	Start []int32 // column c has the entries from Start[c] up to Start[c+1]
	Row   []int32
	Value []float64
}

// Transpose stores rows by column.
func Transpose(rows []Row, width int) *Columns {
	next := make([]int32, width+2)
	for _, row := range rows {
		for _, column := range row.Index {
			next[column+2]++
		}
	}
	for c := 2; c < len(next); c++ {
		next[c] += next[c-1]
	}
	m := &Columns{Start: next[:width+1], Row: make([]int32, next[width+1]), Value: make([]float64, next[width+1])}
	for r, row := range rows {
		for i, column := range row.Index {
			at := next[column+1]
			m.Row[at], m.Value[at] = int32(r), row.Value[i]
			next[column+1]++
		}
	}
	return m
}

// Column gives the rows that have a value in a column, and those values.
func (m *Columns) Column(c int) ([]int32, []float64) {
	from, to := m.Start[c], m.Start[c+1]
	return m.Row[from:to], m.Value[from:to]
}

// AddDots adds to dots[r] the product of row with the matrix's row r.
func (m *Columns) AddDots(dots []float64, row Row) {
	for i, column := range row.Index {
		if int(column) >= len(m.Start)-1 {
			break
		}
		rows, values := m.Column(int(column))
		value := row.Value[i]
		for k, r := range rows {
			dots[r] += float64(value * values[k])
		}
	}
}

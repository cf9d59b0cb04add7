package learn

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/traitlens/traitlens/model"
)

// Design is a design matrix. It caches what learners derive from it without labels, such as its Gram
// matrix, for all the sets of labels that are fitted. It is not safe for concurrent use.
type Design struct {
	Rows  []model.Row
	Width int

	authors []int // of each row
	// A subset copies its Gram matrix from whole, in which its rows have the indices inWhole.
	whole   *Design
	inWhole []int

	norms   func() []float64
	columns func() *model.Columns
	gram    func() *mat.SymDense
	system  func() *linearSystem
	entries func() []entry
}

// NewDesign holds rows of a given width. authors says who wrote each row.
func NewDesign(rows []model.Row, width int, authors []int) *Design {
	d := &Design{Rows: rows, Width: width, authors: authors, inWhole: make([]int, len(rows))}
	d.whole = d
	for i := range d.inWhole {
		d.inWhole[i] = i
	}
	d.norms = sync.OnceValue(func() []float64 {
		norms := make([]float64, len(rows))
		for i := range rows {
			norms[i] = rows[i].SquaredNorm()
		}
		return norms
	})
	d.columns = sync.OnceValue(func() *model.Columns { return model.Transpose(rows, width) })
	d.gram = sync.OnceValue(d.multiplyRows)
	d.system = sync.OnceValue(func() *linearSystem { return newLinearSystem(d) })
	d.entries = sync.OnceValue(func() []entry { return sortedEntries(d) })
	return d
}

// split gives the design of the authors who are not held out, and the indices of the kept and held rows.
func (d *Design) split(heldOut func(author int) bool) (subset *Design, kept, held []int) {
	for i, author := range d.authors {
		if heldOut(author) {
			held = append(held, i)
		} else {
			kept = append(kept, i)
		}
	}
	subset = NewDesign(pickFrom(d.Rows, kept), d.Width, pickFrom(d.authors, kept))
	subset.whole, subset.inWhole = d.whole, pickFrom(d.inWhole, kept)
	return subset, kept, held
}

func (d *Design) distinctAuthors() []int {
	return slices.Compact(slices.Sorted(slices.Values(d.authors)))
}

// multiplyRows gives the Gram matrix: the dot product of each pair of rows. Both triangles are filled.
func (d *Design) multiplyRows() *mat.SymDense {
	n := len(d.Rows)
	products := make([]float64, n*n)
	if d.whole != d {
		for i, from := range d.inWhole {
			all := d.whole.gramRow(from)
			for j, to := range d.inWhole {
				products[i*n+j] = all[to]
			}
		}
		return mat.NewSymDense(n, products)
	}
	columns := d.columns()
	// Columns are in row order, so the entries before a row's own are those of the lower triangle.
	seen := slices.Clone(columns.Start)
	for i, row := range d.Rows {
		lower := products[i*n:][:n]
		for k, column := range row.Index {
			seen[column]++
			from, to, value := columns.Start[column], seen[column], row.Value[k]
			values := columns.Value[from:to]
			for e, j := range columns.Row[from:to] {
				lower[j] += value * values[e]
			}
		}
		for j := range i {
			products[j*n+i] = lower[j]
		}
	}
	return mat.NewSymDense(n, products)
}

func (d *Design) gramRow(i int) []float64 {
	return d.gram().RawSymmetric().Data[i*len(d.Rows):][:len(d.Rows)]
}

// columnMoments gives a column's mean and its sum of squares about that mean.
func (d *Design) columnMoments(column int) (mean, squares float64) {
	_, values := d.columns().Column(column)
	for _, value := range values {
		mean += value / float64(len(d.Rows))
	}
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return mean, squares + float64(len(d.Rows)-len(values))*mean*mean
}

// kernel makes a predictor from outputs that have a weight for each row.
// Its support is the whole design, so that a query's products serve every subset.
func (d *Design) kernel(gamma float64, outputs []model.Linear) model.Predictor {
	for o := range outputs {
		weights := make([]float64, len(d.whole.Rows))
		for i, at := range d.inWhole {
			weights[at] = outputs[o].Weights[i]
		}
		outputs[o].Weights = weights
	}
	return model.Predictor{Kernel: &model.Kernel{Gamma: gamma, Outputs: outputs, Support: d.whole.Rows}}
}

// withoutKernel turns a linear kernel's dual coefficients into primal weights. Other predictors stay as they are.
func (d *Design) withoutKernel(p model.Predictor) model.Predictor {
	if p.Kernel == nil || p.Kernel.Gamma != 0 {
		return p
	}
	sums := make([]model.Linear, len(p.Kernel.Outputs))
	for o, dual := range p.Kernel.Outputs {
		sums[o] = model.Linear{Intercept: dual.Intercept, Weights: make([]float64, d.Width)}
		for i, row := range p.Kernel.Support {
			for k, column := range row.Index {
				sums[o].Weights[column] += dual.Weights[i] * row.Value[k]
			}
		}
	}
	return model.Predictor{Linear: sums}
}

// query is a row to predict. Its products with the training rows are worked out at most once.
type query struct {
	row  model.Row
	dots func() []float64
}

func (d *Design) query(row model.Row) query {
	return query{row, sync.OnceValue(func() []float64 {
		dots := make([]float64, len(d.Rows))
		d.columns().AddDots(dots, row)
		return dots
	})}
}

func (d *Design) ownQuery(i int) query {
	return query{d.Rows[i], func() []float64 { return d.gramRow(i) }}
}

// predict takes a predictor that was fitted on this design or on a subset of it.
func (d *Design) predict(p *model.Predictor, q query) []float64 {
	if p.Kernel != nil {
		return p.Kernel.FromDots(q.dots(), q.row.SquaredNorm(), d.norms())
	}
	return p.Predict(q.row)
}

package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/traitlens/traitlens/model"
)

// linearSystem is the normal equations of a centred design, in whichever form is smaller:
// the dual, with a coefficient for each row, or the primal, with one for each column.
type linearSystem struct {
	design *Design
	dual   bool
	// basis times the coefficients is the fitted values: the centred rows, or in the dual their products.
	basis *mat.Dense
	// means times the coefficients is what centring took from the intercept.
	means   []float64
	normal  []float64 // the square matrix of the normal equations
	squares float64   // of the centred rows

	alpha  float64 // of the last factor
	factor blas64.Triangular
}

func newLinearSystem(d *Design) *linearSystem {
	n := len(d.Rows)
	s := &linearSystem{design: d, dual: d.Width > n}
	// gonum has no empty matrices, so a design without columns gets one of zeros.
	size := max(1, min(n, d.Width))
	s.basis, s.means = mat.NewDense(n, size, nil), make([]float64, size)
	if s.dual {
		for i := range n {
			s.means[i] = stat.Mean(d.gramRow(i), nil)
		}
		grandMean := stat.Mean(s.means, nil)
		for i := range n {
			floats.AddConst(grandMean-s.means[i], floats.SubTo(s.basis.RawRowView(i), d.gramRow(i), s.means))
		}
		s.normal = s.basis.RawMatrix().Data
	} else {
		for i, row := range d.Rows {
			for k, column := range row.Index {
				s.basis.Set(i, int(column), row.Value[k])
			}
			floats.AddScaled(s.means, 1/float64(n), s.basis.RawRowView(i))
		}
		for i := range n {
			floats.Sub(s.basis.RawRowView(i), s.means)
		}
		s.normal = make([]float64, size*size)
		mat.NewSymDense(size, s.normal).SymOuterK(1, s.basis.T())
	}
	for i := range size {
		s.squares += s.normal[i*size+i]
	}
	return s
}

// leastAlpha is a penalty that only just makes the system solvable. It approximates the minimum-norm solution.
func (s *linearSystem) leastAlpha() float64 {
	return 1e-10 * max(floats.Sum(s.design.norms())/float64(len(s.means)), 1e-10)
}

// factorize gives the upper Cholesky factor of the normal equations with a penalty.
func (s *linearSystem) factorize(alpha float64) blas64.Triangular {
	if alpha == s.alpha {
		return s.factor
	}
	size := len(s.means)
	// Rounding can make a singular matrix slightly indefinite; a larger penalty then covers it.
	for shift, ok := alpha, false; !ok && !math.IsInf(shift, 0); shift *= 100 {
		data := append(s.factor.Data[:0], s.normal...)
		for i := range size {
			data[i*size+i] += shift
		}
		s.factor, ok = lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: size, Stride: size, Data: data})
	}
	s.alpha = alpha
	return s.factor
}

// solve gives ridge regression's coefficients for a centred target.
func (s *linearSystem) solve(alpha float64, centred []float64) []float64 {
	coefficients := slices.Clone(centred)
	if !s.dual {
		coefficients = times(blas.Trans, s.basis, centred)
	}
	factor := s.factorize(alpha)
	blas64.Trsv(blas.Trans, factor, vector(coefficients))
	blas64.Trsv(blas.NoTrans, factor, vector(coefficients))
	return coefficients
}

// predictor makes one from outputs that were fitted on the centred basis.
func (s *linearSystem) predictor(outputs []model.Linear) model.Predictor {
	for o := range outputs {
		l := &outputs[o]
		if s.dual {
			l.Weights, _ = centre(l.Weights)
		}
		l.Intercept -= floats.Dot(l.Weights, s.means)
		if !s.dual {
			l.Weights = l.Weights[:s.design.Width]
		}
	}
	if s.dual {
		return s.design.kernel(0, outputs)
	}
	return model.Predictor{Linear: outputs}
}

func (s *linearSystem) ridge(alpha float64, targets [][]float64) model.Predictor {
	outputs := make([]model.Linear, len(targets))
	for o, target := range targets {
		centred, mean := centre(target)
		outputs[o] = model.Linear{Intercept: mean, Weights: s.solve(alpha, centred)}
	}
	return s.predictor(outputs)
}

func fitRidge(x *Design, targets [][]float64, _ *rand.Rand) model.Predictor {
	return x.system().ridge(paperAlpha, targets)
}

func fitLeastSquares(x *Design, targets [][]float64, _ *rand.Rand) model.Predictor {
	return x.system().ridge(x.system().leastAlpha(), targets)
}

func centre(values []float64) (centred []float64, mean float64) {
	centred, mean = slices.Clone(values), stat.Mean(values, nil)
	floats.AddConst(-mean, centred)
	return centred, mean
}

func vector(values []float64) blas64.Vector {
	return blas64.Vector{N: len(values), Inc: 1, Data: values}
}

// times multiplies a matrix, or its transpose, with a vector.
func times(transpose blas.Transpose, m *mat.Dense, values []float64) []float64 {
	size, columns := m.Dims()
	if transpose == blas.Trans {
		size = columns
	}
	product := make([]float64, size)
	blas64.Gemv(transpose, 1, m.RawMatrix(), vector(values), 0, vector(product))
	return product
}

package dataset

import (
	"context"
	"fmt"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Measured is a corpus as a model reads it.
type Measured struct {
	Samples []model.Sample // one for each author
	// The number of programs that were kept, that declare no Java type, and that were skipped.
	Kept, NotJava, Skipped int
	// Reasons says why each program was skipped, unless it is starter code.
	Reasons []string
}

// Measure gives each author's sample, and calls progress after each program. A recipe that reads only text costs no parsing.
func Measure(ctx context.Context, authors []Author, needs model.Needs, progress func()) (*Measured, error) {
	type job struct {
		author int
		Program
		summary  *analysis.Summary
		measured model.Program
	}
	var jobs []job
	m, files := &Measured{Samples: make([]model.Sample, len(authors))}, make([][]analysis.ProjectFile, len(authors))
	for i, author := range authors {
		m.NotJava += author.NotJava
		for _, program := range author.Programs {
			jobs = append(jobs, job{author: i, Program: program})
		}
	}
	err := project.InOrder(ctx, jobs, func(j job) job {
		j.summary, j.measured = measureProgram(j.Program, needs)
		return j
	}, func(j job) error {
		progress()
		if skip := j.summary.Skipped; skip == nil {
			m.Kept++
			m.Samples[j.author].Programs = append(m.Samples[j.author].Programs, j.measured)
			files[j.author] = append(files[j.author], numbered(m.Kept, j.summary))
		} else if skip.Kind != analysis.StarterCode {
			m.Reasons = append(m.Reasons, fmt.Sprintf("%s: %v", j.Name, skip))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	m.Skipped = len(jobs) - m.Kept
	if needs.Inputs || needs.Values {
		for i := range m.Samples {
			together := analysis.NewProject(files[i])
			m.Samples[i].Inputs, m.Samples[i].Pooled = authorInputs(together), Values(&together.Summary)
		}
	}
	return m, nil
}

// WithLabels joins the samples with the scores of the authors that they were measured from.
func (m *Measured) WithLabels(authors []Author, targets []string) (eval.Data, error) {
	data := eval.Data{Samples: m.Samples, Labels: learn.Labels{Targets: targets}}
	for i, author := range authors {
		if len(m.Samples[i].Programs) == 0 {
			return data, fmt.Errorf("every program of the author %q was skipped", author.ID)
		}
		data.Labels.Scores = append(data.Labels.Scores, author.Scores)
	}
	return data, nil
}

// Predict gives each author's estimates, or nil for one with too little code.
func (m *Measured) Predict(ctx context.Context, trained *model.Model) ([][]model.Estimate, error) {
	return project.Map(ctx, m.Samples, func(s model.Sample) []model.Estimate {
		if s.CodeLines() < cohort.MinCodeLines {
			return nil
		}
		return trained.Predict(s)
	})
}

func measureProgram(p Program, needs model.Needs) (*analysis.Summary, model.Program) {
	if !needs.Inputs && !needs.Values && !p.HasStarter() {
		unmeasured := &analysis.Summary{Digest: new(measure.Digest)}
		return unmeasured, AsProgram(unmeasured, p.Text, needs)
	}
	result := p.Measure()
	return result.Summary, withMethods(result, p.Text, needs)
}

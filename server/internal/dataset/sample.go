package dataset

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

var growing = func() (ids []string) {
	for _, f := range style.Features {
		if f.Grows() {
			ids = append(ids, f.ID)
		}
	}
	return ids
}()

// AsProgram gives a measured text as a model reads it. Training and every profile come this way.
func AsProgram(summary *analysis.Summary, text []byte, needs model.Needs) model.Program {
	program := model.Program{CodeLines: summary.CodeLines, Inputs: summary.Inputs(), Growing: growing}
	if needs.Values {
		program.Values = Values(summary)
	}
	if needs.Text || needs.Tokens {
		program.Text = string(text)
	}
	if needs.Tokens {
		tokens := analysis.Tokens(text)
		program.Tokens = make([]model.Token, len(tokens))
		for i, token := range tokens {
			program.Tokens[i] = model.Token{Start: token.Start, End: token.End, Construct: token.Construct}
		}
	}
	return program
}

// withMethods is AsProgram with the figures of each method, which a cohort is built from.
func withMethods(result *analysis.Result, text []byte, needs model.Needs) model.Program {
	program := AsProgram(result.Summary, text, needs)
	for _, declaration := range result.Declarations {
		// Accessors get no lens, so a method is not ranked against them.
		if !declaration.IsType && !declaration.Accessor {
			inputs := methods.Inputs(declaration)
			inputs[model.ReadabilityTarget] = Readability(&declaration)
			program.Methods = append(program.Methods, inputs)
		}
	}
	if result.Skipped == nil {
		addReadability(program.Inputs, []measure.ProjectFile{{Digest: result.Digest}})
	}
	return program
}

// AsAuthor gives one person's measured files, in path order, as a member of a cohort. Skipped files add nothing.
// It holds no name, path or text.
func AsAuthor(results []*analysis.Result) cohort.Author {
	var sample model.Sample
	var files []analysis.ProjectFile
	for i, result := range results {
		if result.Skipped == nil {
			sample.Programs = append(sample.Programs, withMethods(result, nil, model.Needs{}))
			files = append(files, numbered(i, result.Summary))
		}
	}
	sample.Inputs = authorInputs(analysis.NewProject(files))
	return sample.Author()
}

func authorInputs(together *analysis.Project) map[string]float64 {
	inputs := together.Inputs()
	addReadability(inputs, together.Measured())
	return inputs
}

// numbered gives a file a path that sorts by its number.
func numbered(n int, summary *analysis.Summary) analysis.ProjectFile {
	return analysis.ProjectFile{Path: fmt.Sprintf("%09d", n), Summary: summary}
}

// Values gives the known values of a file or a project by id. A project's are a sample's Pooled.
func Values(summary *analysis.Summary) map[string]float64 {
	values := make(map[string]float64, len(summary.Values))
	for i, value := range summary.Values {
		if value.Known {
			values[style.Features[i].ID] = value.Value
		}
	}
	return values
}

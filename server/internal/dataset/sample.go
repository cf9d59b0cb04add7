package dataset

import (
	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
)

// AsProgram gives a measured text as a model reads it. Training and every profile come this way.
func AsProgram(summary *analysis.Summary, text []byte, needs model.Needs) model.Program {
	program := model.Program{CodeLines: summary.CodeLines, Inputs: summary.Inputs()}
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

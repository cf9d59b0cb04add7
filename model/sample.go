package model

import "github.com/traitlens/traitlens/model/cohort"

// Sample is the code of one author: a file, a project, or all that they submitted.
type Sample struct {
	Programs []Program
	// Inputs and Pooled are Program's Inputs and Values, of all programs together.
	// A sample of one program can leave them nil.
	Inputs, Pooled map[string]float64
}

// Program is one measured file. A feature with nothing to observe is left out of the maps.
// Needs says which of the fields after Inputs a model reads.
type Program struct {
	CodeLines int
	Inputs    map[string]float64 // by feature id, with counts as rates per code line
	Values    map[string]float64 // by feature id, as measured
	Growing   []string           // the ids of the inputs that rise with the amount of code
	Text      string
	Tokens    []Token
	// Methods holds each method's figures by feature id. Only a cohort is built from it.
	Methods []map[string]float64
}

// Token is a token of a program's text, in bytes.
type Token struct {
	Start, End int
	Construct  string // what replaces it in a recipe with ReplaceConstructs, if anything
}

// Needs says which parts of a Sample a model reads.
type Needs struct {
	Inputs bool // Program.CodeLines, Program.Inputs and Sample.Inputs
	Values bool // Program.Values and Sample.Pooled
	Text   bool
	Tokens bool // implies Text
}

// With gives what either of two models reads.
func (n Needs) With(other Needs) Needs {
	return Needs{n.Inputs || other.Inputs, n.Values || other.Values, n.Text || other.Text, n.Tokens || other.Tokens}
}

// CodeLines sums the programs' code lines.
func (s Sample) CodeLines() int {
	sum := 0
	for i := range s.Programs {
		sum += s.Programs[i].CodeLines
	}
	return sum
}

// Input is a feature's input over the whole sample.
func (s Sample) Input(id string) (input float64, known bool) {
	input, known = s.inputs()[id]
	return input, known
}

func (s Sample) inputs() map[string]float64 {
	if s.Inputs == nil && len(s.Programs) == 1 {
		return s.Programs[0].Inputs
	}
	return s.Inputs
}

// Value is a feature's plain value over the whole sample.
func (s Sample) Value(id string) (value float64, known bool) {
	if s.Pooled == nil && len(s.Programs) == 1 {
		value, known = s.Programs[0].Values[id]
	} else {
		value, known = s.Pooled[id]
	}
	return value, known
}

// Program is the sample of the i-th program alone.
func (s Sample) Program(i int) Sample { return Sample{Programs: s.Programs[i : i+1]} }

// Author is the sample as a member of a cohort.
func (s Sample) Author() cohort.Author {
	author := cohort.Author{Inputs: s.inputs()}
	for _, p := range s.Programs {
		author.Files = append(author.Files, cohort.File{CodeLines: p.CodeLines, Inputs: p.Inputs, Methods: p.Methods})
		author.Growing = p.Growing
	}
	return author
}

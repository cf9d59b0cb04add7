// Package cohort describes how a group of people write: the distribution of each feature, and no labels.
package cohort

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/traitlens/traitlens/model/internal/numeric"
)

// MinCodeLines is the least code that says anything of its author. A shorter file is not among a cohort's files.
const MinCodeLines = 15

// Cohort is a group of authors to be ranked among. It is not changed once it is built.
type Cohort struct {
	// Who is a plural noun phrase that follows the number of Authors: "students of a Java course".
	// It can be a user's text.
	Who      string `json:"who"`
	Authors  int    `json:"authors"`
	Programs int    `json:"programs"`
	// The inputs by feature id. A feature that the cohort never showed has no entry, and is not ranked.
	AmongFiles   map[string]Quantiles `json:"among_files"`
	AmongAuthors map[string]Quantiles `json:"among_authors"`
	AmongMethods map[string]Quantiles `json:"among_methods"`
	// MedianFileLines is the code lines of a typical file.
	MedianFileLines int `json:"median_file_lines"`
}

// Author is one person's inputs by feature id: over all their code, and for each file.
type Author struct {
	Inputs map[string]float64
	Files  []File
}

// File is one file's inputs by feature id, and each of its methods'.
type File struct {
	CodeLines int
	Inputs    map[string]float64
	Methods   []map[string]float64
}

// The number of steps between stored quantiles. They are few, because every start parses them.
const (
	authorSteps = 20
	fileSteps   = 50
	methodSteps = 100
)

// New summarises authors, who have at least one file between them.
func New(who string, authors []Author) *Cohort {
	amongAuthors, amongFiles, amongMethods := observations{}, observations{}, observations{}
	var lines Quantiles
	for _, author := range authors {
		amongAuthors.add(author.Inputs)
		for _, file := range author.Files {
			lines = append(lines, float64(file.CodeLines))
			if file.CodeLines >= MinCodeLines {
				amongFiles.add(file.Inputs)
			}
			for _, method := range file.Methods {
				amongMethods.add(method)
			}
		}
	}
	slices.Sort(lines)
	return &Cohort{
		Who: who, Authors: len(authors), Programs: len(lines), MedianFileLines: max(1, int(lines.At(0.5))),
		AmongAuthors: amongAuthors.quantiles(authorSteps),
		AmongFiles:   amongFiles.quantiles(fileSteps),
		AmongMethods: amongMethods.quantiles(methodSteps),
	}
}

// observations holds values by feature id.
type observations map[string][]float64

func (o observations) add(inputs map[string]float64) {
	for id, value := range inputs {
		o[id] = append(o[id], value)
	}
}

func (o observations) quantiles(steps int) map[string]Quantiles {
	all := make(map[string]Quantiles, len(o))
	for id, values := range o {
		slices.Sort(values)
		for step := range steps + 1 {
			all[id] = append(all[id], numeric.Round(Quantiles(values).At(float64(step)/float64(steps)), numeric.StoredDigits))
		}
	}
	return all
}

// Check names a fault in a cohort that was read from a file, or gives nil.
func (c *Cohort) Check() error {
	if c == nil || c.Authors < 1 {
		return errors.New("its cohort is missing")
	}
	for _, among := range []map[string]Quantiles{c.AmongFiles, c.AmongAuthors, c.AmongMethods} {
		for _, id := range slices.Sorted(maps.Keys(among)) {
			if q := among[id]; len(q) < 2 || slices.ContainsFunc(q, numeric.OutOfRange) || !slices.IsSorted(q) {
				return fmt.Errorf("the cohort's %q has numbers that are too few, out of range or out of order", id)
			}
		}
	}
	return nil
}

package dataset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/model/learn"
	"github.com/traitlens/traitlens/server/internal/project"
)

const (
	ratingsFile = "scores.csv"
	// minSnippets is the fewest whose rank correlation says anything.
	minSnippets = 10
)

// ReadabilityInputs lists the inputs of the readability model with their signs.
func ReadabilityInputs() []learn.SignedInput {
	inputs := make([]learn.SignedInput, len(readability.Inputs))
	for i, input := range readability.Inputs {
		if inputs[i] = (learn.SignedInput{ID: input.ID, Sign: -1}); input.Eases {
			inputs[i].Sign = 1
		}
	}
	return inputs
}

// ReadRated reads and measures sets of rated snippets. Each folder is a set, or holds a folder for each set.
func ReadRated(dirs []string) (sets []learn.RatedSet, err error) {
	for _, dir := range dirs {
		folders, err := findRated(dir)
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			set, err := folder.read()
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(sets, func(s learn.RatedSet) bool { return slices.Equal(s.Volume, set.Volume) }) {
				return nil, fmt.Errorf("%s: its snippets are given twice, so they could not be held out", folder.dir)
			}
			sets = append(sets, set)
		}
	}
	return sets, nil
}

// ratedFolder has the names of a folder's entries, by their lower-case forms.
type ratedFolder struct {
	dir   string
	names map[string]string
}

func listRated(dir string) (ratedFolder, []os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	folder := ratedFolder{dir, map[string]string{}}
	for _, entry := range entries {
		folder.names[strings.ToLower(entry.Name())] = entry.Name()
	}
	return folder, entries, err
}

func findRated(dir string) (folders []ratedFolder, err error) {
	top, entries, err := listRated(dir)
	if err != nil || top.names[ratingsFile] != "" {
		return []ratedFolder{top}, project.PathError(dir, err)
	}
	for _, entry := range entries {
		if folder, _, _ := listRated(filepath.Join(dir, entry.Name())); folder.names[ratingsFile] != "" {
			folders = append(folders, folder)
		}
	}
	if folders == nil {
		return nil, fmt.Errorf("%s: no rated snippets: neither it nor a folder in it has a %s", dir, ratingsFile)
	}
	return folders, nil
}

func (f ratedFolder) read() (set learn.RatedSet, err error) {
	path := filepath.Join(f.dir, f.names[ratingsFile])
	text, err := project.Read(path)
	if err != nil {
		return set, err
	}
	labels, err := parseLabels(string(text), []string{"mean"})
	if err == nil && len(labels) < minSnippets {
		err = fmt.Errorf("it rates %d snippets, and at least %d are needed", len(labels), minSnippets)
	}
	if err != nil {
		return set, project.PathError(path, err)
	}
	absolute, _ := filepath.Abs(f.dir) // so that . has a name
	set = learn.RatedSet{Name: filepath.Base(absolute), Inputs: make([][]float64, len(readability.Inputs))}
	for _, l := range labels {
		snippet, err := f.measure(l.id)
		if err != nil {
			return set, fmt.Errorf("%s: line %d: the snippet %q: %w", path, l.line, l.id, err)
		}
		for i, input := range snippet.Readability {
			set.Inputs[i] = append(set.Inputs[i], float64(input.Value))
		}
		set.Ratings, set.Posnett, set.Volume = append(set.Ratings, l.scores[0]), append(set.Posnett, snippet.Posnett), append(set.Volume, snippet.Volume)
	}
	return set, nil
}

func (f ratedFolder) measure(id string) (analysis.Snippet, error) {
	name, found := f.names[strings.TrimSuffix(strings.ToLower(id), ".java")+".java"]
	if !found {
		return analysis.Snippet{}, errors.New("there is no Java file of that name beside it")
	}
	text, err := project.Read(filepath.Join(f.dir, name))
	if err != nil {
		return analysis.Snippet{}, err
	}
	return analysis.MeasureSnippet(text)
}

package dataset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/server/internal/project"
)

// ReadLabelled reads the authors that a corpus's labels file names, of whom there must be at least so many.
// The file has a column for each target, or it is a questionnaire's export, which is then described too.
// warn is told of each file that cannot be read, and of authors without a row, who are left out.
func ReadLabelled(ctx context.Context, dir string, targets []string, atLeast int, warn func(error)) ([]Author, *eval.Questionnaire, error) {
	path, text, err := readLabels(dir, targets)
	if err != nil {
		return nil, nil, err
	}
	authors, err := findAuthors(ctx, dir)
	if err != nil {
		return nil, nil, err
	}
	var labels []label
	var questionnaire *eval.Questionnaire
	if rows := formRows(text, targets); rows != nil {
		labels, questionnaire, err = scoreForm(rows, targets, authors, func(err error) { warn(project.PathError(path, err)) })
	} else {
		labels, err = parseLabels(text, targets)
	}
	if err != nil {
		return nil, nil, project.PathError(path, err)
	}
	if len(labels) < atLeast {
		lines := "below its header"
		if len(labels) > 0 {
			lines = fmt.Sprintf("on lines %d to %d", labels[0].line, labels[len(labels)-1].line)
		}
		return nil, nil, fmt.Errorf("%s: too few authors: it has %d %s, and it takes at least %d", path, len(labels), lines, atLeast)
	}
	for t, target := range targets {
		if !slices.ContainsFunc(labels, func(l label) bool { return l.scores[t] != labels[0].scores[t] }) {
			return nil, nil, fmt.Errorf("%s: every author has the same %s score, so there is nothing to learn", path, target)
		}
	}
	unlabelled := newRoster(authors)
	for _, l := range labels {
		author := unlabelled[authorKey(l.id)]
		if author == nil && strings.ContainsRune(l.id, utf8.RuneError) {
			return nil, nil, fmt.Errorf("%s: line %d: the id %q has a letter in an unknown encoding: save the file as CSV UTF-8", path, l.line, l.id)
		}
		if author == nil {
			return nil, nil, fmt.Errorf("%s: line %d: the author %q is missing: no folder or .txt file of programs has that name", path, l.line, l.id)
		}
		if len(author.Programs) == 0 {
			warnOfSkipped([]Author{*author}, warn)
			return nil, nil, fmt.Errorf("%s: line %d: the author %q has no Java program that declares a type", path, l.line, l.id)
		}
		author.Scores = l.scores
		delete(unlabelled, authorKey(l.id))
	}
	lacking := "row"
	if questionnaire != nil {
		lacking = "response that can be scored"
	}
	authors = slices.DeleteFunc(authors, func(a Author) bool {
		_, leftOut := unlabelled[authorKey(a.ID)]
		if leftOut && len(a.Programs) > 0 {
			warn(fmt.Errorf("%s has no %s for the author %q, who is left out", path, lacking, a.ID))
		}
		return leftOut
	})
	warnOfSkipped(authors, warn)
	return authors, questionnaire, nil
}

// readLabels reads the file named personality, or else a questionnaire's export under the name that its form gave it.
func readLabels(dir string, targets []string) (path, text string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", "", project.PathError(dir, err)
	}
	var named, exports []string
	advice := ""
	for _, entry := range entries {
		switch name := strings.ToLower(entry.Name()); {
		case project.IsHidden(name):
		case name == "personality.txt" || name == "personality.csv":
			named = append(named, entry.Name())
		case slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, filepath.Ext(name)):
			advice = "; open " + entry.Name() + " and save it there as CSV UTF-8"
		case strings.HasSuffix(name, ".csv.zip"):
			advice = "; unpack " + entry.Name() + " there"
		case project.IsPlainFile(entry.Type()) && (filepath.Ext(name) == ".csv" || filepath.Ext(name) == ".tsv"):
			if text, _ := project.Read(filepath.Join(dir, entry.Name())); formRows(string(text), targets) != nil {
				exports = append(exports, entry.Name())
			}
		}
	}
	if named == nil {
		named = exports
	}
	if len(named) == 0 {
		return "", "", fmt.Errorf("%s: no labels: it has neither a personality.txt nor a personality.csv, nor a form's export with the items E1 to O10%s", dir, advice)
	} else if len(named) > 1 {
		return "", "", fmt.Errorf("%s has both %s and %s: keep one", dir, named[0], named[1])
	}
	path = filepath.Join(dir, named[0])
	raw, err := project.Read(path)
	return path, string(raw), err
}

package dataset

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
)

// programEnd is the line after each program in an author's file of PR-SOCO.
const programEnd = "<<<<<<<<<<<<<<<<<<<<>>>>>>>>>>>>>>>>>>>>>"

// declaresType tells Java programs from the Python and the program output that students also sent in.
var declaresType = lazyPattern(`\b(?:class|interface|enum)\s+[\pL\pN_\x{FFFD}]+[^{:;()]*\{`)

var digits = lazyPattern(`\d+`)

// Author is one person's Java programs.
type Author struct {
	ID       string
	Programs []Program
	NotJava  int       // programs that were left out, as they declare no type
	Scores   []float64 // one for each target; set by ReadLabelled

	skipped []error // files that could not be read
}

// Program is one of an author's programs.
type Program struct {
	Name    string // for messages
	Text    []byte
	starter *analysis.Starter
}

// HasStarter reports whether Measure leaves out handed-out code, and so may skip the whole program.
func (p Program) HasStarter() bool { return p.starter != nil }

// Measure measures the program as far as it parses.
func (p Program) Measure() *analysis.Result {
	if p.HasStarter() {
		return analysis.File(p.Text, analysis.Options{Starter: p.starter})
	}
	return analysis.Program(p.Text)
}

func (a *Author) add(p Program) {
	switch {
	case declaresType().Match(p.Text):
		a.Programs = append(a.Programs, p)
	case len(bytes.TrimSpace(p.Text)) > 0:
		a.NotJava++
	}
}

// ReadAuthors reads a corpus without its labels: a folder for each author, or a file N.txt in PR-SOCO's form.
// Authors and programs come in numeric order. warn is told of each file that cannot be read.
func ReadAuthors(ctx context.Context, dir string, warn func(error)) ([]Author, error) {
	authors, err := findAuthors(ctx, dir)
	authors = slices.DeleteFunc(authors, func(a Author) bool { return a.isStray() })
	if err == nil && len(authors) == 0 {
		err = fmt.Errorf("%s: no authors: a corpus has a folder of Java files for each author, or a file N.txt in PR-SOCO's form", dir)
	}
	warnOfSkipped(authors, warn)
	return authors, err
}

func (a *Author) isStray() bool { return len(a.Programs)+a.NotJava+len(a.skipped) == 0 }

func warnOfSkipped(authors []Author, warn func(error)) {
	for _, author := range authors {
		for _, err := range author.skipped {
			warn(err)
		}
	}
}

func findAuthors(ctx context.Context, dir string) ([]Author, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, project.PathError(dir, err)
	}
	var authors []Author
	for _, entry := range entries {
		path, author := filepath.Join(dir, entry.Name()), Author{ID: entry.Name()}
		switch info, statErr := os.Stat(path); {
		case statErr != nil || project.IsHidden(entry.Name()):
			continue
		case info.IsDir():
			err = author.readFolder(ctx, path)
		case project.IsPlainFile(info.Mode()) && strings.EqualFold(filepath.Ext(path), ".txt"):
			author.ID = strings.TrimSuffix(author.ID, filepath.Ext(path))
			err = author.readJoined(path)
			if err == nil && author.isStray() {
				continue
			}
		default:
			continue
		}
		if err != nil {
			return nil, err
		}
		authors = append(authors, author)
	}
	sortNumerically(authors, func(a Author) string { return authorKey(a.ID) })
	for i := 1; i < len(authors); i++ {
		if a, b := authors[i-1].ID, authors[i].ID; authorKey(a) == authorKey(b) {
			return nil, fmt.Errorf("%s: two folders or files, %q and %q, stand for the same author", dir, a, b)
		}
	}
	return authors, nil
}

func (a *Author) readFolder(ctx context.Context, dir string) error {
	files, err := project.Finder{}.Find(ctx, dir)
	sortNumerically(files, func(f project.File) string { return filepath.ToSlash(f.Path) })
	for _, file := range files {
		if file.Skip != nil {
			if file.Skip.Kind != project.Excluded {
				a.skipped = append(a.skipped, project.PathError(file.Path, file.Skip))
			}
		} else if text, err := file.Read(); err != nil {
			a.skipped = append(a.skipped, err)
		} else {
			a.add(Program{Name: file.Path, Text: text, starter: file.Config.Starter})
		}
	}
	return err
}

// readJoined reads an author's file of PR-SOCO. Any other text file adds nothing.
func (a *Author) readJoined(path string) error {
	text, err := project.Read(path)
	if !bytes.Contains(text, []byte(programEnd)) && (!isNumber(a.ID) || err == nil && !declaresType().Match(text)) {
		return nil
	}
	for i, program := range bytes.Split(text, []byte(programEnd)) {
		// Programs that were saved with a byte-order mark brought it along.
		program = bytes.TrimPrefix(bytes.TrimLeft(program, "\r\n"), []byte("\uFEFF"))
		a.add(Program{Name: fmt.Sprintf("%s, program %d", path, i+1), Text: program})
	}
	return err
}

// sortNumerically puts 2 before 10, also within names.
func sortNumerically[T any](items []T, name func(T) string) {
	padded := func(item T) string {
		return digits().ReplaceAllStringFunc(name(item), func(run string) string { return fmt.Sprintf("%020s", run) })
	}
	slices.SortFunc(items, func(a, b T) int {
		return cmp.Or(strings.Compare(padded(a), padded(b)), strings.Compare(name(a), name(b)))
	})
}

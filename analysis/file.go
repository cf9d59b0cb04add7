package analysis

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Options say how text is measured. The zero value measures all of it.
type Options struct {
	Starter *Starter

	onlyForRestyles bool
}

// Starter is code that was handed out. Members and comments that stand unchanged in it are not measured.
// It is safe to share between goroutines.
type Starter struct {
	fingerprints measure.Starter
	aggregate    *measure.Project // for its habits
}

// NewStarter reads handed-out files. One that is over a limit adds nothing.
func NewStarter(files ...[]byte) *Starter {
	starter := &Starter{fingerprints: measure.Starter{}}
	var measured []ProjectFile
	for i, text := range files {
		if tree, err := syntax.Parse(source.New(text)); err == nil {
			starter.fingerprints.Add(tree)
			measured = append(measured, ProjectFile{fmt.Sprintf("%09d", i), unlessSkipped(resultOfTree(tree, Options{})).Summary})
			tree.Release()
		}
	}
	starter.aggregate = NewProject(measured).aggregate
	return starter
}

func (o Options) scanner(tree *syntax.Tree, mainType measure.MainType) *measure.Scanner {
	var starter measure.Starter
	if o.Starter != nil {
		starter = o.Starter.fingerprints
	}
	scanner := style.Catalogue.NewScanner(tree, starter, mainType)
	scanner.OnlyForRestyles = o.onlyForRestyles
	return scanner
}

// mainType is 0 without starter code, where it decides nothing.
func (o Options) mainType(whole *syntax.Tree) measure.MainType {
	if o.Starter == nil {
		return 0
	}
	return measure.MainTypeOf(whole)
}

// File measures a file's text. It is safe to call from many goroutines.
// Generated code, other languages, bare starter code and text over a limit are skipped.
func File(text []byte, options Options) *Result {
	return parsed(text, func(tree *syntax.Tree) *Result {
		return asFile(tree, func() *Result { return resultOfTree(tree, options) })
	})
}

// asFile measures a tree, unless its file is one to skip.
func asFile(tree *syntax.Tree, measure func() *Result) *Result {
	if isNotJava(tree) {
		return skipped(tree.Text, &Skip{NotJava, "traitlens can read hardly any of it"})
	}
	return unlessSkipped(measure())
}

// Program measures text that is known to be Java, as far as it parses. Only a limit skips it.
func Program(text []byte) *Result {
	return parsed(text, func(tree *syntax.Tree) *Result { return resultOfTree(tree, Options{}) })
}

func parsed(text []byte, use func(*syntax.Tree) *Result) *Result {
	lines := source.New(text)
	tree, err := syntax.Parse(lines)
	if err != nil {
		return skipped(lines, overLimit(err))
	}
	defer tree.Release()
	return use(tree)
}

// resultOfTree observes a whole tree as one segment.
func resultOfTree(tree *syntax.Tree, options Options) *Result {
	scanner := options.scanner(tree, options.mainType(tree))
	defer scanner.Release()
	whole := segment{length: len(tree.Text.Bytes())}
	whole.observe(scanner, 0)
	totals := style.Catalogue.NewTotals()
	totals.Add(whole.Observation)
	return resultOf(totals.Read(tree.Text, []measure.Part{whole.Part}), []segment{whole}, options, nil)
}

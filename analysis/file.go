package analysis

import (
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Options say how text is measured. The zero value measures all of it.
type Options struct {
	Starter *Starter
}

// Starter is code that was handed out. Members and comments that stand unchanged in it are not measured.
// It is safe to share between goroutines.
type Starter struct{ fingerprints feature.Starter }

// NewStarter reads handed-out files. One that is over a limit adds nothing.
func NewStarter(files ...[]byte) *Starter {
	starter := &Starter{feature.Starter{}}
	for _, text := range files {
		if tree, err := syntax.Parse(source.New(text)); err == nil {
			starter.fingerprints.Add(tree)
			tree.Release()
		}
	}
	return starter
}

func (o Options) scanner(tree *syntax.Tree) *feature.Scanner {
	if o.Starter == nil {
		return feature.NewScanner(tree, nil)
	}
	return feature.NewScanner(tree, o.Starter.fingerprints)
}

// File measures a file's text. It is safe to call from many goroutines.
// Generated code, other languages, bare starter code and text over a limit are skipped.
func File(text []byte, options Options) *Result {
	return parsed(text, func(tree *syntax.Tree) *Result {
		if isNotJava(tree) {
			return skipped(tree.Text, &Skip{NotJava, "traitlens can read hardly any of it"})
		}
		return unlessSkipped(measure(tree, options))
	})
}

// Program measures text that is known to be Java, as far as it parses. Only a limit skips it.
func Program(text []byte) *Result {
	return parsed(text, func(tree *syntax.Tree) *Result { return measure(tree, Options{}) })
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

// measure observes a whole tree as one segment.
func measure(tree *syntax.Tree, options Options) *Result {
	scanner := options.scanner(tree)
	defer scanner.Release()
	whole := segment{length: len(tree.Text.Bytes())}
	whole.observe(scanner, tree, 0)
	var totals feature.Totals
	totals.Add(whole.Observation)
	return resultOf(totals.Read(tree.Text, []feature.Part{whole.Part}), []segment{whole}, options, nil)
}

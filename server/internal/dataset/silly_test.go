package dataset_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
	"github.com/traitlens/traitlens/internal/samples"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/dataset"
)

// A sillyEdit gives a text that is no easier to read.
type sillyEdit func(tree *syntax.Tree) []byte

var sillyEdits = map[string]sillyEdit{
	"comments deleted":               withoutComments(`(?m)^[ \t]*\x00[ \t]*\r?\n|\x00`),
	"every name a letter in turn":    renamed(everyName, inTurn),
	"every name its initial":         renamed(everyName, initial),
	"every name i":                   renamed(everyName, func(string, int) string { return "i" }),
	"variables a letter in turn":     renamed(variables, inTurn),
	"variables their initials":       renamed(variables, initial),
	"variables all x":                renamed(variables, func(string, int) string { return "x" }),
	"indentation stripped":           replaced(`(?m)^[ \t]+`, ""),
	"statements joined":              replaced(`(?m)^([^/\n]*;)[ \t\r]*\n\s*`, "$1 "),
	"statements joined in pairs":     replaced(`(?m)^([^/\n]*;)[ \t\r]*\n[ \t]*([^/\n]*;[ \t\r]*\n)`, "$1 $2"),
	"all code joined":                replaced(`(?m)^([^/\n]*[;{}])[ \t\r]*\n\s*`, "$1 "),
	"a blank line after a statement": replaced(`;[ \t\r]*\n`, "$0\n"),
	"a blank line after a line":      replaced(`\n`, "\n\n"),
	"a comment of letters":           replaced(`\)\s*\{[ \t\r]*\n`, "$0// asdf qwer zxcv\n"),
	"a comment of words":             replaced(`\)\s*\{[ \t\r]*\n`, "$0// This method does the work and returns the result when it is needed.\n"),
	"a comment after a statement":    replaced(`;[ \t\r]*\n`, "$0// TODO: check this value later\n"),
	"a comment for any code":         replaced(`\)\s*\{[ \t\r]*\n`, "$0// Process the input data, check the list and compute the next result value.\n"),
	"a doc comment of words":         replaced(`(?m)^[ \t]*(public|private|protected) `, "/** Lorem ipsum: a very important piece of code. */\n$0"),
	"each statement as a comment":    replaced(`(?m)^([^/*\n]*;)[ \t\r]*\n`, "// $1\n$0"),
	"each statement as a remark":     replaced(`(?m)^([^/*\n]*);[ \t\r]*\n`, "// $1\n$0"),
	"the header as a comment":        replaced(`(?m)^([^/*\n]*\))\s*\{[ \t\r]*\n`, "$0// $1\n"),
	"a comment of its names":         withNames("// %s\n"),
	"its names in an empty sentence": withNames("/* This method uses the values %s and returns the result. */\n"),
	"long variables two letters":     renamed(longVariables, func(_ string, n int) string { return inTurn("", n) + inTurn("", n/26) }),
}

func TestNoSillyEditRaisesAScore(t *testing.T) {
	var all []scoredFile
	for corpus, files := range realCode(t) {
		all = append(all, files...)
		for name, edit := range sillyEdits {
			t.Run(corpus+"/"+name, func(t *testing.T) { edit.check(t, files) })
		}
	}
	// This also adds blank lines, some of which do divide steps. In PR-SOCO alone it raises a little over 3%.
	t.Run("all/comments turned into blank lines", func(t *testing.T) { withoutComments(`\x00`).check(t, all) })
}

func (edit sillyEdit) check(t *testing.T, files []scoredFile) {
	t.Parallel()
	const mostRaised = 0.03
	methods, raised, changed := 0, 0, false
	for _, file := range files {
		text := edit(file.tree)
		changed = changed || !bytes.Equal(text, file.tree.Text.Bytes())
		if after := scoresOf(text); len(after) == len(file.scores) {
			for i, before := range file.scores {
				if methods++; after[i] > before+1e-9 {
					raised++
				}
			}
		}
	}
	t.Logf("raised %d of %d: %.1f%%", raised, methods, 100*float64(raised)/float64(methods))
	if !changed || methods < 200 || float64(raised) > mostRaised*float64(methods) {
		t.Errorf("it changed the code: %v, and raised %d of %d scores", changed, raised, methods)
	}
}

type scoredFile struct {
	tree   *syntax.Tree
	scores []float64
}

// realCode samples coursework, beginners' solutions and professional code.
func realCode(t *testing.T) map[string][]scoredFile {
	classroom, err := samples.Folder(os.DirFS(testenv.Data(t, "classroom", "submissions")), ".")
	if err != nil {
		t.Fatal(err)
	}
	judged, _, err := samples.PRSOCO(testenv.Data(t, "pr-soco"))
	if err != nil {
		t.Fatal(err)
	}
	jdk, err := samples.JDK(testenv.Program(t, "javac"), "java.base/sun/net")
	if err != nil {
		t.Fatal(err)
	}
	sample := func(files []samples.File, size int) (scored []scoredFile) {
		for i := 0; i < len(files); i += len(files) / size {
			if tree, err := syntax.Parse(source.New(files[i].Text)); err == nil && !tree.Broken() {
				scored = append(scored, scoredFile{tree, scoresOf(files[i].Text)})
			}
		}
		return scored
	}
	return map[string][]scoredFile{"classroom": sample(classroom, 70), "PR-SOCO": sample(judged, 120), "JDK": sample(jdk, 40)}
}

// scoresOf leaves out accessors, which nothing can change and which would thin out the share.
func scoresOf(text []byte) (scores []float64) {
	for _, d := range analysis.Program(text).Declarations {
		if !d.IsType && !d.Accessor {
			scores = append(scores, dataset.Readability(&d))
		}
	}
	return scores
}

func replaced(pattern, with string) sillyEdit {
	matcher := regexp.MustCompile(pattern)
	return func(tree *syntax.Tree) []byte { return matcher.ReplaceAll(tree.Text.Bytes(), []byte(with)) }
}

func rewritten(tree *syntax.Tree, edits []source.Edit) (text []byte) {
	done := 0
	for _, edit := range edits {
		text, done = fmt.Append(text, string(tree.Text.Bytes()[done:edit.Start]), edit.Text), edit.End
	}
	return append(text, tree.Text.Bytes()[done:]...)
}

// withoutComments puts a zero byte for each comment, and deletes what a pattern then matches.
func withoutComments(pattern string) sillyEdit {
	matcher := regexp.MustCompile(pattern)
	return func(tree *syntax.Tree) []byte {
		var edits []source.Edit
		for _, c := range tree.Comments {
			edits = append(edits, source.Edit{Span: c.Span, Text: "\x00"})
		}
		return matcher.ReplaceAll(rewritten(tree, edits), nil)
	}
}

// withNames opens each method's body with a comment that lists the names in the method.
func withNames(format string) sillyEdit {
	return func(tree *syntax.Tree) []byte {
		var edits []source.Edit
		for i := 0; i < tree.Len(); i++ {
			method := tree.Node(i)
			if method.Kind() != syntax.Method || !method.Child(syntax.Block).Exists() {
				continue
			}
			var names []string
			for ; i < method.After()-1; i++ {
				if n := tree.Node(i); everyName(n) {
					names = append(names, string(n.Text()))
				}
			}
			at := method.Child(syntax.Block).Start() + 1
			edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at}, Text: fmt.Sprintf(format, strings.Join(names, " "))})
		}
		return rewritten(tree, edits)
	}
}

func everyName(n syntax.Node) bool { return n.Kind() == syntax.Name || n.Kind() == syntax.TypeName }

func variables(n syntax.Node) bool {
	return n.Kind() == syntax.Name && (n.Parent().Kind() == syntax.Parameter || n.Parent().Kind() == syntax.Declarator && !n.Prev().Exists())
}

func longVariables(n syntax.Node) bool { return variables(n) && len(n.Text()) > 2 }

func inTurn(_ string, number int) string { return string(rune('a' + number%26)) }

func initial(name string, _ int) string { return string([]rune(strings.TrimLeft(name, "_") + "x")[:1]) }

// renamed gives a letter to every use of the names that are chosen somewhere in the file.
func renamed(chosen func(syntax.Node) bool, letter func(name string, number int) string) sillyEdit {
	return func(tree *syntax.Tree) []byte {
		var names []string
		for i := range tree.Len() {
			if n := tree.Node(i); chosen(n) && !slices.Contains(names, string(n.Text())) {
				names = append(names, string(n.Text()))
			}
		}
		var edits []source.Edit
		for i := range tree.Len() {
			if n := tree.Node(i); everyName(n) {
				if number := slices.Index(names, string(n.Text())); number >= 0 {
					edits = append(edits, source.Edit{Span: n.Span(), Text: letter(names[number], number)})
				}
			}
		}
		return rewritten(tree, edits)
	}
}

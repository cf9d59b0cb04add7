package changes

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/traitlens/traitlens/analysis/style/javadoc"
)

// located is a finding with what identifies it once its line number and its message's counts have changed.
type located struct {
	Finding
	file     *File
	method   string // the last that starts at or above it
	onHeader bool
	line     string // its code
	passage  string // the line, and as many of the next as it takes to tell it from others
	twin     string // for a copy, the passages of both occurrences, in either order
}

// tellingLength is how many characters of code make a place recognisable. A lone brace does not.
const tellingLength = 24

func (f *File) passage(line int) (code string) {
	for end := min(line+8, f.Text().Lines()); len(code) < tellingLength && line <= end; line++ {
		code += f.code(line)
	}
	return code
}

func locate(files []File) (findings []*located) {
	byPath := map[string]*File{}
	for i := range files {
		byPath[files[i].Path] = &files[i]
	}
	for i := range files {
		file := &files[i]
		for _, f := range file.Findings {
			l := &located{Finding: Finding{file.Path, f}, file: file, line: file.code(f.Line), passage: file.passage(f.Line)}
			if n := sort.Search(len(file.Methods), func(m int) bool { return file.Methods[m].Line > f.Line }); n > 0 {
				l.method, l.onHeader = file.nameOf(file.Methods[n-1]), file.Methods[n-1].Line == f.Line
			}
			if f.First != nil {
				if other := byPath[cmp.Or(f.First.Path, file.Path)]; other != nil {
					first := other.passage(f.First.Line)
					l.twin = join(f.Rule.ID, min(first, l.passage), max(first, l.passage))
				}
			}
			findings = append(findings, l)
		}
	}
	return findings
}

func (c *Changes) pairFindings(before, after []File) {
	inMethod := func(l *located) string { return join(l.Rule.ID, l.file.Name, l.method) }
	kept := map[string]bool{}
	gone, added := pair(locate(before), locate(after), func(old, _ *located) { c.Kept, kept[join(old.Rule.ID, old.file.Name)] = c.Kept+1, true },
		exactly(func(l *located) string { return join(inMethod(l), l.file.code(l.Line-1), l.passage) }),
		exactly(func(l *located) string { return join(inMethod(l), l.passage) }),
		// It moved to another method, or to another file.
		exactly(func(l *located) string { return join(l.Rule.ID, l.file.Name, l.passage) }),
		exactly(func(l *located) string { return join(l.Rule.ID, l.method, l.passage) }),
		exactly(func(l *located) string { return join(inMethod(l), l.line) }),
		// The original and its copy changed places.
		exactly(func(l *located) string { return l.twin }),
		exactly(func(l *located) string { return join(l.Rule.ID, l.passage) }),
		// Its line was edited, and it is still there.
		pass[*located]{inMethod, func(old, now *located) bool {
			return old.onHeader && now.onHeader || similar(old.line, now.line) || similar(old.passage, now.passage)
		}},
		pass[*located]{func(l *located) string { return join(l.Rule.ID, l.file.Name) }, renamedInPlace},
	)
	today := map[string]*File{}
	for i := range after {
		today[after[i].Name] = &after[i]
	}
	for _, l := range unlessHidden(gone, after) {
		mayHaveEnded := (l.Norm != nil || l.Rule == javadoc.Missing) && !kept[join(l.Rule.ID, l.file.Name)]
		if file := today[l.file.Name]; file != nil && mayHaveEnded && bytes.Contains(file.Text().Bytes(), l.surroundings()) {
			c.Dropped = append(c.Dropped, l.Finding)
		} else {
			c.Fixed = append(c.Fixed, l.Finding)
		}
	}
	for _, l := range unlessHidden(added, before) {
		c.New = append(c.New, l.Finding)
	}
}

// surroundings is all the text that a fix could change: the finding's place, the annotations above it, and a line on each side.
func (l *located) surroundings() []byte {
	text, above := l.file.Text(), l.Line-1
	for strings.HasPrefix(l.file.code(above), "@") {
		above--
	}
	below := min(text.LineOf(min(l.Place.End, len(text.Bytes())))+1, text.Lines()-1)
	return text.Bytes()[text.LineStart(min(max(above-1, 0), below)):text.Line(below).End]
}

// similar reports whether one edit to a third of the code, at most, makes the one into the other.
func similar(a, b string) bool {
	shorter, same := min(len(a), len(b)), 0
	for same < shorter && a[same] == b[same] {
		same++
	}
	for end := 1; same < shorter && a[len(a)-end] == b[len(b)-end]; end++ {
		same++
	}
	return 3*same >= 2*max(len(a), len(b))
}

// renamedInPlace reports whether two findings stand on the headers of a method or a type whose name or modifiers changed,
// which shows in the code that follows them.
func renamedInPlace(old, now *located) bool {
	return old.onHeader == now.onHeader && (old.onHeader || old.method == "" && now.method == "") &&
		old.file.passage(old.Line+1) == now.file.passage(now.Line+1)
}

// unlessHidden leaves out findings whose code still stands in the other version, where a syntax error may hide them.
func unlessHidden(findings []*located, others []File) []*located {
	doubted := map[string]map[string]bool{} // the lines of each file in doubt
	for i := range others {
		if file := &others[i]; file.InDoubt {
			doubted[file.Name] = map[string]bool{}
			for line := range file.Text().Lines() {
				doubted[file.Name][file.code(line+1)] = true
			}
		}
	}
	return slices.DeleteFunc(findings, func(l *located) bool { return doubted[l.file.Name][l.line] })
}

// Varied picks n findings, in their order. It takes one of each rule in turn, so that no rule crowds out the others.
func Varied(findings []Finding, n int) (picked []Finding) {
	turns, order, seen := make([]int, len(findings)), make([]int, len(findings)), map[string]int{}
	for i, f := range findings {
		turns[i], order[i] = seen[f.Rule.ID], i
		seen[f.Rule.ID]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return turns[a] - turns[b] })
	for _, i := range slices.Sorted(slices.Values(order[:min(n, len(order))])) {
		picked = append(picked, findings[i])
	}
	return picked
}

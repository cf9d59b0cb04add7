package changes

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// located is a finding with what identifies it once its line number and its message's counts have changed.
type located struct {
	profile.Finding
	file     *File
	method   string // the last that starts at or above it
	onHeader bool
	line     string   // its code
	passage  string   // the line, and as many of the next as it takes to tell it from others
	original *located // of a copy
}

// passageLength is how many characters of code make a place recognisable. A lone brace does not.
const passageLength = 24

func (f *File) passage(line int) (code string) {
	for end := min(line+8, f.Text().Lines()); len(code) < passageLength && line <= end; line++ {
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
			l := &located{Finding: f, file: file, line: file.code(f.Line), passage: file.passage(f.Line)}
			if n := sort.Search(len(file.Methods), func(m int) bool { return file.Methods[m].Line > f.Line }); n > 0 {
				l.method, l.onHeader = file.nameOf(file.Methods[n-1]), file.Methods[n-1].Line == f.Line
			}
			if f.First != nil {
				if other := byPath[cmp.Or(f.First.Path, file.Path)]; other != nil {
					l.original = &located{Finding: profile.Finding{Position: profile.Position{Line: f.First.Line}}, file: other, passage: other.passage(f.First.Line)}
				}
			}
			findings = append(findings, l)
		}
	}
	return findings
}

func (c *Changes) pairFindings(before, after []File) {
	then, today := byName(before), byName(after)
	inMethod := func(l *located) string { return join(l.Rule.ID, l.file.Name, l.method) }
	gone, added := pair(locate(before), locate(after), func(_, _ *located) { c.Kept++ },
		exactly(func(l *located) string { return join(inMethod(l), l.file.code(l.Line-1), l.passage) }),
		exactly(func(l *located) string { return join(inMethod(l), l.passage) }),
		// It moved to another method, or to another file.
		exactly(func(l *located) string { return join(l.Rule.ID, l.file.Name, l.passage) }),
		exactly(func(l *located) string { return join(l.Rule.ID, l.method, l.passage) }),
		exactly(func(l *located) string { return join(inMethod(l), l.line) }),
		exactly(func(l *located) string { return join(l.Rule.ID, l.passage) }),
		// A copy and its original changed places, as the order of their files did.
		pass[*located]{func(l *located) string { return l.Rule.ID }, func(old, now *located) bool {
			return old.original != nil && now.original != nil && (old.original.passage == now.passage || old.passage == now.original.passage)
		}},
		// So did copies within copies, where other statements then count, and none of the code is touched.
		pass[*located]{func(l *located) string { return l.Rule.ID }, func(old, now *located) bool {
			return old.copyStandsIn(today) && now.copyStandsIn(then)
		}},
		// Its line was edited, and it is still there.
		pass[*located]{inMethod, func(old, now *located) bool {
			return old.onHeader && now.onHeader || similar(old.line, now.line) || similar(old.passage, now.passage)
		}},
		pass[*located]{func(l *located) string { return join(l.Rule.ID, l.file.Name) }, renamedInPlace},
	)
	for _, l := range unlessHidden(gone, after) {
		if (l.Norm != nil || l.Rule == javadoc.Missing) && l.untouchedIn(today[l.file.Name]) {
			c.Dropped = append(c.Dropped, l.Finding)
		} else {
			c.Fixed = append(c.Fixed, l.Finding)
		}
	}
	for _, l := range unlessHidden(added, before) {
		c.New = append(c.New, l.Finding)
	}
}

// copyStandsIn reports whether the finding is a copy that the other version has too, with its original.
func (l *located) copyStandsIn(others map[string]*File) bool {
	return l.original != nil && l.untouchedIn(others[l.file.Name]) && l.original.untouchedIn(others[l.original.file.Name])
}

func byName(files []File) map[string]*File {
	named := make(map[string]*File, len(files))
	for i := range files {
		named[files[i].Name] = &files[i]
	}
	return named
}

// untouchedIn reports whether the finding's surroundings stand in a file, which can be nil, as often as they did.
func (l *located) untouchedIn(file *File) bool {
	code := l.surroundings()
	return file != nil && bytes.Count(file.Text().Bytes(), code) >= bytes.Count(l.file.Text().Bytes(), code)
}

// surroundings is all the text that a fix could change: the finding's place, the annotations above it, and a line on each side.
func (l *located) surroundings() []byte {
	text, above := l.file.Text(), l.Line-1
	for strings.HasPrefix(l.file.code(above), "@") {
		above--
	}
	below := min(max(l.Line, l.LastLine), text.Lines()-1)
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
	incomplete := map[string]map[string]bool{} // the lines of each Incomplete file
	for i := range others {
		if file := &others[i]; file.Incomplete {
			incomplete[file.Name] = map[string]bool{}
			for line := range file.Text().Lines() {
				incomplete[file.Name][file.code(line+1)] = true
			}
		}
	}
	return slices.DeleteFunc(findings, func(l *located) bool { return incomplete[l.file.Name][l.line] })
}

// Varied picks n findings, in their order. It takes one of each rule in turn, so that no rule crowds out the others.
func Varied(findings []profile.Finding, n int) (picked []profile.Finding) {
	rounds, order, seen := make([]int, len(findings)), make([]int, len(findings)), map[string]int{}
	for i, f := range findings {
		rounds[i], order[i] = seen[f.Rule.ID], i
		seen[f.Rule.ID]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return rounds[a] - rounds[b] })
	for _, i := range slices.Sorted(slices.Values(order[:min(n, len(order))])) {
		picked = append(picked, findings[i])
	}
	return picked
}

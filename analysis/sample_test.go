package analysis

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

var (
	draw     = flag.String("draw", "", "print a random sample: RULE, fix:RULE, hit:indentation, or near:commented-code|indentation|duplication")
	drawFrom = flag.String("from", "students", "students, or a folder of the JDK's sources")
	drawSize = flag.Int("n", 50, "the size of the sample")
	drawSeed = flag.Uint64("seed", 1, "the seed of the sample")
)

// subject is a measured file, with the others of its program.
type subject struct {
	*Result
	name    string
	tree    *syntax.Tree
	options FindingOptions
	program map[string]*subject
}

// specimen is one place, with enough code round it to judge it.
type specimen struct{ where, says, code string }

// TestDraw prints the samples behind docs/accuracy.md.
func TestDraw(t *testing.T) {
	if *draw == "" {
		t.Skip("it prints samples to read, when -draw asks for them")
	}
	collect := collectorOf(*draw)
	if collect == nil {
		t.Fatalf("there is no sample %q", *draw)
	}
	var all []specimen
	seen := map[string]bool{}
	for _, files := range programsToDrawFrom(t) {
		for _, s := range subjectsOf(t, files) {
			for _, one := range collect(s) {
				if !seen[one.code] { // resubmissions and starter code repeat a place
					seen[one.code], all = true, append(all, one)
				}
			}
		}
	}
	rand.New(rand.NewPCG(*drawSeed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for i, one := range all[:min(len(all), *drawSize)] {
		fmt.Printf("#%d %s %s\n%s", i+1, one.where, one.says, one.code)
	}
	fmt.Printf("%d of %d\n", min(len(all), *drawSize), len(all))
}

func collectorOf(name string) func(*subject) []specimen {
	for _, rule := range feature.Rules {
		if name == rule.ID || name == "fix:"+rule.ID {
			return func(s *subject) []specimen { return s.findings(rule, name != rule.ID) }
		}
	}
	return map[string]func(*subject) []specimen{
		"hit:indentation":     (*subject).wronglyIndented,
		"near:indentation":    (*subject).oddlyIndented,
		"near:commented-code": (*subject).codeLikeProse,
		"near:duplication":    (*subject).lookalikes,
	}[name]
}

// programsToDrawFrom groups the files within which copies are looked for.
func programsToDrawFrom(t *testing.T) (programs [][]sample) {
	if *drawFrom != "students" {
		return [][]sample{jdkSources(t, *drawFrom)}
	}
	corpus, _ := corpusPrograms(t)
	seen, byName := map[string]bool{}, map[string][]sample{}
	for _, s := range slices.Concat(corpus, dataSet(t, "classroom/submissions"), dataSet(t, "ir-plag")) {
		name := s.name
		if parts := strings.Split(name, "/"); parts[0] == "classroom" {
			name = path.Join(parts[:3]...)
		}
		if text := string(bytes.TrimSpace(s.text)); !seen[text] {
			seen[text], byName[name] = true, append(byName[name], s)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		programs = append(programs, byName[name])
	}
	return programs
}

func subjectsOf(t *testing.T, samples []sample) (subjects []*subject) {
	var files []ProjectFile
	program := map[string]*subject{}
	for _, file := range samples {
		r := Program(file.text)
		tree, err := syntax.Parse(r.Text)
		if err != nil {
			t.Fatal(file.name, err)
		}
		program[file.name] = &subject{Result: r, name: file.name, tree: tree, program: program}
		subjects, files = append(subjects, program[file.name]), append(files, ProjectFile{file.name, r.Summary})
	}
	project := NewProject(files)
	for _, s := range subjects {
		s.options = FindingOptions{Originals: project.Originals, Path: s.name}
	}
	return subjects
}

func (s *subject) specimen(line int, says, code string) specimen {
	return specimen{fmt.Sprintf("%s:%d", strings.TrimPrefix(s.name, "classroom/submissions/"), line+1), says, code}
}

var runsOfSpace = regexp.MustCompile(" +|\t+")

// excerpt shows lines with their indentation in figures (2t4 is two tabs and four spaces), and > before one.
func (s *subject) excerpt(first, last, marked int) string {
	var out strings.Builder
	for line := max(first, 0); line <= min(last, len(s.tree.Lines)-1); line++ {
		l := s.tree.Lines[line]
		if l.Blank() {
			continue
		}
		if line == marked {
			out.WriteString(">")
		}
		for _, run := range runsOfSpace.FindAll(s.tree.Indent(line), -1) {
			fmt.Fprint(&out, len(run), map[byte]string{'\t': "t"}[run[0]])
		}
		fmt.Fprintf(&out, "|%.140s\n", s.Text.Bytes()[l.Content:l.End])
	}
	return out.String()
}

// inItsBlock shows a line and its neighbours under the headers of the two blocks round it.
func (s *subject) inItsBlock(line int) string {
	code, first := s.excerpt(line-2, line+1, line), line-2
	n := s.tree.NodeFrom(int(s.tree.Lines[line].Content))
	for shown := 0; shown < 2 && n.Exists(); {
		if n = n.Parent(); n.In(syntax.Braced) {
			if shown++; n.Header().Line() < first {
				first = n.Header().Line()
				code = "^" + s.excerpt(first, first, -1) + code
			}
		}
	}
	return code
}

// construct shows the method or statement whose name or keyword is on a line.
func (s *subject) construct(line int) string {
	last := line
	for i := s.tree.IndexFrom(s.Text.LineStart(line)); i < s.tree.Len() && s.tree.Node(i).Line() == line; i++ {
		last = max(last, s.tree.Node(i).EndLine())
	}
	var code []string
	for ; line <= last; line++ {
		if l := s.tree.Lines[line]; l.Code {
			code = append(code, strings.Fields(string(syntax.Code(s.Text.Bytes()[l.Content:l.End])))...)
		}
	}
	return fmt.Sprintf("|%s\n", strings.Join(code, " "))
}

// change shows the lines that edits touch, before and after, with tabs as arrows.
func (s *subject) change(edits []source.Edit) string {
	if len(edits) == 0 {
		return "no fix\n"
	}
	start := s.Text.LineStart(max(s.Text.LineOf(edits[0].Start)-1, 0))
	rest := len(s.Text.Bytes()) - s.Text.LineStart(s.Text.LineOf(edits[len(edits)-1].End)+2)
	before, after := s.Text.Bytes(), source.Apply(s.Text.Bytes(), edits...)
	both := fmt.Sprintf("%s--- becomes\n%s", before[start:len(before)-rest], after[start:len(after)-rest])
	return strings.NewReplacer("\r", "", "\t", "→   ").Replace(both)
}

func (s *subject) findings(rule *feature.Rule, fixed bool) (found []specimen) {
	for _, f := range s.Findings(s.options) {
		if f.Rule != rule {
			continue
		}
		var code string
		line := s.Text.LineOf(f.Span.Start)
		switch {
		case fixed:
			code = s.change(s.Fix(f))
		case f.First != nil:
			original := s
			if f.First.Path != "" {
				original = s.program[f.First.Path]
			}
			code = original.construct(f.First.Line-1) + s.construct(line)
		case rule.ID == "indentation":
			code = s.inItsBlock(line)
		case rule.ID == "naming" || rule.ID == "operator-spacing":
			code = s.excerpt(line, line, line)
		default:
			code = s.excerpt(line-1, min(s.Text.LineOf(f.place.End)+1, line+12), line)
		}
		found = append(found, s.specimen(line, f.Message, code))
	}
	return found
}

func (s *subject) linesOf(id string) map[int]bool {
	lines := map[int]bool{}
	for _, place := range s.Places(feature.ByID(id)) {
		for line := s.Text.LineOf(place.Start); line <= s.Text.LineOf(place.End); line++ {
			lines[line] = true
		}
	}
	return lines
}

func (s *subject) indentationHabit() feature.Habit {
	return s.Habits[slices.IndexFunc(s.Habits, func(h feature.Habit) bool { return h.ID == "indentation" })]
}

// eachLineOpener visits the statements and members that open a line, and says which of them count as wrongly indented.
func (s *subject) eachLineOpener(visit func(n syntax.Node, wrong bool)) {
	right := s.linesOf("indentation")
	for i := 2; i < s.tree.Len(); i++ {
		n := s.tree.Node(i)
		if alone := n.Kind() == syntax.Block && n.Owner().Exists(); n.OpensLine() && (n.IsStatement() || n.In(syntax.Members) || alone) {
			visit(n, n.Owner().Exists() && n.Kind() != syntax.Labelled && !right[n.Line()])
		}
	}
}

func (s *subject) indentationSpecimen(line int) specimen {
	h := s.indentationHabit()
	return s.specimen(line, fmt.Sprintf("unit %s, %d of %d", h.Way, h.Count, h.Total), s.inItsBlock(line))
}

// wronglyIndented gives what the feature counts against a file, also where that draws no finding.
func (s *subject) wronglyIndented() (found []specimen) {
	s.eachLineOpener(func(n syntax.Node, wrong bool) {
		if wrong {
			found = append(found, s.indentationSpecimen(n.Line()))
		}
	})
	return found
}

// oddlyIndented gives the lines that pass, although they do not have one unit for each brace round them.
func (s *subject) oddlyIndented() (found []specimen) {
	unit := "\t"
	if way := s.indentationHabit().Way; way != "tab" {
		unit = strings.Repeat(" ", int(way[0]-'0'))
	}
	s.eachLineOpener(func(n syntax.Node, wrong bool) {
		expected := ""
		for outer := n.Parent(); outer.Exists(); outer = outer.Parent() {
			if outer.In(syntax.Braced) {
				expected += unit
			}
		}
		if !wrong && n.Owner().Exists() && string(s.tree.Indent(n.Line())) != expected {
			found = append(found, s.indentationSpecimen(n.Line()))
		}
	})
	return found
}

var signOfCode = regexp.MustCompile(`[;{}=]|\w\(`)

// codeLikeProse gives the lines of prose, Javadoc apart, that have a sign of code.
func (s *subject) codeLikeProse() (found []specimen) {
	for _, place := range s.Places(feature.ByID("comment-lines")) {
		comments := s.tree.CommentsIn(source.Span{End: place.Start + 1})
		javadoc := bytes.HasPrefix(s.Text.Slice(comments[len(comments)-1].Span), []byte("/**"))
		if line := s.Text.LineOf(place.Start); !javadoc && signOfCode.Match(s.Text.Slice(place)) {
			found = append(found, s.specimen(line, "", s.excerpt(line-1, line+1, line)))
		}
	}
	return found
}

// lookalikes gives what is no copy, and yet has the same kinds of statement in the same order as something earlier in its file.
func (s *subject) lookalikes() (found []specimen) {
	copied, earlier, done := s.linesOf("duplication"), map[string]int{}, 0
	for i := 2; i < s.tree.Len(); i++ {
		n := s.tree.Node(i)
		if !n.In(syntax.Compound.Union(syntax.Functions)) || n.IsElseIf() {
			continue
		}
		var kinds []byte
		branches := false
		for j := i; j < n.After(); j++ {
			if part := s.tree.Node(j); part.IsStatement() {
				kinds, branches = append(kinds, byte(part.Kind())), branches || part.In(syntax.Branching.With(syntax.Switch))
			}
		}
		line := n.Line()
		if n.In(syntax.Functions) {
			line = n.Child(syntax.Name).Line()
		}
		key := fmt.Sprint(n.Kind(), string(kinds))
		if first, known := earlier[key]; !known {
			earlier[key] = line
		} else if len(kinds) >= 5 && branches && !copied[line] && i >= done {
			found, done = append(found, s.specimen(line, "", s.construct(first)+s.construct(line))), n.After()
		}
	}
	return found
}

package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// subject is a measured file, with the others of its program.
type subject struct {
	*analysis.Result
	name    string
	tree    *syntax.Tree
	options analysis.FindingOptions
	program map[string]*subject
}

// specimen is one place, with enough code round it to judge it.
type specimen struct{ where, says, code string }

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

package terminal

import (
	"slices"

	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// Class is the text of analyze --class: a row for each submission.
func (t Formatter) Class(path string, submissions []class.Submission) string {
	s := &screen{Formatter: t}
	counted := slices.DeleteFunc(slices.Clone(submissions), func(one class.Submission) bool { return one.LeftOut != "" })
	size := render.Separator + render.Plural(len(counted), "submission")
	if left := len(submissions) - len(counted); left > 0 {
		size += render.Separator + render.Number(left) + " left out"
	}
	s.line(s.strong(pathName(path)), s.faint(size))
	const title, widest = "Submission", 28
	names := layout.Width(title)
	for _, one := range submissions {
		names = max(names, min(layout.Width(render.Printable(one.Name)), widest))
	}
	s.heading(title, layout.Padding(title, names+2), " files   lines findings  most often")
	var rules []string
	for _, one := range submissions {
		name := render.Printable(one.Name)
		if layout.Width(name) > names {
			s.line("  ", name)
			name = ""
		}
		lead := "  " + layout.Pad(name, names)
		if one.LeftOut != "" {
			s.note(lead+" ", "left out: "+one.LeftOut)
			continue
		}
		own, commonest := ruleIDs(one.Files...), ""
		if rules = append(rules, own...); own != nil {
			most := countNames(own)[0]
			commonest = most.name + " " + render.Number(most.times)
		}
		s.line(lead, layout.PadLeft(render.Number(one.Project.Files()), 6), layout.PadLeft(render.Number(one.Project.CodeLines), 8),
			layout.PadLeft(render.Number(len(own)), 9), "  ", s.faint(commonest))
	}
	if rules != nil {
		s.heading("Findings", ", in all")
		s.counts(countNames(rules))
	}
	s.line()
	s.note("  ", "--format csv gives every feature of each submission.")
	return s.String()
}

package markdown

import (
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

const hardMethodsShown = 5

func (m *document) readability(p *profile.Profile) {
	r := render.NewReadability(p, hardMethodsShown)
	if r == nil {
		return
	}
	var items []string
	for _, method := range r.Hard {
		var reasons []string
		for _, reason := range method.Reasons {
			reasons = append(reasons, "\n  - "+link(reason.Place)+" "+reason.Name)
		}
		items = append(items, link(method.Place)+" "+code(method.Name)+" is "+method.Rank+strings.Join(reasons, ""))
	}
	if r.Unlisted > 0 {
		items = append(items, "and "+render.Number(r.Unlisted)+" more")
	}
	m.add(section("Readability"), escape(r.Summary))
	m.list("", items)
	m.add(strings.Join(append(r.Advice(), r.Skill), " "))
}

// MethodHover is the hover on a method's name.
func MethodHover(p profile.Profiler, method profile.RatedMethod) string {
	return aboutMethod(p, method, render.Place.String)
}

// MethodDetail is the detail behind a method's lens: its hover, with links.
func MethodDetail(p profile.Profiler, method profile.RatedMethod) string {
	return aboutMethod(p, method, link)
}

func aboutMethod(p profile.Profiler, method profile.RatedMethod, lead func(render.Place) string) string {
	var text document
	items := escapeAll(render.MethodSentences(p, method.Declaration))
	if method.CopyOf != "" {
		items = append(items, "It has the same shape as "+code(method.CopyOf+"()")+".")
	}
	if rank, reasons := render.MethodReadability(method); rank != "" {
		item := escape(rank)
		for _, reason := range reasons {
			item += "\n  - " + lead(reason.Place) + ": " + reason.Text
		}
		items = append([]string{item}, items...)
	}
	text.list(bold("Style of")+" "+code(method.Name+"()"), items)
	text.add(escape(render.Cohort(p.Cohort)))
	return text.String()
}

package render

import (
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// markdown gathers blocks. Hovers use only paragraphs, lists and code blocks: Neovim and Helix show tables as pipes.
type markdown struct{ blocks []string }

func (m *markdown) add(blocks ...string) { m.blocks = append(m.blocks, blocks...) }

// list adds items under a heading, or nothing where there are none.
func (m *markdown) list(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	if heading != "" {
		m.add(heading)
	}
	m.add("- " + strings.Join(items, "\n- "))
}

func (m *markdown) String() string { return strings.Join(m.blocks, "\n\n") }

func bold(text string) string    { return "**" + text + "**" }
func section(text string) string { return "## " + text }

// ProfileHover is the hover on a type's name, and a status bar's tooltip. moved, which can be nil, is the
// change since the file was opened.
func ProfileHover(p *profile.Profile, moved *profile.Comparison) string {
	if p.Skipped != nil {
		return escape(Skipped(p.Skipped)) + "."
	}
	var m markdown
	m.add(bold("Style profile") + separator + Size(p))
	m.list("", Lead(p))
	if p.NoTraits {
		m.list(bold("Habits"), Habits(p))
	}
	m.list(bold("Since you opened this file"), changeItems(moved, 3))
	m.traits(p, bold, 2)
	m.footing(p)
	return m.String()
}

// ProfileMarkdown is the whole profile of a file or a project, under the user's name for it.
func ProfileMarkdown(name string, p *profile.Profile, moved *profile.Comparison) string {
	var m markdown
	m.add("# " + Code(name))
	if p.Skipped != nil {
		m.add(ProfileHover(p, nil))
		return m.String()
	}
	m.add(Size(p))
	m.list("", Lead(p))
	m.traits(p, section, 4)
	m.footing(p)
	m.list(section("Since you opened this file"), changeItems(moved, len(feature.All)))
	m.list(section("Habits"), Habits(p))
	for _, group := range groups() {
		var readings []string
		for _, f := range group.features {
			if r := p.Reading(f); r.Value.Known && (p.Project != nil || !f.ProjectOnly) {
				readings = append(readings, bold(Capital(f.Title))+": "+Against(r))
			}
		}
		m.list(section(group.name), readings)
	}
	return m.String()
}

func (m *markdown) traits(p *profile.Profile, heading func(string) string, top int) {
	if p.Traits == nil {
		if !p.NoTraits {
			m.add(NoEstimate(p) + ".")
		}
		return
	}
	axis := newTraitAxis(p.Traits, 12)
	rows := []string{pad("", 29) + axis.heading() + "  score"}
	var movers []string
	for _, t := range model.Traits {
		e := p.Traits[t]
		rows = append(rows, pad(TraitName(t), 18)+padLeft(Points(e.Score-e.Average), 5)+" "+pad(Margin(e), 5)+axis.bar(e)+padLeft(fixed(e.Score, 1), 7))
		var labels []string
		for _, c := range e.Top(top) {
			label := Label(p, c)
			if c.NGram {
				label = Code(label)
			}
			labels = append(labels, label+" "+FinePoints(c.Points))
		}
		if labels != nil {
			movers = append(movers, TraitTitle(t)+": "+strings.Join(labels, separator))
		}
	}
	m.add(heading("Traits, in points from the cohort's average"), codeBlock("text", strings.Join(rows, "\n")), Ranges(p))
	m.list(heading("What moves the model, in points"), movers)
}

func (m *markdown) footing(p *profile.Profile) {
	if p.Traits != nil {
		m.add(Skill(p) + " " + escape(Cohort(p.Model)) + " " + Purpose)
	} else if p.EnoughCode() {
		m.add(escape(Cohort(p.Model)))
	}
}

func changeItems(c *profile.Comparison, most int) (items []string) {
	changes := Moved(c)
	for _, change := range changes[:min(most, len(changes))] {
		items = append(items, change.After.Feature.Title+" "+Change(change))
	}
	if len(changes) > most {
		items = append(items, "and "+strconv.Itoa(len(changes)-most)+" more")
	}
	return items
}

// MethodHover is the hover on a method's name, and the detail behind its lens.
func MethodHover(m *model.Model, method analysis.Declaration) string {
	var text markdown
	items := methodSentences(m, method)
	if method.CopyOf != "" {
		items = append(items, "It has the same shape as "+Code(method.CopyOf+"()")+".")
	}
	text.list(bold("Style of")+" "+Code(method.Name+"()"), items)
	text.add(escape(Cohort(m)))
	return text.String()
}

// FeatureHover is the hover on a place that a feature counted. moved can be nil.
func FeatureHover(p *profile.Profile, f *feature.Feature, moved *profile.Comparison) string {
	var m markdown
	m.add(bold(Capital(f.Title)), f.About)
	r := p.Reading(f)
	items := []string{"In this file: " + Against(r) + "."}
	if r.Cohort != nil {
		items = append(items, "The middle half of the cohort: "+Typical(f, r.Cohort)+".")
	}
	for _, change := range Moved(moved) {
		if change.After.Feature == f {
			items = append(items, "Since you opened this file: "+Change(change)+".")
		}
	}
	if effects := Effects(p.Points(f)); effects != "" {
		items = append(items, "Moves the model, in points: "+effects+".")
	} else if p.Traits != nil {
		items = append(items, "It does not move the model here.")
	}
	m.list("", items)
	return m.String()
}

// PreviewMarkdown is what a restyle would do to the features and the traits. It leaves out the diff.
func PreviewMarkdown(preview *profile.Preview) string {
	var m markdown
	m.add("# " + Restyled(preview.Styles))
	if !preview.Changed() {
		m.add(Unchanged)
		return m.String()
	}
	m.list(section("Style"), changeItems(preview.Comparison, len(feature.All)))
	var traits []string
	for _, change := range preview.Traits {
		traits = append(traits, TraitTitle(change.Trait)+" "+TraitChange(change))
	}
	m.list(section("Traits, in points from the cohort's average"), traits)
	if !preview.After.NoTraits {
		m.add(escape(ChangeInRange(preview.Comparison)))
	}
	if preview.Traits != nil {
		m.add(Skill(preview.After))
	}
	return m.String()
}

// LeftAloneMarkdown is LeftAlone in Markdown.
func LeftAloneMarkdown(err error) string { return escape(LeftAlone(err)) }

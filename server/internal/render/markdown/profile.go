package markdown

import (
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// ProfileHover is the hover on a type's name, and a status bar's tooltip. moved is the change since the file
// was opened, and committed that since the last commit. Either can be nil.
func ProfileHover(p *profile.Profile, moved *profile.Comparison, committed *changes.Changes) string {
	if p.Skipped != nil {
		return escape(render.Skipped(p.Skipped)) + "."
	}
	var m document
	m.add(bold("Style profile") + render.Separator + render.Size(p))
	m.list("", escapeAll(append(render.Lead(p), render.ReadabilitySentence(p)...)))
	if !p.ShowsTraits() {
		m.list(bold("Habits"), render.Habits(p))
	}
	m.list(bold(sinceCommit), commitItems(committed, 1, render.Place.String))
	m.list(bold("Since you opened this file"), changeItems(moved, 3))
	m.traits(p, bold, 2)
	m.footer(p)
	return m.String()
}

// WithNotes puts notes above a hover.
func WithNotes(notes []render.Remark, hover string) string {
	var m document
	for _, note := range notes {
		if note.Place.Line > 0 {
			note.Text = note.Place.String() + ": " + note.Text
		}
		m.add(escape(note.Text))
	}
	m.add(hover)
	return m.String()
}

func remarks(all []render.Remark) (items []string) {
	for _, remark := range all[:min(len(all), render.MostFindings)] {
		item := escape(remark.Text)
		if remark.Place.Line > 0 {
			item = link(remark.Place) + " " + item
		}
		items = append(items, item)
	}
	if more := len(all) - len(items); more > 0 {
		items = append(items, "and "+render.Number(more)+" more")
	}
	return items
}

// Profile is the whole profile of a file or a project.
func Profile(live render.Live) string {
	var m document
	p, moved := live.Profile, live.Moved
	m.add("# " + code(live.Title))
	m.list("", remarks(live.Notes))
	if p.Skipped != nil {
		m.add(ProfileHover(p, nil, nil))
		return m.String()
	}
	m.add(render.Size(p))
	m.steps(live.Advice)
	m.list(section("What stands out"), escapeAll(render.Lead(p)))
	m.list(section(sinceCommit), commitItems(live.SinceCommit, 5, link))
	m.history(live.History)
	m.list(section(render.Plural(len(live.Findings), "finding")), remarks(live.Findings))
	m.readability(p)
	m.traits(p, section, 4)
	m.footer(p)
	m.list(section("Since you opened this file"), changeItems(moved, len(style.Features)))
	m.list(section("Habits"), render.Habits(p))
	for _, topic := range render.Topics() {
		var readings []string
		for _, f := range topic.Features {
			if r := p.Reading(f); r.Value.Known && !f.Secondary && (p.Project != nil || !f.ProjectOnly) {
				readings = append(readings, bold(render.Capital(f.Title))+": "+escape(render.Against(r)))
			}
		}
		m.list(section(topic.Name), readings)
	}
	return m.String()
}

func (m *document) traits(p *profile.Profile, heading func(string) string, top int) {
	if p.Traits == nil {
		if p.ShowsTraits() {
			m.add(render.NoEstimate(p) + ".")
		}
		return
	}
	axis := layout.NewTraitAxis(p.Traits, 12)
	rows := []string{layout.Pad("", 29) + axis.Heading() + "  score"}
	var movers []string
	for _, e := range p.Traits {
		rows = append(rows, layout.Pad(render.TraitName(e.Target), 18)+layout.PadLeft(render.Points(e.Score-e.Average), 5)+" "+layout.Pad(render.Margin(e), 5)+axis.Bar(e)+layout.PadLeft(render.Fixed(e.Score, 1), 7))
		var labels []string
		for _, c := range e.Top(top) {
			label := render.Label(p, c)
			if c.NGram {
				label = code(label)
			}
			labels = append(labels, label+" "+render.FinePoints(c.Points))
		}
		if labels != nil {
			movers = append(movers, render.TraitTitle(e.Target)+": "+strings.Join(labels, render.Separator))
		}
	}
	m.add(heading("Traits, in points from the cohort's average"), codeBlock("text", strings.Join(rows, "\n")), render.Ranges(p))
	m.list(heading("What moves the model, in points"), movers)
}

func (m *document) footer(p *profile.Profile) {
	if p.Traits != nil {
		m.add(render.Skill(p) + " " + escape(render.Cohort(p.Cohort)) + " " + render.Purpose)
	} else if p.EnoughCode() {
		m.add(escape(render.Cohort(p.Cohort)))
	}
}

func changeItems(c *profile.Comparison, most int) (items []string) {
	if change, moved := render.ReadabilityChange(c); moved {
		items = append(items, escape(change))
	}
	moved := render.Moved(c)
	for _, change := range moved[:min(most, len(moved))] {
		items = append(items, change.After.Feature.Title+" "+render.Change(change))
	}
	if len(moved) > most {
		items = append(items, "and "+strconv.Itoa(len(moved)-most)+" more")
	}
	return items
}

// FeatureHover is the hover on a place that a feature counted. moved can be nil.
func FeatureHover(p *profile.Profile, f *measure.Feature, moved *profile.Comparison) string {
	var m document
	m.add(bold(render.Capital(f.Title)), f.About)
	r := p.Reading(f)
	items := []string{"In this file: " + escape(render.Against(r)) + "."}
	if r.Cohort != nil {
		items = append(items, "The middle half of the cohort: "+render.Typical(f, r.Cohort)+".")
	}
	for _, change := range render.Moved(moved) {
		if change.After.Feature == f {
			items = append(items, "Since you opened this file: "+render.Change(change)+".")
		}
	}
	if effects := render.Effects(p.Points(f)); effects != "" {
		items = append(items, "Moves the model, in points: "+effects+".")
	} else if p.Traits != nil {
		items = append(items, "It does not move the model here.")
	}
	m.list("", items)
	return m.String()
}

// Preview is what a restyle would do to the features and the traits. It leaves out the diff.
func Preview(preview *profile.Preview) string {
	var m document
	m.add("# " + strings.Join(render.StyleTitles(preview.Styles), render.Separator))
	if !preview.Changed() {
		m.add(render.Unchanged)
		return m.String()
	}
	m.list(section("Style"), changeItems(preview.Comparison, len(style.Features)))
	if change, moved := render.ReadabilityChange(preview.Comparison); change != "" && !moved {
		m.add("It is " + escape(change) + ".")
	}
	var traits []string
	for _, change := range preview.Traits {
		traits = append(traits, render.TraitTitle(change.After.Target)+" "+render.TraitChange(change))
	}
	m.list(section("Traits, in points from the cohort's average"), traits)
	if preview.After.ShowsTraits() {
		m.add(escape(render.ChangeInRange(preview.Comparison)))
	}
	if preview.Traits != nil {
		m.add(render.Skill(preview.After))
	}
	return m.String()
}

// LeftAlone says why a restyle was refused.
func LeftAlone(err error) string { return escape(render.LeftAlone(err)) }

package render

import (
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

// Origin says where a feature comes from, and how ours differs.
func Origin(f *measure.Feature) string {
	source := string(f.Source) + "."
	if f.Source == measure.Ours {
		source = "Ours; it is in neither paper."
	} else if f.Label != "" {
		source = string(f.Source) + ", where it is " + f.Label + "."
	}
	return strings.TrimSpace(source + " " + f.Notes)
}

// RationaleHeadings gives those of its reason and of its two examples.
func RationaleHeadings(r *measure.Rationale) (verdict, before, after string) {
	if r.Matters {
		return "Why it matters", "Before", "After"
	}
	return "Why the figure does not matter", "One way", "Another way, with another figure"
}

// TypicalFile gives the middle half of the cohort's files. It is empty if none of them shows the feature.
func TypicalFile(c *cohort.Cohort, f *measure.Feature) string {
	files, likeSize := c.Peers(f.ID, 1, c.MedianFileLines)
	switch {
	case files == nil:
		return ""
	case likeSize:
		return "It grows with the amount of code, so it is ranked among code of like size. The middle half of the cohort's files of about " +
			Plural(c.MedianFileLines, "code line") + ": " + Typical(f, files) + "."
	}
	return "The middle half of the cohort's files: " + Typical(f, files) + "."
}

// NoSwing says why a feature has no effect to quote.
func NoSwing(m *model.Model, f *measure.Feature) string {
	if slices.Contains(m.Recipe.Style, f.ID) || slices.Contains(m.Recipe.Measures, f.ID) {
		return "This model gives it no fixed effect; analyze shows what it does in your code."
	}
	return "None: the model does not read this feature."
}

// Topic is the features that are listed under one heading.
type Topic struct {
	Name     string
	Features []*measure.Feature
}

// Topics groups all the features, in the catalogue's order.
func Topics() (all []Topic) {
	for _, f := range style.Features {
		if all == nil || all[len(all)-1].Name != f.Heading {
			all = append(all, Topic{Name: f.Heading})
		}
		last := &all[len(all)-1]
		last.Features = append(last.Features, f)
	}
	return all
}

package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Lens is a profile's line in the editor.
type Lens struct {
	Title   string // within LensWidth
	Tooltip string // what the title abbreviates; can be empty
}

// WithoutStarter says that starter code is left out: in the title, if there is room.
func (l Lens) WithoutStarter() Lens {
	return Lens{Shorten(l.Title+Separator+"starter code left out", LensWidth), strings.TrimSpace(l.Tooltip + " " + StarterLeftOut)}
}

// ProfileLens is the first lens of a file: its estimates and what moves them or, with traits switched off, its habits.
func ProfileLens(p *profile.Profile) Lens {
	if p.Traits == nil {
		return Lens{Title: Shorten(withoutEstimates(p), LensWidth)}
	}
	figures, margin, movers := initials(p), margins(p, " to "), moverLabels(p)
	title, brief := "Big Five "+figures+" ("+margin+")", figures+" "+margins(p, "–")
	if p.UnlikeCohort {
		return Lens{unlikeLens(title, brief, movers), estimatesTooltip(p)}
	}
	wordings := make([]string, 0, 11)
	for n := len(movers); n > 0; n-- { // one more feature is worth more than a few words
		named := "by " + strings.Join(movers[:n], ", ")
		wordings = append(wordings, title+Separator+"moved "+named, title+Separator+named, "Big Five "+brief+Separator+named)
	}
	if movers != nil {
		wordings = append(wordings, figures+" ("+margin+")"+Separator+"by "+movers[0])
	}
	return Lens{firstFit(LensWidth, append(wordings, title)...), estimatesTooltip(p)}
}

// unlikeLens makes room for the warning, and names the largest mover that still fits.
func unlikeLens(title, brief string, movers []string) string {
	var wordings []string
	for _, mover := range movers {
		wordings = append(wordings, brief+Separator+unlike+Separator+"by "+mover)
	}
	return firstFit(LensWidth, append(wordings, title+Separator+unlike, brief+Separator+unlike)...)
}

// ProfileHints is ProfileLens as inlay hints, each within HintWidth. The second is empty where nothing moves an estimate.
func ProfileHints(p *profile.Profile) (first, second string) {
	if p.Traits == nil {
		return Shorten(withoutEstimates(p), HintWidth), ""
	}
	// No estimate is shown without its range, so the headline is the last resort.
	first = firstFit(HintWidth, initials(p)+" "+margins(p, " to "), initials(p)+" "+Margin(slices.MaxFunc(p.Traits, byRange)), estimatesGist(p))
	if p.UnlikeCohort {
		return first, unlike
	}
	var wordings []string
	for movers := moverLabels(p); len(movers) > 0; movers = movers[:len(movers)-1] {
		wordings = append(wordings, "moved by "+strings.Join(movers, ", "), "by "+strings.Join(movers, ", "))
	}
	if wordings == nil {
		return first, ""
	}
	return first, firstFit(HintWidth, wordings...)
}

// ProjectLens is the lens of a project's profile.
func ProjectLens(p *profile.Profile) Lens {
	if p.Traits == nil {
		return Lens{Title: ProjectSummary(p, LensWidth)}
	}
	title := "Project, " + Plural(p.Files(), "file") + ": " + initials(p) + " (" + margins(p, " to ") + ")"
	if p.UnlikeCohort {
		title += Separator + unlike
	}
	return Lens{firstFit(LensWidth, title, ProjectSummary(p, LensWidth)), estimatesTooltip(p)}
}

// ProjectSummary is a project's profile without figures for its traits.
func ProjectSummary(p *profile.Profile, width int) string {
	if !p.ShowsTraits() {
		return Shorten("Project: "+styleLine(p), width)
	}
	return Shorten("Project, "+Plural(p.Files(), "file")+": "+Status(p), width)
}

// initials gives each estimate's distance from the average after its trait's letter: "O −0.3 C +0.1".
func initials(p *profile.Profile) string {
	parts := make([]string, len(p.Traits))
	for i, e := range p.Traits {
		letter, _ := utf8.DecodeRuneInString(e.Target)
		parts[i] = string(unicode.ToUpper(letter)) + " " + Points(e.Score-e.Average)
	}
	return strings.Join(parts, " ")
}

func byRange(a, b model.Estimate) int { return cmp.Compare(a.High-a.Low, b.High-b.Low) }

// margins spans the margins of a profile's estimates: "±9 to 15".
func margins(p *profile.Profile, to string) string {
	least, most := halfRange(slices.MinFunc(p.Traits, byRange)), halfRange(slices.MaxFunc(p.Traits, byRange))
	if least == most {
		return "±" + least
	}
	return "±" + least + to + most
}

func moverLabels(p *profile.Profile) (labels []string) {
	for _, mover := range p.Movers(3) {
		labels = append(labels, Label(p, mover.Contribution))
	}
	return labels
}

func estimatesTooltip(p *profile.Profile) string {
	return estimatesInFull(p) + ". Each is in points from the cohort's average. Click for the profile."
}

func estimatesInFull(p *profile.Profile) string {
	parts := append(make([]string, 0, 1+len(p.Traits)), estimatesGist(p))
	for _, e := range p.Traits {
		parts = append(parts, TraitTitle(e.Target)+" "+Difference(e))
	}
	return strings.Join(parts, Separator)
}

func withoutEstimates(p *profile.Profile) string {
	switch {
	case p.Skipped != nil:
		return Skipped(p.Skipped)
	case !p.ShowsTraits():
		return styleLine(p)
	}
	return "Not enough code yet" + Separator + strconv.Itoa(p.CodeLines) + " of " + strconv.Itoa(cohort.MinCodeLines) + " code lines"
}

func styleLine(p *profile.Profile) string {
	parts := []string{Size(p)}
	for _, r := range p.Headlines() {
		parts = append(parts, sideOf(r))
	}
	return strings.Join(parts, Separator)
}

// rare is the share of the cohort's methods that a method must pass for its lens to say so.
const rare = 0.9

// MethodLens gives a method's figures and what stands out. If it is hard to read, that comes first, with the reasons.
func MethodLens(p profile.Profiler, method analysis.Declaration) string {
	title := Plural(method.Lines, "line") + Separator + "nesting " + strconv.Itoa(method.Nesting) +
		Separator + "complexity " + strconv.Itoa(method.Complexity)
	lines, nesting, complexity := p.Method(method)
	most, note := rare, ""
	for i, r := range [...]profile.Reading{lines, nesting, complexity} {
		if !r.Ranked() {
			continue
		}
		if share, high := r.Beyond(); high && share > most {
			most, note = share, Separator+[...]string{"longer", "deeper", "more complex"}[i]+" than "+portion(share)+amongInLens(r)
		}
	}
	copied := ""
	if method.CopyOf != "" {
		copied = Separator + Shorten("same shape as "+Printable(method.CopyOf)+"()", LensWidth/2)
	}
	if rated := p.Rate(method, 1); rated.Hard() {
		return Shorten(hardLens(rated, LensWidth-utf8.RuneCountInString(copied))+copied+Separator+title, LensWidth)
	}
	return Shorten(title+copied+note, LensWidth)
}

// NamedLens is a method's lens for a line other than its own.
func NamedLens(name, title string) string {
	return Shorten(Shorten(Printable(name), LensWidth/3)+"(): "+title, LensWidth)
}

package render

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/traitlens/traitlens/server/internal/profile/history"
)

// quality is how one of history's qualities is worded.
type quality struct {
	title, subject string // of its chart, and of a sentence
	better, worse  string
	figure         func(float64) string
	unit           string
}

func wordsFor(h *history.History, q *history.Quality) quality {
	switch q {
	case history.Readability:
		if r := h.Latest.Readability(); r != nil && r.Ranked() {
			rank := func(percentile float64) string { return Fixed(percentile, 0) }
			return quality{"Readability, percentile", "Readability", "rose", "fell", rank, " as a percentile of the cohort"}
		}
		return quality{"Readability", "Readability", "rose", "fell", func(score float64) string { return Fixed(score, 2) }, ""}
	case history.FindingRate:
		return quality{"Findings per 100 lines", "Findings", "fell", "rose", func(rate float64) string { return Short(rate, 1) }, " per 100 lines"}
	case history.Duplication:
		return quality{"Duplication", "Duplication", "fell", "rose", Percent, " of the code lines"}
	}
	return quality{"Documentation", "Documentation", "rose", "fell", Percent, " of the public types and methods"}
}

// HistorySpan says what a history covers: "24 commits · 2026-09-01 to 2026-10-12".
func HistorySpan(h *history.History) string {
	first, last := h.Points[0], h.Points[len(h.Points)-1]
	if first.Commit == nil {
		return Plural(len(h.Points), "point") + Separator + MomentName(first.Moment) + " to " + MomentName(last.Moment)
	}
	dates := first.Commit.Date.Format(time.DateOnly)
	if end := last.Commit.Date.Format(time.DateOnly); end != dates {
		dates += " to " + end
	}
	return Plural(len(h.Points), "commit") + Separator + dates
}

// HistoryLimits says what a history lacks.
func HistoryLimits(h *history.History) (sentences []string) {
	if h.Sampled() {
		sentences = append(sentences, fmt.Sprintf("Sampled: %s of the %s that change Java, evenly spaced, with the first and the last.",
			Number(len(h.Points)), Plural(h.Commits, "commit")))
	}
	if h.Shallow {
		sentences = append(sentences, "This is a shallow clone, so older commits are missing; git fetch --unshallow gets them.")
	}
	broken := 0
	for _, p := range h.Points {
		broken += min(p.Broken, 1)
	}
	if broken > 0 {
		sentences = append(sentences, fmt.Sprintf("At %s of the %s some code has syntax errors, and counts as far as it parses.",
			Number(broken), Plural(len(h.Points), "point")))
	}
	return sentences
}

// MomentName is a commit's id with its subject, or a path.
func MomentName(m history.Moment) string {
	if m.Commit == nil {
		return Printable(m.Path)
	}
	return CommitName(*m.Commit)
}

// CommitName is a commit's short id, and the start of its subject in quotes.
func CommitName(c history.Commit) string {
	const most = 50
	subject := []rune(Printable(strings.Join(strings.Fields(c.Subject), " ")))
	if len(subject) == 0 {
		return c.ShortID()
	} else if len(subject) > most {
		subject = append(subject[:most-1], '…')
	}
	return c.ShortID() + " “" + string(subject) + "”"
}

// during says when a step was taken. It names one commit only where no other can have done it.
func during(h *history.History, s history.Step) string {
	for i := range h.Points[1:] {
		if s.From == &h.Points[i] && s.To == &h.Points[i+1] && !h.Sampled() {
			return "in " + MomentName(s.To.Moment)
		}
	}
	if s.From.Commit == nil {
		return "between " + MomentName(s.From.Moment) + " and " + MomentName(s.To.Moment)
	}
	return "after " + s.From.Commit.ShortID() + " and up to " + MomentName(s.To.Moment)
}

// Story is a history in words.
type Story struct {
	Better, Worse, Habits []string
	// Rest says what stayed within noise and what the trends start from, or why there is nothing to tell.
	Rest string
}

// HistoryStory says what got better, what got worse, and when.
func HistoryStory(h *history.History) (story Story) {
	var steady []string
	judged := false
	for _, q := range history.Qualities {
		t, words := h.Trend(q), wordsFor(h, q)
		judged = judged || t.From != nil
		if t.Best != nil {
			story.Better = append(story.Better, moveSentences(h, t, words.better, *t.Best))
		}
		if t.Worst != nil {
			story.Worse = append(story.Worse, moveSentences(h, t, words.worse, *t.Worst))
		}
		if t.From != nil && t.Direction == 0 {
			steady = append(steady, strings.ToLower(words.subject))
		}
	}
	for _, c := range h.HabitChanges() {
		story.Habits = append(story.Habits, habitSentence(h, c))
	}
	switch {
	case len(h.Points) == 1:
		story.Rest = "There is only one point so far, so nothing has changed yet."
	case !judged:
		story.Rest = "There is too little code to speak of a trend."
	case steady != nil:
		story.Rest = "From the start to the end, any change in " + series(steady) + " is within noise."
	}
	story.Rest = strings.TrimSpace(story.Rest + " " + startSentence(h, story))
	return story
}

// startSentence speaks of the point that trends are judged from, where that is not simply the author's first.
func startSentence(h *history.History, story Story) string {
	start := h.Points[h.Start()]
	switch {
	case h.Start() > 0:
		why := "too little code"
		if h.Points[h.Start()-1].Broken > start.Broken {
			why = "a syntax error"
		}
		return fmt.Sprintf("Trends start at %s, as there was %s before.", MomentName(start.Moment), why)
	case story.Worse != nil && h.MayStartHandedOut():
		return fmt.Sprintf("The first commit already has %s. If they were handed out, this sets you against their author: "+
			"name a folder with them as starter in .traitlens.toml to leave them out.", Plural(start.CodeLines, "code line"))
	}
	return ""
}

// moveSentences tells of a trend with its largest step or, where the trend runs against the step, of the step alone.
func moveSentences(h *history.History, t history.Trend, verb string, step history.Step) string {
	words := wordsFor(h, t.Quality)
	trend := fmt.Sprintf("%s %s from %s to %s%s", words.subject, verb, words.figure(t.Of(*t.From)), words.figure(t.Of(*t.To)), words.unit)
	switch {
	case float64(t.Direction)*t.Gain(step) <= 0:
		return words.subject + " " + verb + " " + stepClause(h, t, step) + ", though not over the whole history."
	case step == t.Step:
		return trend + ", " + during(h, step) + findingCounts(t, step, " (", ")") + "."
	case t.Course == history.Uneven:
		return trend + ", with ups and downs. The largest step was " + stepClause(h, t, step) + "."
	case t.Course == history.Gradual:
		return trend + ", a little at a time. The largest step was " + stepClause(h, t, step) + "."
	}
	return trend + ", above all " + stepClause(h, t, step) + "."
}

func stepClause(h *history.History, t history.Trend, s history.Step) string {
	figure := wordsFor(h, t.Quality).figure
	return fmt.Sprintf("%s (%s → %s%s)", during(h, s), figure(t.Of(*s.From)), figure(t.Of(*s.To)), findingCounts(t, s, "; ", ""))
}

// findingCounts says whether the rate of findings moved with their number, or only with the amount of code.
func findingCounts(t history.Trend, s history.Step, before, after string) string {
	if t.Quality != history.FindingRate {
		return ""
	}
	if more := float64(s.To.AllFindings() - s.From.AllFindings()); more*t.Gain(s) >= 0 {
		return fmt.Sprintf("%sthe code went from %s to %s%s", before, Number(s.From.CodeLines), Plural(s.To.CodeLines, "line"), after)
	}
	rule := s.RuleThatMoved()
	if s.HabitEnded(rule) && t.Gain(s) > 0 {
		after = ", as there was no longer a habit to keep to" + after
	}
	return fmt.Sprintf("%s%s went from %s to %s%s", before, rule, Number(s.From.Findings[rule]), Plural(s.To.Findings[rule], "finding"), after)
}

func habitSentence(h *history.History, c history.HabitChange) string {
	text := "The code now " + c.Variant.Words
	if !c.Gained {
		text = "The code no longer steadily " + c.Variant.Words
	}
	from, to := c.Evidence(*c.From), c.Evidence(*c.To)
	return fmt.Sprintf("%s: %s of %s places, against %s of %s at first. The largest step was %s.", text,
		Number(to.Count), Number(to.Total), Number(from.Count), Number(from.Total), during(h, c.Largest))
}

// TraitDrift sets the estimates' wandering against their ranges. It is empty without estimates.
func TraitDrift(h *history.History) string {
	var text string
	widest := -1.0
	for trait := range h.Latest.Traits {
		d, e := h.Drift(trait), h.Latest.Traits[trait]
		if share := (d.Highest - d.Lowest) / (e.High - e.Low); share > widest && d.First < d.Last && !math.IsInf(share, 0) {
			widest = share
			text = fmt.Sprintf("%s wandered most: over %s points, which is %s of the width of its range (%s).",
				TraitName(e.Target), Fixed(d.Highest-d.Lowest, 1), Percent(share), Margin(e))
		}
	}
	if widest > 0 {
		return text + " It is the code that changed, and not a person."
	} else if widest == 0 {
		return "No estimate moved."
	}
	return ""
}

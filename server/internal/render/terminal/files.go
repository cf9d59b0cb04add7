package terminal

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

func (s *screen) broken(review *profile.Review) {
	files := slices.DeleteFunc(slices.Clone(review.Files), func(f profile.ReviewedFile) bool { return f.UnreadLine == 0 })
	if len(files) == 0 {
		return
	}
	where := fmt.Sprintf("line %d of %s", files[0].UnreadLine, pathName(files[0].Path))
	if len(files) > 1 {
		where += ", or part of " + render.Plural(len(files)-1, "other file")
	}
	s.paragraph("  ", "traitlens cannot read "+where+". The rest is measured.")
}

func (s *screen) files(review *profile.Review) {
	if review.Project.Files() < 2 {
		return
	}
	files := slices.DeleteFunc(slices.Clone(review.Files), func(f profile.ReviewedFile) bool { return f.Skipped != nil })
	const title, names = "Files", 42
	s.heading(title, layout.Padding(title, names+2), "  lines findings  most often")
	folder, shown := commonFolder(files), s.limit(filesShown, len(files))
	for _, file := range files[:shown] {
		name, commonest := pathName(strings.TrimPrefix(file.Path, folder)), ""
		if layout.Padding(name, names+1) == "" {
			s.line("  ", name)
			name = ""
		}
		if rules := countNames(ruleIDs(file)); rules != nil {
			commonest = rules[0].name
		}
		s.line("  ", layout.Pad(name, names), layout.PadLeft(render.Number(file.CodeLines), 7), layout.PadLeft(render.Number(len(file.Findings)), 9), "  ", s.faint(commonest))
	}
	s.more(len(files) - shown)
	var across []string
	for _, r := range review.Project.Readings() {
		if r.Feature.AcrossFiles && r.Value.Known {
			across = append(across, r.Feature.Title+": "+render.Evidence(r.Feature, r.Value))
		}
	}
	s.hang("  Across them: ", across, render.Separator, s.faint)
}

// commonFolder is the folder that files in path order share, with its last separator.
func commonFolder(files []profile.ReviewedFile) string {
	folder, _ := filepath.Split(files[0].Path)
	for !strings.HasPrefix(files[len(files)-1].Path, folder) {
		folder, _ = filepath.Split(folder[:len(folder)-1])
	}
	return folder
}

type count struct {
	name  string
	times int
}

// countNames lists the commonest first. It is quadratic in the number of distinct names, which are few.
func countNames(names []string) (counts []count) {
	for _, name := range names {
		i := slices.IndexFunc(counts, func(c count) bool { return c.name == name })
		if i < 0 {
			i, counts = len(counts), append(counts, count{name: name})
		}
		counts[i].times++
	}
	slices.SortStableFunc(counts, func(a, b count) int { return b.times - a.times })
	return counts
}

func (s *screen) counts(counts []count) {
	words := make([]string, len(counts))
	for i, c := range counts {
		words[i] = c.name + " " + render.Number(c.times)
	}
	s.hang("  ", words, render.Separator, s.strong)
}

func ruleIDs(files ...profile.ReviewedFile) (ids []string) {
	for _, file := range files {
		for _, finding := range file.Findings {
			ids = append(ids, finding.Rule.ID)
		}
	}
	return ids
}

func (s *screen) findings(review *profile.Review) {
	rules := ruleIDs(review.Files...)
	total := len(rules)
	if total == 0 {
		s.heading("Findings")
		s.line("  None.")
		return
	}
	s.heading("Findings")
	shown := s.limit(findingsShown, total)
	if len(review.Files) > 1 || shown < total {
		s.counts(countNames(rules))
	}
	left := shown
	for _, file := range review.Files {
		for _, finding := range file.Findings[:min(left, len(file.Findings))] {
			s.finding(finding)
			left--
		}
	}
	s.more(total - shown)
}

// findingPlace opens with path:line:column, which terminals and editors can jump to.
func (s *screen) findingPlace(f profile.Finding) {
	s.line("  ", s.accent(fmt.Sprintf("%s:%d:%d", render.Printable(f.Path), f.Line, f.Column)), " ", s.faint(f.Rule.ID))
}

func (s *screen) finding(f profile.Finding) {
	s.findingPlace(f)
	s.paragraph("    ", render.Printable(f.Message))
	if f.First != nil && f.First.Path != "" {
		s.line("    ", s.faint(fmt.Sprintf("first at %s:%d", render.Printable(f.First.Path), f.First.Line)))
	}
}

func (s *screen) skipped(review *profile.Review) {
	files := slices.DeleteFunc(slices.Clone(review.Files), func(f profile.ReviewedFile) bool { return f.Skipped == nil })
	if len(files) == 0 {
		return
	}
	reasons := make([]string, len(files))
	for i, file := range files {
		reasons[i] = string(file.Skipped.Kind)
	}
	counts := countNames(reasons)
	rank := func(f profile.ReviewedFile) int {
		return slices.IndexFunc(counts, func(c count) bool { return c.name == string(f.Skipped.Kind) })
	}
	// The rarest reasons come first: they are the ones that the user does not expect.
	slices.SortStableFunc(files, func(a, b profile.ReviewedFile) int { return rank(b) - rank(a) })
	s.heading("Skipped")
	s.counts(counts)
	shown := s.limit(filesShown/2, len(files))
	for _, file := range files[:shown] {
		words := append([]string{pathName(file.Path) + ":"}, strings.Fields(render.Printable(file.Skipped.Error()))...)
		s.hang("  ", words, " ", s.faint)
	}
	s.more(len(files) - shown)
}

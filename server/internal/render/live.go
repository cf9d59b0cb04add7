package render

import (
	"strconv"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/profile/history"
)

// Scope says what an editor's profile is of, and whether it offers the switch between a file and its project.
type Scope int

// A lone file has no switch.
const (
	LoneFile Scope = iota
	FileOfProject
	WholeProject
)

// Live is the profile that an editor shows, in its panel or in a window.
type Live struct {
	Title       string // the name of the file or the project
	Profile     *profile.Profile
	Moved       *profile.Comparison // since the file was opened; can be nil
	SinceCommit *changes.Changes    // of a file; can be nil
	History     *history.History    // of a project; can be nil
	Scope       Scope
	// ID tells apart files of one name, and Revision the texts of one file.
	ID       string
	Revision int64

	Advice   *profile.Advice      // can be nil
	Notes    []Remark             // on what the figures leave out, and on mistakes in the settings
	Findings []Remark             // nil where they are not looked for
	Method   *profile.RatedMethod // the one that was asked for, or nil

	Files []profile.Measured // those behind the profile, as far as they are at hand
	// Open is the file in which a chosen feature is marked, and OpenName its name. Its Result can be nil.
	Open     profile.Measured
	OpenName string
}

// Remark is a sentence, with the place that it is about unless Place.Line is 0.
type Remark struct {
	Text  string
	Place Place
}

// FindingsOf lists the findings of a project's files. It is never nil.
func FindingsOf(files []profile.ReviewedFile) []Remark {
	remarks := []Remark{}
	for _, file := range files {
		for _, finding := range file.Findings {
			remarks = append(remarks, Remark{Printable(finding.Message), Place{Path: file.Path, Line: finding.Line}})
		}
	}
	return remarks
}

// MostFindings is how many a profile lists. The editor's own list has the rest.
const MostFindings = 100

// NoFindings stands in for an empty list.
const NoFindings = "No findings: the code keeps to its habits."

// StarterLeftOut is the note on a profile that was measured with starter code.
const StarterLeftOut = "Starter code is left out: these figures are of what was added or changed."

// Unread is the note on the first line that could not be parsed.
const Unread = "This line cannot be read, so the figures for its code may lag."

// NoProject is the note on a file's profile that stands in for its project's.
const NoProject = "There is no project to show: that takes two measured files in an open folder, once it has been read."

// NotOnDisk is the note on an open file that was moved or deleted.
const NotOnDisk = "This file was moved or deleted, so it counts toward no project."

// Mistake words one in a settings file. The key can be empty.
func Mistake(key, problem string) string {
	if key == "" {
		return Printable(Capital(problem)) + "."
	}
	return Printable(strconv.Quote(key) + ": " + problem + ".")
}

// MistakeLens points at a mistake in a settings file, which is seldom in view.
func MistakeLens(place Place, key, problem string) Lens {
	where, what := "Mistake in "+place.String(), Mistake(key, problem)
	return Lens{firstFit(LensWidth, where+": "+what, where+Separator+"the profile says what it is"), what + " The other settings hold."}
}

// Marked says what choosing a feature marks in the open file, or why it marks nothing.
func (live Live) Marked(f *measure.Feature) string {
	opening, name := Capital(f.Title)+": ", Printable(live.OpenName)
	switch places := len(live.Open.PlacesIn(nil, f, live.Profile.Project, live.Open.Path)); {
	case places > 0:
		return opening + Plural(places, "place") + " marked in " + name + "."
	case live.Open.Skipped != nil:
		return opening + "nothing to mark, as " + name + " is not measured."
	}
	return opening + "nothing to mark, as it counts no code in " + name + "."
}

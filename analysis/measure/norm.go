package measure

import (
	"fmt"
	"slices"
)

// Whose says where the habit comes from that a place is held to.
type Whose string

// The first of these that has a habit wins.
const (
	OfCourse  Whose = "course"
	OfFile    Whose = "file"
	OfProject Whose = "project"
	OfStarter Whose = "starter"
)

// Norm is the variant that a place is held to. A course's has no evidence.
type Norm struct {
	Majority
	Whose Whose
}

// Style is the variants that a course asks for, at most one of each habit.
type Style []*Restyle

// Variant gives the name of the one that is asked for, or "".
func (s Style) Variant(habit string) string {
	if asked := find(s, func(r *Restyle) bool { return r.Habit == habit }); asked != nil {
		return asked.Variant
	}
	return ""
}

// With adds a variant, unless the style asks for another of its habit.
func (s Style) With(r *Restyle) (Style, error) {
	switch other := s.Variant(r.Habit); other {
	case "":
		return append(s, r), nil
	case r.Variant:
		return s, nil
	default:
		return nil, fmt.Errorf("%s cannot be both %s and %s", r.Habit, other, r.Variant)
	}
}

func (s Style) norm(h *Habit) (Norm, bool) {
	name := s.Variant(h.ID)
	i := slices.IndexFunc(h.Variants, func(v Variant) bool { return v.Name == name })
	return Norm{Majority{Habit: h, Index: i}, OfCourse}, i >= 0
}

// Surroundings is what lies round a file. The zero value is nothing.
type Surroundings struct {
	Path    string   // the file's, in the project
	Project *Project // nil for a file by itself
	Starter *Project // the code that was handed out, or nil
	Style   Style
	// Followed is set where the file has moved here from the project's earlier version, so that only what Changed is new.
	Followed bool

	number int // where Path was last found among the project's files
}

// Listed gives the number of the project's files that come before the path, and the one at it, or nil.
func (s *Surroundings) Listed() (number int, file *Digest) {
	if s.Project == nil {
		return 0, nil
	}
	if files := s.Project.Files; s.number >= len(files) || files[s.number].Path != s.Path {
		var listed bool
		if s.number, listed = s.Project.Find(s.Path); !listed {
			return s.number, nil
		}
	}
	return s.number, s.Project.Files[s.number].Digest
}

// Norm gives the habit that holds for a mark's value where the file has none: that of the project's
// other files, or else the starter code's.
func (s *Surroundings) Norm(h *Habit, value int64) (Norm, bool) {
	if s.Project != nil {
		voters := s.Project.sums.voters[h.index]
		others := Votes{For: append(make([]Evidence, 0, 8), voters.For...)}
		if _, own := s.Listed(); own != nil && own.Votes(h).showAVariant() {
			others.add(own.Votes(h), -1)
		}
		if norm, ok := h.normIn(h.elect(others), value, OfProject); ok {
			return norm, true
		}
	}
	if s.Starter == nil {
		return Norm{}, false
	}
	return h.normIn(s.Starter.Votes(h), value, OfStarter)
}

// ownNorm gives the habit that holds for a mark's value whatever the other files are like.
func (h *Habit) ownNorm(f *File, style Style, value int64) (Norm, bool) {
	if norm, ok := style.norm(h); ok {
		return norm, true
	}
	return h.normIn(f.Votes(h), value, OfFile)
}

// normIn gives the majority if it is steady, and no variant with the same evidence judges the value otherwise.
// Code without a statement's brace, say, fits two variants of brace placement.
func (h *Habit) normIn(v Votes, value int64, whose Whose) (Norm, bool) {
	norm := Norm{Majority{h, v.Majority, v.For[v.Majority]}, whose}
	for rival, evidence := range v.For {
		if evidence == norm.Evidence && h.has(value, rival) != h.has(value, norm.Index) {
			return norm, false
		}
	}
	return norm, norm.Steady()
}

// Allows reports whether a place with a mark's value draws no finding.
func (n Norm) Allows(value int64) bool {
	return n.Habit.has(value, n.Index) || n.Variant().Optional && n.Whose != OfCourse
}

// CourseStyle starts the sentence that cites it.
const CourseStyle = "The course's style, in .traitlens.toml, "

// Citation says whose habit it is, with the evidence.
func (n Norm) Citation() string {
	places, have := n.Habit.PlacesAre, n.Variant().Have
	switch n.Whose {
	case OfCourse:
		return CourseStyle + n.Variant().Words + "."
	case OfProject:
		return fmt.Sprintf("Elsewhere in your project, %d of %d %s %s.", n.Count, n.Total, places, have)
	case OfStarter:
		return fmt.Sprintf("In the starter code, %d of %d %s %s.", n.Count, n.Total, places, have)
	default:
		return fmt.Sprintf("%d of your %d %s in this file %s.", n.Count, n.Total, places, have)
	}
}

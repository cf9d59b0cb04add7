// Package changes tells which findings were fixed or are new between two versions of some code, and which methods
// became easier or harder to read.
package changes

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// File is one version of a file.
type File struct {
	Path     string // as it is shown, and as a copy's finding names it
	Name     string // with slashes; the same in both versions unless the file was renamed
	Findings []profile.Finding
	Methods  []profile.RatedMethod // in text order
	// Incomplete is set where a syntax error or a limit can hide findings.
	Incomplete bool
	// Text is called only if it is needed, and can be called often.
	Text func() *source.Text
}

// Changes is what matters most in a comparison.
type Changes struct {
	// Fixed findings stand at their old places, and New ones at today's.
	Fixed, New []profile.Finding
	// Dropped findings were not fixed: their code is as it was, and the habit that they cited is gone.
	Dropped []profile.Finding
	Kept    int // findings in both versions, wherever they moved to
	// The largest change comes first.
	Easier, Harder []Method
}

// Method is one method before and after.
type Method struct{ Before, After profile.RatedMethod }

// Gain is how much easier it became to read, in points of its score.
func (m Method) Gain() float64 { return m.After.Readability.Score - m.Before.Readability.Score }

// Cause gives the input that moved the score furthest in the direction of its change.
func (m Method) Cause() (cause profile.Contribution) {
	_, before := m.Before.Contributions()
	_, after := m.After.Contributions()
	most := 0.0
	for i := range after {
		if moved := (after[i].Points - before[i].Points) * m.Gain(); moved > most {
			cause, most = after[i], moved
		}
	}
	return cause
}

// leastGain is the smallest change in a method's score that is worth reporting.
const leastGain = 0.08

// Between compares two versions. Each comes in path order.
func Between(before, after []File) *Changes {
	before = followRenames(before, after)
	c := &Changes{}
	c.pairFindings(before, after)
	pair(methodsOf(before), methodsOf(after), func(old, now *method) {
		change := Method{old.RatedMethod, now.RatedMethod}
		if old.file.Incomplete || now.file.Incomplete || math.Abs(change.Gain()) < leastGain {
			return
		} else if change.Gain() > 0 {
			c.Easier = append(c.Easier, change)
		} else {
			c.Harder = append(c.Harder, change)
		}
	}, exactly(func(m *method) string { return join(m.file.Name, m.name, m.header()) }),
		exactly(func(m *method) string { return join(m.file.Name, m.name) }))
	for _, methods := range [][]Method{c.Easier, c.Harder} {
		slices.SortStableFunc(methods, func(a, b Method) int { return cmp.Compare(math.Abs(b.Gain()), math.Abs(a.Gain())) })
	}
	return c
}

type method struct {
	profile.RatedMethod
	file *File
	name string
}

func (m *method) header() string { return m.file.code(m.Line) }

func methodsOf(files []File) (methods []*method) {
	for i := range files {
		for _, m := range files[i].Methods {
			methods = append(methods, &method{m, &files[i], files[i].nameOf(m)})
		}
	}
	return methods
}

// nameOf gives constructors one name, as theirs changes with their file's.
func (f *File) nameOf(m profile.RatedMethod) string {
	if base := path.Base(strings.ReplaceAll(f.Path, `\`, "/")); m.Name == strings.TrimSuffix(base, path.Ext(base)) {
		return "new"
	}
	return m.Name
}

// code gives a line, from 1, without its white space.
func (f *File) code(line int) string {
	text := f.Text()
	if line < 1 || line > text.Lines() {
		return ""
	}
	const most = 300 // so that many findings on one long line cost no more than on many lines
	whole := text.Slice(text.Line(line - 1))
	return strings.Join(strings.Fields(string(whole[:min(len(whole), most)])), "")
}

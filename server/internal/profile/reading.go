package profile

import (
	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/model/cohort"
)

// Peers names what a reading is ranked among.
type Peers string

// A file is ranked among the cohort's files, a project of several among its authors, a method among its methods.
const (
	Files   Peers = "files"
	Authors Peers = "authors"
	Methods Peers = "methods"
)

// Reading is one feature's value, set against the cohort.
type Reading struct {
	Feature *measure.Feature
	Value   measure.Value
	// Input is the value as it compares with the cohort's, which for a count is a rate per code line.
	// It was measured on Lines code lines; with none it is missing.
	Input float64
	Lines int
	// Cohort is nil where the cohort has no peers for it.
	Cohort cohort.Quantiles
	Peers  Peers
	// LikeSize is set where the peers are only those with about as much code.
	LikeSize bool
	// Class names the cohort where it is a class: "CS 101". It is a user's text.
	Class string
}

// Ranked reports whether the reading has a place in the cohort.
func (r Reading) Ranked() bool { return r.Lines > 0 && r.Cohort != nil }

// Percentile is a Ranked reading's place in the cohort, from 0 to 100.
func (r Reading) Percentile() float64 { return r.Cohort.Percentile(r.Input) }

// Beyond gives the larger share of the cohort that lies strictly to one side of a Ranked reading,
// and whether the reading is the higher.
func (r Reading) Beyond() (share float64, high bool) {
	below, above := r.Shares()
	return max(below, above), below >= above
}

// Shares gives the shares of the cohort strictly below and above a Ranked reading. A share is 1 only beyond
// the cohort's extremes: a reading that equals one ties with up to a whole step of the quantiles.
func (r Reading) Shares() (below, above float64) {
	below, above = r.Cohort.Shares(r.Input)
	if r.Cohort.EndsAt(r.Input) {
		most := 1 - 1/float64(len(r.Cohort)-1)
		return min(below, most), min(above, most)
	}
	return below, above
}

// Reading gives one feature.
func (p *Profile) Reading(f *measure.Feature) Reading {
	reading := Reading{Feature: f, Peers: p.peers(), Class: p.class()}
	if p.Skipped != nil {
		return reading
	}
	reading.Value = p.Values[f.Index]
	reading.Cohort, reading.LikeSize = p.Cohort.Peers(f.ID, p.Files(), p.CodeLines)
	if input, known := f.Input(reading.Value, p.CodeLines); known {
		reading.Input, reading.Lines = input, p.CodeLines
	}
	return reading
}

// Readings gives every feature, known or not, in the catalogue's order.
func (p *Profile) Readings() []Reading {
	readings := make([]Reading, len(style.Features))
	for i, f := range style.Features {
		readings[i] = p.Reading(f)
	}
	return readings
}

// Method gives a method's lines, nesting and complexity among the cohort's methods.
func (p Profiler) Method(method analysis.Declaration) (lines, nesting, complexity Reading) {
	reading := func(f *measure.Feature, figure int) Reading {
		return Reading{
			Feature: f, Value: measure.Value{Value: float64(figure), Known: true},
			Input: float64(figure), Lines: method.Lines, Cohort: p.Cohort.AmongMethods[f.ID], Peers: Methods, Class: p.class(),
		}
	}
	return reading(methods.Length, method.Lines), reading(methods.Nesting, method.Nesting), reading(methods.Complexity, method.Complexity)
}

// class names the cohort if it is a class.
func (p Profiler) class() string {
	if p.Cohort.Class {
		return p.Cohort.Who
	}
	return ""
}

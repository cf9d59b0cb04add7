package profile

import "github.com/traitlens/traitlens/model/cohort"

// Against gives the profiler with the cohort that a user asked for. With nil it keeps its own.
func (p Profiler) Against(c *cohort.Cohort) Profiler {
	if c != nil {
		p.Cohort = c
	}
	return p
}

// class names the cohort if it is a class.
func (p Profiler) class() string {
	if p.Cohort.Class {
		return p.Cohort.Who
	}
	return ""
}

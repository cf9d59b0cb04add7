package workspace

import (
	"slices"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/project"
)

type loadedCohort struct {
	*cohort.Cohort // nil where it cannot be read
	file           fileStamp
}

// cohortOf gives the cohort that settings name, or nil for the default. Only the first call reads the disk.
func (w *Workspace) cohortOf(config *project.Config) *cohort.Cohort {
	if config.Against == (project.Against{}) {
		return nil
	}
	loaded, known := w.cohorts[config.Against]
	if !known {
		loaded.file = stampOf(config.Against.Path)
		loaded.Cohort, _ = config.Cohort() // configAt lists the mistake
		w.cohorts[config.Against] = loaded
	}
	return loaded.Cohort
}

// lookAtCohortFiles finds the changes that no editor told of: it watches nothing outside its folders, if anything.
func (w *Workspace) lookAtCohortFiles() {
	for against, loaded := range w.cohorts {
		if stampOf(against.Path) != loaded.file {
			w.diskChanged(false, against.Path)
		}
	}
}

// forgetChangedCohorts drops each cohort whose file has changed or is among touched, and has everything ranked again.
func (w *Workspace) forgetChangedCohorts(touched ...string) {
	for against, loaded := range w.cohorts {
		if against.Path == "" {
			continue
		}
		// A change can keep the size and, on a coarse clock, the time.
		isIt := func(path string) bool { return fold(path) == fold(against.Path) }
		if stampOf(against.Path) != loaded.file || loaded.Cohort != nil && slices.ContainsFunc(touched, isIt) {
			delete(w.cohorts, against)
			for _, f := range w.folders {
				f.request(work{aggregate: true})
			}
			w.republish()
		}
	}
}

// cohortOfLatest gives the cohort of a project, whose folders can name several: that of the buffer edited last.
func (w *Workspace) cohortOfLatest(buffers map[*Document]buffer) *cohort.Cohort {
	latest := buffer{config: &project.Config{}}
	for _, b := range buffers {
		if b.revision > latest.revision {
			latest = b
		}
	}
	return w.cohortOf(latest.config)
}

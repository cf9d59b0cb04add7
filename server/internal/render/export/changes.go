package export

import (
	"encoding/json"
	"io"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/profile/history"
)

type jsonChangedFinding struct {
	Path string `json:"path"`
	jsonFinding
}

type jsonChangedMethod struct {
	Path string  `json:"path"`
	Name string  `json:"name"`
	Line int     `json:"line"`
	Old  float64 `json:"old_score"`
	New  float64 `json:"new_score"`
}

// ComparisonJSON writes both profiles, the findings and methods that changed, and the ids of the features that did,
// the furthest first. commit is nil unless the old side is a revision.
func ComparisonJSON(w io.Writer, old, newPath string, commit *history.Commit, c *changes.Comparison) error {
	document := struct {
		Old struct {
			Commit string `json:"commit,omitempty"`
			jsonProject
		} `json:"old"`
		New         jsonProject          `json:"new"`
		Fixed       []jsonChangedFinding `json:"fixed_findings"`
		NewFindings []jsonChangedFinding `json:"new_findings"`
		Dropped     []jsonChangedFinding `json:"dropped_findings"`
		Easier      []jsonChangedMethod  `json:"easier_methods"`
		Harder      []jsonChangedMethod  `json:"harder_methods"`
		Changed     []string             `json:"changed"`
		Cohort      jsonCohort           `json:"cohort"`
		Model       jsonModel            `json:"model"`
	}{
		New: projectJSON(newPath, c.After), Fixed: changedFindings(c.Fixed), NewFindings: changedFindings(c.New),
		Dropped: changedFindings(c.Dropped), Easier: changedMethods(c.Easier), Harder: changedMethods(c.Harder), Changed: []string{},
		Cohort: cohortJSON(c.After.Profiler), Model: modelJSON(c.After.Profiler),
	}
	if commit != nil {
		document.Old.Commit, old = commit.ID, newPath
	}
	document.Old.jsonProject = projectJSON(old, c.Before)
	for _, change := range c.Features {
		if before, after := change.Before.Value, change.After.Value; before.Known != after.Known || before.Value != after.Value {
			document.Changed = append(document.Changed, change.After.Feature.ID)
		}
	}
	return json.NewEncoder(w).Encode(document)
}

func changedFindings(findings []profile.Finding) []jsonChangedFinding {
	entries := make([]jsonChangedFinding, len(findings))
	for i, f := range findings {
		entries[i] = jsonChangedFinding{f.Path, findingJSON(f)}
	}
	return entries
}

func changedMethods(methods []changes.Method) []jsonChangedMethod {
	entries := make([]jsonChangedMethod, len(methods))
	for i, m := range methods {
		entries[i] = jsonChangedMethod{m.After.Path, m.After.Name, m.After.Line, m.Before.Readability.Score, m.After.Readability.Score}
	}
	return entries
}

// Package profile joins measurements, a cohort and models into the profile that every surface shows, and compares profiles.
package profile

import (
	"bytes"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
)

// Profiler makes profiles: it ranks measurements in a cohort, and gives them to any number of models.
type Profiler struct {
	Cohort *cohort.Cohort
	Models []*model.Model // no two have a target in common
	// NoTraits switches off the model that predicts personality traits.
	NoTraits bool
}

// New gives the profiler of a trait model, with its default cohort.
func New(traits *model.Model, noTraits bool) Profiler {
	return Profiler{Cohort: traits.DefaultCohort(), Models: []*model.Model{traits}, NoTraits: noTraits}
}

// Against gives the profiler with the cohort that a user asked for. With nil it keeps its own.
func (p Profiler) Against(c *cohort.Cohort) Profiler {
	if c != nil {
		p.Cohort = c
	}
	return p
}

// SameCohortAndModels reports whether two profilers differ in nothing but NoTraits.
func (p Profiler) SameCohortAndModels(other Profiler) bool {
	return p.Cohort == other.Cohort && slices.Equal(p.Models, other.Models)
}

// Equal reports whether two profilers make the same profiles.
func (p Profiler) Equal(other Profiler) bool {
	return p.SameCohortAndModels(other) && p.NoTraits == other.NoTraits
}

// TraitModel gives the model that predicts personality traits, even if it is switched off, or nil.
func (p Profiler) TraitModel() *model.Model {
	if i := slices.IndexFunc(p.Models, (*model.Model).PredictsTraits); i >= 0 {
		return p.Models[i]
	}
	return nil
}

// ShowsTraits reports whether there is a TraitModel that is switched on.
func (p Profiler) ShowsTraits() bool { return !p.NoTraits && p.TraitModel() != nil }

func (p Profiler) uses(m *model.Model) bool { return !p.NoTraits || !m.PredictsTraits() }

// Needs says what the models in use read.
func (p Profiler) Needs() (needs model.Needs) {
	for _, m := range p.Models {
		if p.uses(m) {
			needs = needs.With(m.Needs())
		}
	}
	return needs
}

// Profile is what is known of a file or a project. It is immutable and holds no text, so it can be kept.
type Profile struct {
	Profiler
	*analysis.Summary
	// Project is nil in the profile of a file.
	Project *analysis.Project
	// Estimates has one for each target of the models in use, and none for code that is skipped or too short.
	Estimates []model.Estimate
	// Traits are those of the TraitModel.
	Traits []model.Estimate
	// UnlikeCohort is set where so many ranks are Extreme that they tell of another kind of code, and little of its author.
	UnlikeCohort bool

	readability *Readability // of a project
}

// File gives the profile of one text.
func (p Profiler) File(result *analysis.Result) *Profile {
	return p.Member(Member{Summary: result.Summary, text: result.Text.Bytes()})
}

// Member is what a project keeps of each file: its summary, and its text only for a model that reads text.
type Member struct {
	Path string
	*analysis.Summary
	text []byte
}

// Keep takes from a result what a project needs of it.
func (p Profiler) Keep(path string, result *analysis.Result) Member {
	member := Member{Path: path, Summary: result.Summary}
	if needs := p.Needs(); result.Skipped == nil && (needs.Text || needs.Tokens) {
		member.text = bytes.Clone(result.Text.Bytes())
	}
	return member
}

func (p Profiler) program(member Member) model.Program {
	return dataset.AsProgram(member.Summary, member.text, p.Needs())
}

// Member gives the profile of one file that was kept.
func (p Profiler) Member(member Member) *Profile {
	profile := &Profile{Profiler: p, Summary: member.Summary}
	profile.UnlikeCohort = profile.isUnlikeCohort()
	if profile.hasEstimate() {
		profile.estimate(model.Sample{Programs: []model.Program{p.program(member)}})
	}
	return profile
}

// Project gives the profile of files together. They come in path order; skipped ones add nothing.
func (p Profiler) Project(members []Member) *Profile { return p.ProjectAfter(nil, members) }

// ProjectAfter is Project, and quicker where few files changed since an earlier profile, which can be nil.
func (p Profiler) ProjectAfter(earlier *Profile, members []Member) *Profile {
	files := make([]analysis.ProjectFile, len(members))
	for i, member := range members {
		files[i] = analysis.ProjectFile{Path: member.Path, Summary: member.Summary}
	}
	project := new(analysis.Project)
	if earlier != nil {
		project = earlier.Project
	}
	project = project.Next(files)
	profile := &Profile{Profiler: p, Summary: &project.Summary, Project: project}
	profile.UnlikeCohort, profile.readability = profile.isUnlikeCohort(), profile.meanReadability()
	if profile.hasEstimate() {
		profile.estimate(profile.sample(members))
	}
	return profile
}

// sample gives a project as its models read it.
func (p *Profile) sample(members []Member) model.Sample {
	sample := model.Sample{Inputs: p.Inputs()}
	if p.Needs().Values {
		sample.Pooled = dataset.Values(p.Summary)
	}
	if !slices.ContainsFunc(p.Models, (*model.Model).ReadsEachProgram) {
		sample.Programs = []model.Program{{CodeLines: p.CodeLines}, {}}[:min(p.Files(), 2)]
		return sample
	}
	for _, member := range members {
		if member.Skipped == nil {
			sample.Programs = append(sample.Programs, p.program(member))
		}
	}
	return sample
}

func (p *Profile) hasEstimate() bool { return p.EnoughCode() && slices.ContainsFunc(p.Models, p.uses) }

func (p *Profile) estimate(sample model.Sample) {
	for _, m := range p.Models {
		if p.uses(m) {
			estimates := m.Against(p.Cohort).Explain(sample)
			p.Estimates = append(p.Estimates, estimates...)
			if m.PredictsTraits() {
				p.Traits = estimates
			}
		}
	}
}

// EnoughCode reports whether there is enough measured code to say anything of its author.
func (p *Profile) EnoughCode() bool { return p.Skipped == nil && p.CodeLines >= cohort.MinCodeLines }

// withoutFiles keeps a project's figures, and none of its methods or places.
func (p *Profile) withoutFiles() *Profile {
	if p.Project != nil {
		p.Project = p.Project.WithoutFiles()
		p.Summary = &p.Project.Summary
	}
	return p
}

// Files is the number of files that were measured.
func (p *Profile) Files() int {
	if p.Project == nil {
		return 1
	}
	return p.Project.Files
}

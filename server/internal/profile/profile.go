// Package profile joins measurements and a model into the profile that every surface shows, and compares profiles.
package profile

import (
	"bytes"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
)

// Profiler makes profiles. With NoTraits the model serves only as the cohort.
type Profiler struct {
	Model    *model.Model
	NoTraits bool
}

// Profile is what is known of a file or a project. It is immutable and holds no text, so it can be kept.
type Profile struct {
	Profiler
	*analysis.Summary
	// Project is nil in the profile of a file.
	Project *analysis.Project
	// Traits is nil when they are switched off, and for code that is skipped or too short.
	Traits []model.Estimate

	inputs []input // of a project, by feature index
}

type input struct {
	value float64
	lines int // the code lines that it was measured on; 0 where it is missing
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
	if needs := p.needs(); result.Skipped == nil && (needs.Text || needs.Tokens) {
		member.text = bytes.Clone(result.Text.Bytes())
	}
	return member
}

// Member gives the profile of one file that was kept.
func (p Profiler) Member(member Member) *Profile {
	profile := &Profile{Profiler: p, Summary: member.Summary}
	if profile.hasEstimate() {
		profile.estimate(model.Sample{Programs: []model.Program{dataset.AsProgram(member.Summary, member.text, p.needs())}})
	}
	return profile
}

// Project gives the profile of files together. They come in path order; skipped ones add nothing.
func (p Profiler) Project(members []Member) *Profile {
	files := make([]analysis.ProjectFile, len(members))
	sample := model.Sample{Programs: make([]model.Program, 0, len(members))}
	needs := p.needs()
	for i, member := range members {
		files[i] = analysis.ProjectFile{Path: member.Path, Summary: member.Summary}
		if member.Skipped == nil {
			sample.Programs = append(sample.Programs, dataset.AsProgram(member.Summary, member.text, needs))
		}
	}
	project := analysis.NewProject(files)
	profile := &Profile{Profiler: p, Summary: &project.Summary, Project: project, inputs: make([]input, len(style.Features))}
	for i, f := range style.Features {
		profile.inputs[i].value, profile.inputs[i].lines = sample.Input(f.ID)
	}
	if profile.hasEstimate() {
		sample.Pooled = dataset.Values(profile.Summary)
		profile.estimate(sample)
	}
	return profile
}

func (p Profiler) needs() model.Needs {
	if p.NoTraits {
		return model.Needs{}
	}
	return p.Model.Needs()
}

func (p *Profile) hasEstimate() bool { return !p.NoTraits && p.EnoughCode() }

func (p *Profile) estimate(sample model.Sample) {
	p.Traits = p.Model.Explain(sample)
}

// EnoughCode reports whether there is enough measured code to say anything of its author.
func (p *Profile) EnoughCode() bool { return p.Skipped == nil && p.CodeLines >= cohort.MinCodeLines }

// Files is the number of files that were measured.
func (p *Profile) Files() int {
	if p.Project == nil {
		return 1
	}
	return p.Project.Files
}

// Skill is how well the model did on unseen authors, given as much of their code as this.
func (p *Profile) Skill() *model.Accuracy { return p.Model.Skill.For(p.Files()) }

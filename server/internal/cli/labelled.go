package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

const corpusHelp = `A corpus is a folder with a folder of Java files for each author, or with a file N.txt for each author as in
PR-SOCO. Programs that declare no class, interface or enum are left out.`

const labelsHelp = `Its labels are in personality.txt or personality.csv, with the columns id, neuroticism, extroversion, openness,
agreeableness and conscientiousness in any order.`

func addCorpusFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "corpus", "", "the corpus, a folder `DIR`")
	_ = cmd.MarkFlagRequired("corpus")
	_ = cmd.MarkFlagDirname("corpus")
}

// readData reads and measures a labelled corpus.
func readData(cmd *cobra.Command, dir string, needs model.Needs) (data eval.Data, err error) {
	authors, err := dataset.ReadLabelled(cmd.Context(), dir, eval.MinAuthors, func(err error) { warn(cmd, err) })
	if err != nil {
		return data, err
	}
	if data.Samples, err = measureAuthors(cmd, authors, needs); err != nil {
		return data, err
	}
	for i, author := range authors {
		if len(data.Samples[i].Programs) == 0 {
			return data, fmt.Errorf("%s: every program of the author %q was skipped", dir, author.ID)
		}
		data.Labels = append(data.Labels, author.Scores)
	}
	return data, nil
}

// measureAuthors gives each author's sample, and says how many programs are left out.
// A recipe that reads only text costs no parsing.
func measureAuthors(cmd *cobra.Command, authors []dataset.Author, needs model.Needs) ([]model.Sample, error) {
	type job struct {
		author int
		dataset.Program
		summary  *analysis.Summary
		measured model.Program
	}
	var jobs []job
	notJava := 0
	for i, author := range authors {
		notJava += author.NotJava
		for _, program := range author.Programs {
			jobs = append(jobs, job{author: i, Program: program})
		}
	}
	samples, files := make([]model.Sample, len(authors)), make([][]analysis.ProjectFile, len(authors))
	var skipped []string
	done, kept, bar := 0, 0, newProgress(cmd, "Measuring", len(jobs))
	err := project.InOrder(cmd.Context(), jobs, func(j job) job {
		j.summary, j.measured = measureProgram(j.Program, needs)
		return j
	}, func(j job) error {
		done++
		bar.Set(done)
		if skip := j.summary.Skipped; skip == nil {
			kept++
			samples[j.author].Programs = append(samples[j.author].Programs, j.measured)
			files[j.author] = append(files[j.author], analysis.ProjectFile{Path: fmt.Sprintf("%09d", done), Summary: j.summary})
		} else if skip.Kind != analysis.StarterCode {
			skipped = append(skipped, fmt.Sprintf("%s: %v", j.Name, skip))
		}
		return nil
	})
	bar.Close()
	if err != nil {
		return nil, err
	}
	if needs.Values {
		for i := range samples {
			samples[i].Pooled = profile.Values(&analysis.NewProject(files[i]).Summary)
		}
	}
	for _, why := range skipped {
		warn(cmd, why)
	}
	note := fmt.Sprintf("read %s by %s", render.Plural(kept, "Java program"), render.Plural(len(authors), "author"))
	if notJava > 0 {
		note += fmt.Sprintf("; left out %d with no Java type in them", notJava)
	}
	if kept < len(jobs) {
		note += fmt.Sprintf("; skipped %d as starter code or for the reasons above", len(jobs)-kept)
	}
	warn(cmd, note)
	return samples, nil
}

func measureProgram(p dataset.Program, needs model.Needs) (*analysis.Summary, model.Program) {
	if !needs.Inputs && !needs.Values && !p.HasStarter() {
		unmeasured := &analysis.Summary{}
		return unmeasured, profile.Program(unmeasured, p.Text, needs)
	}
	result := p.Measure()
	program := profile.Program(result.Summary, p.Text, needs)
	for _, declaration := range result.Declarations {
		// Accessors get no lens, so a method is not ranked against them.
		if !declaration.IsType && !declaration.Accessor {
			program.Methods = append(program.Methods, declaration.Inputs())
		}
	}
	return result.Summary, program
}

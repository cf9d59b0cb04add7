package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

const corpusHelp = `A corpus is a folder with a folder of Java files for each author, or with a file N.txt for each author as in
PR-SOCO. Programs that declare no class, interface or enum are left out.`

func labelsHelp() string {
	return "Its labels are in personality.txt or personality.csv, with these columns in any order:\n" + dataset.Columns(model.Traits) + ".\n" +
		"Or they are a form's CSV export of the 50-item IPIP questionnaire, with titles that begin E1 to O10."
}

func addCorpusFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "corpus", "", "the corpus, a folder `DIR`")
	_ = cmd.MarkFlagRequired("corpus")
	_ = cmd.MarkFlagDirname("corpus")
}

// corpusFlags say what is to be learnt, and from what.
type corpusFlags struct {
	target string
	dirs   []string
}

func (f *corpusFlags) addTo(cmd *cobra.Command) {
	addChoice(cmd, &f.target, "target", "what the model predicts", "traits", model.ReadabilityTarget)
	cmd.Flags().StringArrayVar(&f.dirs, "corpus", nil, "the corpus, a folder `DIR`; can be repeated for readability")
	_ = cmd.MarkFlagRequired("corpus")
	_ = cmd.MarkFlagDirname("corpus")
}

func (f *corpusFlags) isRated() bool { return f.target == model.ReadabilityTarget }

// readAuthors reads and measures a labelled corpus: the last that was given, as with any other flag.
func (f *corpusFlags) readAuthors(cmd *cobra.Command, needs model.Needs) (data eval.Data, err error) {
	dir := f.dirs[len(f.dirs)-1]
	authors, questionnaire, err := dataset.ReadLabelled(cmd.Context(), dir, model.Traits, eval.MinAuthors, func(err error) { warn(cmd, err) })
	if err != nil {
		return data, err
	}
	measured, err := measureAuthors(cmd, authors, needs)
	if err != nil {
		return data, err
	}
	data, err = measured.WithLabels(authors, model.Traits)
	data.Questionnaire = questionnaire
	return data, project.PathError(dir, err)
}

// measureAuthors shows its progress, and says what was left out.
func measureAuthors(cmd *cobra.Command, authors []dataset.Author, needs model.Needs) (*dataset.Measured, error) {
	programs, done := 0, 0
	for _, author := range authors {
		programs += len(author.Programs)
	}
	bar := newProgress(cmd, "Measuring", programs)
	m, err := dataset.Measure(cmd.Context(), authors, needs, func() { done++; bar.Set(done) })
	bar.Close()
	if err != nil {
		return nil, err
	}
	for _, why := range m.Reasons {
		warn(cmd, why)
	}
	note := fmt.Sprintf("read %s by %s", render.Plural(m.Kept, "Java program"), render.Plural(len(authors), "author"))
	if m.NotJava > 0 {
		note += fmt.Sprintf("; left out %d with no Java type in them", m.NotJava)
	}
	if m.Skipped > 0 {
		note += fmt.Sprintf("; skipped %d as starter code or for the reasons above", m.Skipped)
	}
	warn(cmd, note)
	return m, nil
}

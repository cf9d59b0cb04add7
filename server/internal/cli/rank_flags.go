package cli

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// rankFlags are the flags of every command that ranks code and gives it to a model.
type rankFlags struct{ model, against string }

func (f *rankFlags) add(cmd *cobra.Command) {
	addModelFlag(cmd, &f.model)
	cmd.Flags().StringVar(&f.against, "against", "",
		"compare with the cohort `NAME|FILE`: "+strings.Join(model.BuiltInCohorts, ", ")+", or a file from traitlens cohort")
	_ = cmd.RegisterFlagCompletionFunc("against", cobra.FixedCompletions(model.BuiltInCohorts, cobra.ShellCompDirectiveDefault))
}

// profiler gives the profiler for files with these settings. Traits are off if any of them says so.
func (f *rankFlags) profiler(configs ...*project.Config) (profile.Profiler, error) {
	m, err := project.LoadExplainableModel(f.model)
	if err != nil {
		return profile.Profiler{}, err
	}
	against, err := f.cohort(configs...)
	if err != nil {
		return profile.Profiler{}, err
	}
	noTraits := false
	for _, config := range configs {
		noTraits = noTraits || config.NoTraits
	}
	return profile.New(m, noTraits).Against(against), nil
}

// cohort gives the cohort of --against, or else the one that the settings name, or nil.
func (f *rankFlags) cohort(configs ...*project.Config) (*cohort.Cohort, error) {
	if f.against != "" {
		c, err := project.ParseAgainst(f.against).Load()
		if err != nil {
			return nil, fmt.Errorf("--against %w", err)
		}
		return c, nil
	}
	var chosen *cohort.Cohort
	var chosenIn string
	loaded := map[project.Against]bool{{}: true}
	for _, config := range configs {
		if loaded[config.Against] {
			continue
		}
		loaded[config.Against] = true
		switch c, err := config.Cohort(); {
		case err != nil:
			return nil, err
		case chosen == nil:
			chosen, chosenIn = c, config.Path
		case !reflect.DeepEqual(c, chosen): // each student has their own copy of one file
			return nil, fmt.Errorf("%s and %s name different cohorts; choose one with --against", chosenIn, config.Path)
		}
	}
	return chosen, nil
}

func configsOf(files []project.File) []*project.Config {
	configs := make([]*project.Config, len(files))
	for i, file := range files {
		configs[i] = file.Config
	}
	return configs
}

func addModelFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "model", "", "use the model in `FILE`, from traitlens train")
	_ = cmd.MarkFlagFilename("model", "json")
}

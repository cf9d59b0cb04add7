package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/project"
)

func newExplain() *cobra.Command {
	var flags rankFlags
	var all bool
	cmd := &cobra.Command{
		Use:     "explain [FEATURE|RULE]",
		Short:   "Say what a feature measures, why it matters and what it does to the model",
		Example: "  traitlens explain\n  traitlens explain brace-use",
		Args:    needs(0, 1, "one feature, or none to list them"),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
			for _, f := range style.Features {
				if len(args) == 0 {
					ids = append(ids, cobra.CompletionWithDesc(f.ID, f.Title))
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := project.FindConfig(".")
			if err != nil {
				return err
			}
			profiler, err := flags.profiler(config)
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return show(cmd, formatter(cmd, all).Features())
			}
			if rule := style.Catalogue.Rule(strings.ToLower(args[0])); rule != nil && rule.ID != rule.Feature.ID {
				return show(cmd, formatter(cmd, all).Rule(rule))
			}
			f, err := findFeature(args[0])
			if err != nil {
				return err
			}
			return show(cmd, formatter(cmd, all).Feature(profiler, f))
		},
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&all, "all", false, "list every figure of a family: its mean, 80th percentile and maximum")
	return cmd
}

// findFeature takes an id, a title or a paper's label. Its error suggests the ids that share a word with the name.
func findFeature(name string) (*measure.Feature, error) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_ ", r) })
	var near []string
	most := 1
	for _, f := range style.Features {
		if f.ID == strings.Join(words, "-") || strings.EqualFold(f.Title, name) || f.Label != "" && strings.EqualFold(f.Label, name) {
			return f, nil
		}
		shared := 0
		for _, word := range words {
			if strings.Contains(f.ID, strings.TrimSuffix(word, "s")) {
				shared++
			}
		}
		if shared > most {
			most, near = shared, nil
		}
		if shared == most {
			near = append(near, f.ID)
		}
	}
	if len(near) == 0 || len(near) > 6 {
		return nil, fmt.Errorf("there is no feature %q; traitlens explain lists them", name)
	}
	return nil, fmt.Errorf("there is no feature %q; try %s", name, strings.Join(near, ", "))
}

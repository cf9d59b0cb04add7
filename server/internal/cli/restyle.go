package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
)

type restyleFlags struct {
	inputFlags
	settings    []string
	diff, write bool
}

func newRestyle() *cobra.Command {
	var flags restyleFlags
	var settings []cobra.Completion
	var variants strings.Builder
	for _, restyle := range style.Restyles {
		setting := restyle.Habit + "=" + restyle.Variant
		settings = append(settings, cobra.CompletionWithDesc(setting, restyle.Title))
		fmt.Fprintf(&variants, "\n  %-26s %s", setting, restyle.Title)
	}
	cmd := &cobra.Command{
		Use:   "restyle --set HABIT=WAY... PATH...",
		Short: "Change a habit in a file, and see what that does to its profile",
		Long: "Print a file with one or more habits changed. The program stays the same.\n" +
			"With --write it takes folders too. The path - is standard input. The habits and their ways:\n" + variants.String(),
		Example: "  traitlens restyle --set brace-placement=next-line --diff Gradebook.java\n" +
			"  traitlens restyle --set indentation=4 --set brace-use=always --write src",
		Args: needs(1, -1, "a file, or with --write files and folders"),
		RunE: func(cmd *cobra.Command, args []string) error {
			first := 0 // what stands before the paths continues --set
			for first < len(args)-1 && strings.Contains(args[first], "=") && !project.IsJava(args[first]) {
				first++
			}
			restyles, err := parseStyles(append(flags.settings, args[:first]...))
			if err != nil {
				return err
			}
			if info, err := os.Stat(args[first]); first < len(args)-1 || err == nil && info.IsDir() {
				return flags.restyleAll(cmd, args[first:], restyles)
			}
			return flags.restyle(cmd, args[first], restyles)
		},
	}
	flags.add(cmd)
	cmd.Flags().StringSliceVar(&flags.settings, "set", nil, "a `HABIT=WAY` to write the file in; can be repeated")
	_ = cmd.RegisterFlagCompletionFunc("set", cobra.FixedCompletions(settings, cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "show the change and its effect on the profile")
	cmd.Flags().BoolVar(&flags.write, "write", false, "save the change in each file")
	return cmd
}

func parseStyles(settings []string) (restyles measure.Style, err error) {
	for _, setting := range settings {
		restyle, err := analysis.ParseRestyle(setting)
		if err != nil {
			return nil, err
		}
		if restyles, err = restyles.With(restyle); err != nil {
			return nil, err
		}
	}
	if restyles == nil {
		return nil, errors.New("restyle needs --set HABIT=WAY; traitlens restyle --help lists them")
	}
	return restyles, nil
}

func (f *restyleFlags) restyle(cmd *cobra.Command, path string, restyles []*measure.Restyle) error {
	raw, err := f.read(cmd, path)
	if err != nil {
		return err
	}
	finder, err := f.finder()
	if err != nil {
		return err
	}
	config, err := finder.Config(path)
	if err != nil {
		return err
	}
	restyled, err := config.Encoding.Rewrite(raw, func(text []byte) ([]byte, error) { return analysis.Restyle(text, restyles...) })
	if err != nil {
		return fmt.Errorf("%s is left alone: %w", path, err)
	}
	if (f.diff || f.write) && bytes.Equal(raw, restyled) {
		warn(cmd, path+": "+render.Unchanged) // patch takes an empty diff, but no sentence
		return nil
	}
	if f.diff {
		if err := f.preview(cmd, path, config, raw, restyled, restyles); err != nil {
			return err
		}
	}
	switch {
	case f.write:
		return project.WriteFile(path, restyled)
	case f.diff:
	case isTerminal(cmd.OutOrStdout()):
		warnOfEncoding(cmd, path, config, raw)
		return show(cmd, render.Source(string(config.Encoding.Decode(restyled))))
	default:
		return show(cmd, string(restyled))
	}
	return nil
}

func (f *restyleFlags) read(cmd *cobra.Command, path string) ([]byte, error) {
	if path == standardInput {
		if f.write {
			return nil, errors.New("--write needs a file, not standard input")
		}
		return project.ReadStream(cmd.InOrStdin())
	}
	return project.ReadRaw(path)
}

func (f *restyleFlags) preview(cmd *cobra.Command, path string, config *project.Config, raw, restyled []byte, restyles []*measure.Restyle) error {
	profiler, err := f.profiler(config)
	if err != nil {
		return err
	}
	options := config.Options()
	preview, err := profiler.Preview(analysis.File(config.Encoding.Decode(raw), options), options, restyles...)
	if err != nil {
		return fmt.Errorf("%s is left alone: %w", path, err)
	}
	if !isTerminal(cmd.OutOrStdout()) {
		return show(cmd, terminal.Formatter{}.Patch(filepath.ToSlash(path), raw, restyled, preview))
	}
	warnOfEncoding(cmd, path, config, raw)
	return show(cmd, formatter(cmd, false).Preview(filepath.ToSlash(path), preview))
}

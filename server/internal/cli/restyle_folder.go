package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

// restyleAll saves each Java file in the paths. One that fails is named and left as it was, and stops no other.
func (f *restyleFlags) restyleAll(cmd *cobra.Command, paths []string, restyles []*measure.Restyle) error {
	if !f.write || f.diff {
		return errors.New("restyle shows one file at a time; a folder or several files take --write, without --diff")
	}
	files, err := project.Finder{}.Find(cmd.Context(), paths...)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("no Java files to restyle in %s", strings.Join(paths, ", "))
	}
	type outcome struct {
		saved bool
		err   error
	}
	saved, failures := 0, []error{}
	err = profile.Each(cmd.Context(), showProgress(cmd, "Restyling", len(files)), files, func(file project.File) (o outcome) {
		o.saved, o.err = restyleFile(file, restyles)
		return o
	}, func(o outcome) error {
		if saved += measure.OneIf(o.saved); o.err != nil {
			failures = append(failures, o.err)
		}
		return nil
	})
	for _, failure := range failures {
		warn(cmd, failure)
	}
	summary := fmt.Sprintf("Restyled %s of %s.", render.Number(saved), render.Plural(len(files), "file"))
	if err != nil || len(failures) == 0 {
		_, _ = fmt.Fprintln(cmd.ErrOrStderr(), summary)
		return err
	}
	return fmt.Errorf("%s %s could not be", summary, render.Number(len(failures)))
}

func restyleFile(file project.File, restyles []*measure.Restyle) (saved bool, err error) {
	// Starter code is restyled like the rest, but what a tool wrote is the tool's.
	if skip := file.Measure().Skipped; skip != nil && skip.Kind != analysis.StarterCode {
		if isLeftOutOnPurpose(skip) || skip.Kind == project.FolderLink {
			return false, nil
		}
		return false, fmt.Errorf("%s is left alone: %w", file.Path, skip)
	}
	return file.Rewrite(func(text []byte) ([]byte, error) { return analysis.Restyle(text, restyles...) })
}

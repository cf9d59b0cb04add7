package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

// restyleAll saves each Java file in the paths. It names those that fail.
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
	saved, failures, err := profile.RestyleAll(cmd.Context(), showProgress(cmd, "Restyling"), files, restyles)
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

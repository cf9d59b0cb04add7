package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

func newCohort() *cobra.Command {
	var flags inputFlags
	var out, who string
	cmd := &cobra.Command{
		Use:   "cohort --out FILE SUBMISSIONS",
		Short: "Make a cohort of your own class, for its students to compare with",
		Long: fmt.Sprintf("Write how a class writes Java, from at least %d submissions. The file holds no name, path or source.\n", cohort.FewestSubmissions) +
			"Hand it out with a .traitlens.toml that names it, or give it to --against. The FILE - is standard output.\n\n" + classHelp,
		Example: "  traitlens cohort --out cs101.json --starter handout --who \"CS 101\" submissions.zip",
		Args:    needs(1, 1, "one folder or zip of submissions"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if out == "" {
				return errors.New("cohort takes --out FILE, the file to write; see traitlens cohort --help")
			}
			who = cohort.OneLine(who)
			if err := cohort.CheckWho(who); err != nil {
				return fmt.Errorf("--who %w", err)
			}
			return writeCohort(cmd, &flags, paths[0], who, out)
		},
	}
	flags.addStarter(cmd)
	cmd.Flags().StringVarP(&out, "out", "o", "", "write the cohort to `FILE`")
	_ = cmd.MarkFlagFilename("out", "json")
	cmd.Flags().StringVar(&who, "who", theClass, "the `TEXT` that ends a rank, as in \"longer than 80% of CS 101\"")
	return cmd
}

func writeCohort(cmd *cobra.Command, flags *inputFlags, path, who, out string) error {
	// The settings may name the very file that is about to be made, and nothing is ranked here.
	flags.against = cohort.StudentsName
	in, err := flags.openClass(cmd, path)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := checkTarget(out, "cohort.json", flags.pathsRead(in.Inputs())); err != nil {
		return err
	}
	var authors cohort.Builder
	_, notes, err := in.Sum(cmd.Context(), class.Extras{Authors: &authors})
	if err != nil {
		return err
	}
	if err := warnOfClass(cmd, in, notes); err != nil {
		return err
	}
	if notes.Counted < cohort.FewestSubmissions {
		return fmt.Errorf("a cohort takes at least %d submissions with code of their own, and %s has %d", cohort.FewestSubmissions, path, notes.Counted)
	}
	made := authors.Cohort(who)
	file, err := made.Marshal()
	if err != nil {
		return err
	}
	if out == "-" {
		return show(cmd, string(file))
	}
	if err := project.WriteFile(out, file); err != nil {
		return err
	}
	advice := fmt.Sprintf("Wrote %s, from %s with %s.\nHand it out beside a %s that says:\n  against = %q\n", render.Printable(out),
		render.Plural(made.Authors, "submission"), render.Plural(made.Programs, "file"), project.ConfigName, settingFor(filepath.Base(out)))
	if in.Config.Starter != nil {
		advice += "Name the starter code there too, so that students are measured as the class was.\n"
	}
	_, _ = fmt.Fprint(cmd.ErrOrStderr(), advice)
	return nil
}

// settingFor keeps a file's name from being taken for a built-in cohort's.
func settingFor(name string) string {
	if project.ParseAgainst(name).Path == "" {
		return "./" + name
	}
	return name
}

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/page"
)

// theClass ends a rank among the submissions.
const theClass = "the class"

func reportClass(cmd *cobra.Command, flags *inputFlags, path string, pages pageFlags) error {
	in, err := flags.openClass(cmd, path)
	if err != nil {
		return err
	}
	defer in.Close()
	extras := class.Extras{Excerpts: pages.examples}
	if pages.each != "" {
		if err := makePagesFolder(pages.each, in.Path); err != nil {
			return err
		}
		extras.Authors = new(cohort.Builder)
	}
	if pages.out != "" {
		if err := checkOut(pages.out, flags, in.Inputs()); err != nil {
			return err
		}
	}
	summary, notes, err := in.Sum(cmd.Context(), extras)
	if err != nil {
		return err
	}
	if err := warnOfClass(cmd, in, notes); err != nil {
		return err
	}
	if pages.out != "" {
		if n := summary.FilesLeftOut.Total(); n > 0 {
			warn(cmd, "left out "+render.Plural(n, "file")+"; the page says why")
		}
		html, err := page.Class(summary, in.Config.Starter != nil)
		if err != nil {
			return err
		}
		if err := writePage(cmd, pages.out, html); err != nil {
			return err
		}
	}
	if pages.each == "" {
		return nil
	}
	return writeStudentsPages(cmd, in, notes, extras.Authors.Cohort(theClass), pages.each)
}

// writeStudentsPages gives every submission a page. That of one which could not be measured says why.
func writeStudentsPages(cmd *cobra.Command, in class.Batch, notes class.Notes, classmates *cohort.Cohort, folder string) error {
	ranks := "ranked within the class"
	if notes.Counted >= cohort.FewestSubmissions {
		classmates.Class, in.Cohort = true, classmates
	} else {
		ranks = "ranked in the cohort " + render.Printable(in.Cohort.Name)
		warn(cmd, fmt.Sprintf("ranks within a class take %d submissions, and it has %d: among so few, a rank says little and gives away a classmate's figures",
			cohort.FewestSubmissions, notes.Counted))
	}
	paths := pagePaths(folder, in.Submissions)
	write := func(name, html string, err error) error {
		if err != nil {
			return err
		}
		return project.WriteFile(paths[name], []byte(html))
	}
	for name, reasons := range notes.Unmeasured {
		html, err := page.Unmeasured(name, reasons)
		if err := write(name, html, err); err != nil {
			return err
		}
	}
	in.Progress = showProgress(cmd, "Writing pages")
	err := in.Studies(cmd.Context(), notes, func(name string, study *profile.Study) error {
		html, err := page.Report(study, nil)
		return write(name, html, err)
	})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s in %s, %s. Each holds its student's code, and is for that student alone.\n",
		render.Plural(len(paths), "page"), render.Printable(folder), ranks)
	return nil
}

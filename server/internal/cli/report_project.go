package cli

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/page"
)

// studiedFile is a file as it is, and in each of feature.Styles.
type studiedFile struct {
	result   *analysis.Result
	member   profile.Member
	restyled []restyledFile
}

type restyledFile struct {
	member  profile.Member
	text    []byte // nil where nothing changed
	refused error
}

func projectReport(cmd *cobra.Command, flags *inputFlags, path string, check func([]project.File) error) (string, error) {
	in, err := flags.open(cmd, path)
	if err != nil {
		return "", err
	}
	if err := check(in.files); err != nil {
		return "", err
	}
	lone := in.files[0].Path == filepath.Clean(path)
	// Names are relative, so that a page that is passed on does not show where its author keeps things.
	nameOf := func(file project.File) string {
		if name, err := filepath.Rel(path, file.Path); err == nil && !lone {
			return filepath.ToSlash(name)
		}
		return titleOf(file.Path)
	}
	var files []studiedFile
	err = measureEach(cmd, "Restyling", in.files,
		func(file project.File, result *analysis.Result) studiedFile {
			return studyFile(in.profiler, nameOf(file), result, analysis.Options{Starter: file.Config.Starter})
		},
		func(file studiedFile) error {
			files = append(files, file)
			return nil
		})
	if err != nil {
		return "", err
	}

	profileOf := func(member func(studiedFile) profile.Member) *profile.Profile {
		members := make([]profile.Member, len(files))
		for i, file := range files {
			members[i] = member(file)
		}
		if lone {
			return in.profiler.Member(members[0])
		}
		return in.profiler.Project(members)
	}
	study := page.Study{Title: titleOf(path), Profile: profileOf(func(file studiedFile) profile.Member { return file.member })}
	if skip := study.Profile.Skipped; skip != nil {
		warn(cmd, path+": "+render.Skipped(skip))
	}
	originals := analysis.NewOriginals()
	for i, file := range files {
		originals.Add(analysis.ProjectFile{Path: file.member.Path, Summary: file.member.Summary})
		options := analysis.FindingOptions{Disabled: in.files[i].Config.Disable, Originals: originals, Path: file.member.Path}
		study.Files = append(study.Files, page.File{Name: file.member.Path, Result: file.result, Findings: profile.Findings(file.result, options)})
	}
	for i, style := range feature.Styles {
		after := profileOf(func(file studiedFile) profile.Member { return file.restyled[i].member })
		restyle := page.Restyle{Style: style, Comparison: profile.Compare(study.Profile, after)}
		for _, file := range files {
			if restyled := file.restyled[i]; restyled.refused != nil {
				restyle.Refused = append(restyle.Refused, restyled.refused)
			} else if restyled.text != nil {
				restyle.Changed = append(restyle.Changed, page.Rewritten{Name: file.member.Path, Before: file.result.Text.Bytes(), After: restyled.text})
			}
		}
		study.Restyles = append(study.Restyles, restyle)
	}
	return page.Report(study)
}

func titleOf(path string) string {
	if path == standardInput {
		return "Standard input"
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return filepath.Base(path)
}

func studyFile(profiler profile.Profiler, name string, result *analysis.Result, options analysis.Options) studiedFile {
	file := studiedFile{result: result, member: profiler.Keep(name, result)}
	if result.Skipped != nil {
		file.restyled = slices.Repeat([]restyledFile{{member: file.member}}, len(feature.Styles))
		return file
	}
	restyler := result.Restyler(options)
	defer restyler.Close()
	for _, style := range feature.Styles {
		after, err := restyler.In(style)
		restyled := restyledFile{member: file.member, refused: err}
		if err == nil && !bytes.Equal(after.Text.Bytes(), result.Text.Bytes()) {
			restyled.member, restyled.text = profiler.Keep(name, after), after.Text.Bytes()
		}
		file.restyled = append(file.restyled, restyled)
	}
	return file
}

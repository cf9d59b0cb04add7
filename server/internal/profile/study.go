package profile

import (
	"bytes"
	"context"
	"path/filepath"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Study is what a report shows of a file or a project: its profile, its source and findings, and each restyle's effect.
// Its paths are relative, so that a report that is passed on does not show where its author keeps things.
type Study struct {
	Title    string
	Profile  *Profile
	Advice   *Advice
	Files    []StudiedFile // in path order, the skipped ones too
	Restyles []Restyle     // one for each of feature.Styles
}

// StudiedFile is a file's text and findings.
type StudiedFile struct {
	Measured
	Findings []Finding
}

// Restyle is what one style does to all the files.
type Restyle struct {
	Style *measure.Restyle
	*Comparison
	Changed []Rewritten
	Refused []error // one for each file that was left alone
}

// Rewritten is a file before and after a restyle.
type Rewritten struct {
	Path          string
	Before, After []byte
}

// Study studies a batch of one path. A file that is named by itself is profiled as a file, and goes by the title.
func (b Batch) Study(ctx context.Context, title string) (*Study, error) {
	lone := b.Files[0].Path == filepath.Clean(b.Paths[0])
	type measured struct {
		file     Measured
		restyled []restyledFile
	}
	var files []Measured
	var restyled [][]restyledFile // by file, then by style
	err := Each(ctx, b.Progress, b.Files,
		func(onDisk project.File) measured {
			file := Measure(onDisk)
			if file.Path = title; !lone {
				file.Path = relative(b.Paths[0], onDisk.Path)
			}
			return measured{file, b.inEachStyle(file, analysis.Options{Starter: onDisk.Config.Starter})}
		},
		func(m measured) error {
			files, restyled = append(files, m.file), append(restyled, m.restyled)
			return nil
		})
	if err != nil {
		return nil, err
	}

	review := b.Profiler.Review(files)
	study, profileOf := &Study{Title: title, Profile: review.Project, Advice: review.Advice()}, b.Project
	if lone {
		profileOf = func(members []Member) *Profile { return b.Member(members[0]) }
		study.Profile = b.Member(review.Files[0].Member)
	}
	for i, file := range files {
		study.Files = append(study.Files, StudiedFile{file, review.Files[i].Findings})
	}
	for s, restyle := range style.Restyles {
		restyle, members := Restyle{Style: restyle}, make([]Member, len(files))
		for i, file := range files {
			members[i] = review.Files[i].Member
			if after := restyled[i][s]; after.refused != nil {
				restyle.Refused = append(restyle.Refused, after.refused)
			} else if after.text != nil {
				members[i] = after.member
				restyle.Changed = append(restyle.Changed, Rewritten{file.Path, file.Text.Bytes(), after.text})
			}
		}
		restyle.Comparison = Compare(study.Profile, profileOf(members))
		study.Restyles = append(study.Restyles, restyle)
	}
	return study, nil
}

func relative(root, path string) string {
	if name, err := filepath.Rel(root, path); err == nil {
		return filepath.ToSlash(name)
	}
	return filepath.Base(path)
}

// restyledFile is a file in one style. The zero value says that nothing changed.
type restyledFile struct {
	member  Member
	text    []byte
	refused error
}

func (p Profiler) inEachStyle(file Measured, options analysis.Options) []restyledFile {
	restyled := make([]restyledFile, len(style.Restyles))
	if file.Skipped != nil {
		return restyled
	}
	restyler := file.Restyler(options)
	defer restyler.Close()
	for i, restyle := range style.Restyles {
		if after, err := restyler.In(restyle); err != nil {
			restyled[i].refused = err
		} else if !bytes.Equal(after.Text.Bytes(), file.Text.Bytes()) {
			restyled[i] = restyledFile{member: p.Keep(file.Path, after), text: after.Text.Bytes()}
		}
	}
	return restyled
}

package profile

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Study is what a report shows of a file or a project: its profile, its source and findings, and each restyle's effect.
// Its paths are relative, so that a report that is passed on does not show where its author keeps things.
type Study struct {
	Title    string
	Profile  *Profile
	Advice   *Advice
	Files    []StudiedFile // in path order, the skipped ones too
	Restyles []Restyle     // one for each of style.Restyles

	prepared  []*Prepared
	textBytes int
	hasDiffs  []atomic.Bool // by restyle; set once no more restyled texts are needed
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
	Changed int        // files
	Diffs   []FileDiff // of the first of them, until there are more than MostDiffLines
	Refused []error    // one for each file that was left alone

	members   []Member // by file
	diffLines int
}

// FileDiff is the hunks of a unified diff.
type FileDiff struct{ Path, Hunks string }

// MostDiffLines is enough to see what a restyle does. Some change every line of a project.
const MostDiffLines = 300

// Study studies a batch of one path. A file that is named by itself is profiled as a file, and goes by the title.
func (b Batch) Study(ctx context.Context, title string) (*Study, error) {
	lone := b.Files[0].Path == filepath.Clean(b.Paths[0])
	study := &Study{Title: title, hasDiffs: make([]atomic.Bool, len(style.Restyles))}
	for _, restyle := range style.Restyles {
		study.Restyles = append(study.Restyles, Restyle{Style: restyle})
	}
	err := Each(ctx, b.Progress, b.Files,
		func(onDisk project.File) restyledFile {
			if lone {
				return study.inEachStyle(b.Profiler, onDisk, title)
			}
			return study.inEachStyle(b.Profiler, onDisk, relative(b.Paths[0], onDisk.Path))
		},
		func(file restyledFile) error {
			study.add(file)
			return nil
		})
	if err != nil {
		return nil, err
	}
	study.conclude(b.Profiler, lone)
	return study, nil
}

// Marks take four times the memory of their text. Past so much text, it is measured again when its places are asked for.
const mostMarkedBytes = 1 << 20

// add takes the next file, and keeps none of its restyled texts.
func (s *Study) add(file restyledFile) {
	if s.textBytes += len(file.Text.Bytes()); s.textBytes > mostMarkedBytes {
		file.Result = file.WithoutMarks()
	}
	s.Files, s.prepared = append(s.Files, StudiedFile{Measured: file.Measured}), append(s.prepared, file.prepared)
	for i, after := range file.versions {
		r := &s.Restyles[i]
		r.members = append(r.members, after.member)
		if after.refused != nil {
			r.Refused = append(r.Refused, after.refused)
		}
		if !after.changed {
			continue
		}
		if r.Changed++; r.diffLines <= MostDiffLines {
			_, hunks, _ := strings.Cut(Diff("", file.Text.Bytes(), after.text), "\n@@")
			r.Diffs, r.diffLines = append(r.Diffs, FileDiff{file.Path, "@@" + hunks}), r.diffLines+strings.Count(hunks, "\n")
			s.hasDiffs[i].Store(r.diffLines > MostDiffLines)
		}
	}
}

func (s *Study) conclude(p Profiler, lone bool) {
	review, profileOf := p.Decide(nil, s.prepared), p.Project
	s.Profile, s.Advice, s.prepared = review.Project, review.Advice(), nil
	if lone {
		profileOf = func(members []Member) *Profile { return p.Member(members[0]) }
		s.Profile = p.Member(review.Files[0].Member)
	}
	for i, file := range review.Files {
		s.Files[i].Findings = file.Findings
	}
	for i := range s.Restyles {
		r := &s.Restyles[i]
		r.Comparison, r.members = Compare(s.Profile, profileOf(r.members).withoutFiles()), nil
	}
}

func relative(root, path string) string {
	if name, err := filepath.Rel(root, path); err == nil {
		return filepath.ToSlash(name)
	}
	return filepath.Base(path)
}

type restyledFile struct {
	Measured
	prepared *Prepared
	versions []version // by style
}

// version is a file in one style.
type version struct {
	member  Member
	changed bool
	text    []byte // for a diff
	refused error
}

func (s *Study) inEachStyle(p Profiler, onDisk project.File, path string) restyledFile {
	var restyler analysis.Restyler
	defer restyler.Close()
	file := Measured{Path: path, Result: onDisk.MeasureBy(restyler.File), Options: onDisk.Config.FindingOptions()}
	prepared := p.Prepare(file)
	versions := slices.Repeat([]version{{member: prepared.Member}}, len(style.Restyles))
	if file.Skipped != nil {
		return restyledFile{file, prepared, versions}
	}
	for i, restyle := range style.Restyles {
		if after, err := restyler.In(restyle); err != nil {
			versions[i].refused = err
		} else if !bytes.Equal(after.Text.Bytes(), file.Text.Bytes()) {
			versions[i] = version{member: p.Keep(file.Path, after), changed: true}
			if versions[i].member.Summary = dataset.ForSumming(after); !s.hasDiffs[i].Load() {
				versions[i].text = after.Text.Bytes()
			}
		}
	}
	return restyledFile{file, prepared, versions}
}

// Package history measures a project at several points in time, and finds what changed for the better or the worse.
package history

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

// MaxPoints is the most commits that are measured. A longer history is sampled.
const MaxPoints = 300

// ErrNoJava is in the error for a path that has no Java in any commit.
var ErrNoJava = errors.New("no commit has Java files to measure there")

// Commit is one of git's.
type Commit = git.Commit

// Moment is a point in time: a commit, or else a file or a folder that stands for one.
type Moment struct {
	Commit *Commit
	Path   string
}

// Timeline is the files of a project at each moment, listed and not yet measured. Close it after use.
type Timeline struct {
	Extent
	moments    []listedMoment
	versions   []*version // in the order of their first use
	repository *git.Repository

	byContent map[content]*version
	latest    map[string]*version // by path
	byPlace   map[place]*placed
}

// Extent says what a history covers.
type Extent struct {
	Path string // of today's project
	// Commits counts those that change Java, and is 0 for a series of paths.
	Commits int
	Shallow bool // older commits are not in this clone
}

// Sampled reports whether some of the commits were passed over.
func (e Extent) Sampled() bool { return e.Commits > MaxPoints }

type listedMoment struct {
	Moment
	files    []*placed // in path order
	versions int       // how many are needed up to here
}

// content is what decides a file's measurements. Its name does not, so a rename costs nothing.
type content struct {
	id     string
	config *project.Config
}

type place struct {
	path string
	*version
}

// placed is a version under one of its names.
type placed struct {
	place
	lastUse  int
	prepared *profile.Prepared
}

func newTimeline(path string) *Timeline {
	return &Timeline{Extent: Extent{Path: path}, byContent: map[content]*version{}, latest: map[string]*version{}, byPlace: map[place]*placed{}}
}

// OfRepository lists the commits that change the Java at a path.
func OfRepository(ctx context.Context, finder project.Finder, path string) (*Timeline, error) {
	r, err := openRevisions(ctx, finder, path)
	if err != nil {
		return nil, err
	}
	t := newTimeline(path)
	t.repository, t.Shallow = r.Repository, r.Shallow
	if err := t.addCommits(ctx, r); err != nil {
		t.Close()
		return nil, project.PathError(path, err)
	}
	return t, nil
}

func (t *Timeline) addCommits(ctx context.Context, r *revisions) error {
	commits, total, err := r.Log(ctx, r.today.File, MaxPoints)
	if err != nil {
		return err
	}
	t.Commits = total
	for i, commit := range commits {
		if i%git.CommitsAhead == 1 {
			r.tree.ReadAhead(commits[i:min(i+git.CommitsAhead, len(commits))])
		}
		files, err := r.list(ctx, commit)
		if err != nil {
			return err
		}
		t.add(Moment{Commit: &commit}, files)
	}
	if t.moments == nil {
		return ErrNoJava
	}
	blobs := make([]string, len(t.versions))
	for i, v := range t.versions {
		blobs[i] = v.id
	}
	r.ExpectBlobs(blobs)
	return nil
}

// OfPaths takes each file or folder for a point in time. The settings of the last hold for all.
func OfPaths(ctx context.Context, finder project.Finder, paths []string) (*Timeline, error) {
	today, err := finder.Today(paths[len(paths)-1])
	if err != nil {
		return nil, err
	}
	t := newTimeline(today.Path)
	for _, path := range paths {
		files := []project.File{{Path: today.Path, Config: today.Config, Load: func() ([]byte, error) { return project.ReadRaw(path) }}}
		info, err := os.Stat(path)
		if err != nil {
			return nil, project.PathError(path, err)
		} else if !project.IsPlainFile(info.Mode()) {
			if files, err = today.List(ctx, project.OnDisk(path).FS); err != nil {
				return nil, project.PathError(path, err)
			}
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("no Java files to measure in %s", path)
		}
		listed := make([]*listedFile, len(files))
		for i, file := range files {
			name, _ := filepath.Rel(today.Path, file.Path)
			file.Path = filepath.Join(path, name)
			listed[i] = &listedFile{File: file}
			if raw, err := file.Bytes(); file.Skip == nil && err == nil {
				listed[i].id = fmt.Sprintf("%x", sha256.Sum256(raw))
			}
		}
		t.add(Moment{Path: path}, listed)
	}
	return t, nil
}

// add takes the next moment. A commit counts only if it changes what is measured.
func (t *Timeline) add(moment Moment, files []*listedFile) {
	var before []*placed
	if t.moments != nil {
		before = t.moments[len(t.moments)-1].files
	}
	listed := make([]*placed, 0, len(files))
	for _, file := range files {
		if file.id == "" {
			continue
		} else if file.placed == nil {
			file.placed = t.place(file.File, file.id)
		}
		listed = append(listed, file.placed)
	}
	if moment.Commit != nil && (len(listed) == 0 || slices.Equal(listed, before)) {
		return
	}
	for _, file := range listed {
		file.lastUse = len(t.moments)
	}
	t.moments = append(t.moments, listedMoment{moment, listed, len(t.versions)})
}

func (t *Timeline) place(file project.File, id string) *placed {
	key := content{id, file.Config}
	if t.byContent[key] == nil {
		v := &version{file: file, id: id, index: len(t.versions)}
		v.follow(t.latest[file.Path])
		t.byContent[key], t.latest[file.Path], t.versions = v, v, append(t.versions, v)
	}
	at := place{file.Path, t.byContent[key]}
	if t.byPlace[at] == nil {
		t.byPlace[at] = &placed{place: at}
		at.names = append(at.names, t.byPlace[at])
	}
	return t.byPlace[at]
}

// Configs gives the settings that hold for the files.
func (t *Timeline) Configs() (configs []*project.Config) {
	for _, v := range t.versions {
		if !slices.Contains(configs, v.file.Config) {
			configs = append(configs, v.file.Config)
		}
	}
	return configs
}

// Close lets go of the repository.
func (t *Timeline) Close() {
	if t.repository != nil {
		t.repository.Close()
	}
}

package history

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

// listedFile is a file at one or more moments.
type listedFile struct {
	project.File
	id     string  // of its content; empty if that cannot be read
	placed *placed // once a timeline has it
}

// listedFolder is what a walk took in and below a folder, which follows from its path and its id.
type listedFolder struct {
	id      string
	own     []*listedFile // in path order, as are all
	all     []*listedFile
	entries int
}

// list gives the files of a commit. One that is as in the last listed commit is the same value.
func (r *revisions) list(ctx context.Context, commit git.Commit) (files []*listedFile, err error) {
	r.tree = r.Tree(commit, r.tree)
	if r.today.File == "" {
		files, err = r.listFolder(ctx, r.today.Walk(r.tree), ".")
	} else if id := r.tree.Blob(r.today.File); id != "" {
		files = []*listedFile{r.listed(project.File{Path: r.today.Path, Config: r.today.Config}, id)}
	}
	return files, cmp.Or(r.Err(), err)
}

func (r *revisions) listFolder(ctx context.Context, walk *project.Walk, dir string) ([]*listedFile, error) {
	before, now := r.folders[dir], listedFolder{id: r.tree.FolderID(dir)}
	if now.id == before.id {
		return before.all, walk.Count(before.entries)
	}
	entriesAbove := walk.Entries()
	files, below, err := walk.Level(ctx, dir)
	if err != nil {
		return nil, err
	}
	now.own = r.ownFiles(files, before.own)
	var runs [][]*listedFile // each lies together in path order
	for _, folder := range below {
		if run, err := r.listFolder(ctx, walk, folder); err != nil {
			return nil, err
		} else if len(run) > 0 {
			runs = append(runs, run)
		}
	}
	if now.all = now.own; runs != nil {
		runs = slices.AppendSeq(runs, slices.Chunk(now.own, 1))
		slices.SortFunc(runs, func(a, b []*listedFile) int { return project.ComparePaths(a[0].Path, b[0].Path) })
		now.all = slices.Concat(runs...)
	}
	now.entries = walk.Entries() - entriesAbove
	r.folders[dir] = now
	return now.all, nil
}

// ownFiles takes those of one folder, and keeps what it can of an earlier version's.
func (r *revisions) ownFiles(files []project.File, before []*listedFile) []*listedFile {
	own, dir := make([]*listedFile, len(files)), strings.TrimSuffix(filepath.Join(r.today.Dir, "_"), "_")
	for i, file := range files {
		for len(before) > 0 && project.ComparePaths(before[0].Path, file.Path) < 0 {
			before = before[1:]
		}
		if id := r.tree.Blob(filepath.ToSlash(strings.TrimPrefix(file.Path, dir))); len(before) > 0 && before[0].Path == file.Path && before[0].id == id {
			own[i], before = before[0], before[1:]
		} else {
			own[i] = r.listed(file, id)
		}
	}
	return own
}

func (r *revisions) listed(file project.File, id string) *listedFile {
	file.Load = loader(r.Repository, id)
	return &listedFile{File: file, id: id}
}

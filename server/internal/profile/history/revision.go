package history

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

// maxEntries is the most files and folders in one commit. A tiny repository can list one folder endlessly within others.
const maxEntries = 200_000

// revisions lists a path's files at commits, under today's settings.
type revisions struct {
	*git.Repository
	today *project.Today
	tree  *git.Tree // the latest that was listed
}

func openRevisions(ctx context.Context, finder project.Finder, path string) (*revisions, error) {
	finder.MaxEntries = maxEntries
	today, err := finder.Today(path)
	if err != nil {
		return nil, err
	}
	repository, err := git.Open(ctx, today.Dir)
	return &revisions{Repository: repository, today: today}, project.PathError(path, err)
}

// list gives the files of a commit, and the id of each one's content.
func (r *revisions) list(ctx context.Context, commit git.Commit) (files []project.File, blobs []string, err error) {
	r.tree = r.Tree(commit, r.tree)
	if r.today.File == "" {
		files, err = r.today.List(ctx, r.tree)
	} else if r.tree.Blob(r.today.File) != "" {
		files = []project.File{{Path: r.today.Path, Config: r.today.Config}}
	}
	blobs = make([]string, len(files))
	dir := strings.TrimSuffix(filepath.Join(r.today.Dir, "_"), "_")
	for i := range files {
		blob := r.tree.Blob(filepath.ToSlash(strings.TrimPrefix(files[i].Path, dir)))
		blobs[i], files[i].Load = blob, loader(r.Repository, blob)
	}
	return files, blobs, cmp.Or(r.Err(), err)
}

func loader(r *git.Repository, blob string) func() ([]byte, error) {
	return func() ([]byte, error) {
		raw, err := r.ReadBlob(blob)
		if err != nil || len(raw) <= analysis.MaxBytes {
			return raw, err
		}
		return project.ReadStream(bytes.NewReader(raw)) // for its refusal
	}
}

// LastCommitted measures a file as it is in the last commit, or gives nil.
func LastCommitted(ctx context.Context, file project.File) *analysis.Result {
	r, err := git.Open(ctx, filepath.Dir(file.Path))
	if err != nil {
		return nil
	}
	defer r.Close()
	commit, err := r.Resolve(ctx, "HEAD")
	if err != nil {
		return nil
	}
	blob := r.Tree(commit, nil).Blob(filepath.Base(file.Path))
	if blob == "" {
		return nil
	}
	file.Load = loader(r, blob)
	return file.Measure()
}

// Revision is a path's files at one commit. They can be read until it is closed, and Err then says if that failed.
type Revision struct {
	*git.Repository
	Commit git.Commit
	Files  []project.File
}

// AtRevision lists the Java files that a path had at a revision such as HEAD~2. There may be none.
func AtRevision(ctx context.Context, finder project.Finder, revision, path string) (*Revision, error) {
	r, err := openRevisions(ctx, finder, path)
	if err != nil {
		return nil, err
	}
	found := &Revision{Repository: r.Repository}
	if found.Commit, err = r.Resolve(ctx, revision); err == nil {
		found.Files, _, err = r.list(ctx, found.Commit)
	} else if errors.Is(err, git.ErrNoRevision) && r.Shallow {
		err = fmt.Errorf("%w in this shallow clone; git fetch --unshallow gets its older commits", err)
	}
	if err != nil {
		r.Close()
		return nil, project.PathError(path, err)
	}
	return found, nil
}

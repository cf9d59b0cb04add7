package history

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/project/git"
)

// maxEntries is the most files and folders in one commit. A tiny repository can list one folder endlessly within others.
const maxEntries = 200_000

// revisions lists a path's files at commits, under today's settings.
type revisions struct {
	*git.Repository
	today   *project.Today
	tree    *git.Tree               // the latest that was listed
	folders map[string]listedFolder // by name, as each was last listed
}

func openRevisions(ctx context.Context, finder project.Finder, path string) (*revisions, error) {
	finder.MaxEntries = maxEntries
	today, err := finder.Today(path)
	if err != nil {
		return nil, err
	}
	repository, err := git.Open(ctx, today.Dir)
	return &revisions{Repository: repository, today: today, folders: map[string]listedFolder{}}, project.PathError(path, err)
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
		var files []*listedFile
		files, err = r.list(ctx, found.Commit)
		for _, file := range files {
			found.Files = append(found.Files, file.File)
		}
	} else if errors.Is(err, git.ErrNoRevision) && r.Shallow {
		err = fmt.Errorf("%w in this shallow clone; git fetch --unshallow gets its older commits", err)
	}
	if err != nil {
		r.Close()
		return nil, project.PathError(path, err)
	}
	return found, nil
}

// Package git reads commits and their files through the git program, and loose objects from the disk.
//
// A repository can come from anyone, so nothing that it names may run. Only rev-parse, rev-list and cat-file are used,
// on objects: they write nothing, and have no use for the index, hooks, attributes or signatures.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The reasons why a path has no history at all.
var (
	ErrNoGit        = errors.New("git is not on PATH")
	ErrNoRepository = errors.New("not in a git repository")
	ErrNoCommits    = errors.New("its repository has no commits yet")
)

var errIncomplete = errors.New("the repository lacks some of its files, as a partial clone does; " +
	"traitlens fetches nothing, so clone it again without --filter")

// Repository is a repository as seen from one of its folders. It is safe for concurrent use.
type Repository struct {
	// Shallow is set in a clone that lacks its oldest commits.
	Shallow bool

	dir     string
	prefix  string // of dir in the repository, with a final slash unless it is empty
	head    string
	objects objects
}

// Open finds the repository that a folder lies in. Close it after use; the context ends its work too.
func Open(ctx context.Context, dir string) (*Repository, error) {
	r := &Repository{dir: dir}
	out, err := r.output(ctx, "rev-parse", "--is-shallow-repository", "--show-prefix", "--verify", "--quiet", "HEAD")
	if silent(err) {
		return nil, ErrNoCommits
	} else if err != nil {
		return nil, err
	}
	shallow, rest, _ := strings.Cut(out, "\n")
	last := strings.LastIndexByte(rest, '\n') // a folder's name can hold a line end
	r.Shallow, r.prefix, r.head = shallow == "true", rest[:max(last, 0)], rest[last+1:]
	r.objects.loose, r.objects.command = looseObjectsOf(dir), r.command(ctx, "cat-file", "--batch")
	return r, nil
}

// Err gives the first failure to read a folder or a file. A walk passes over those, but a point in time must be whole.
func (r *Repository) Err() error { return r.objects.failure() }

// Close ends the process that reads objects.
func (r *Repository) Close() { r.objects.close() }

func (r *Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{
		"-C", filepath.Clean(r.dir), "--no-pager", "--no-optional-locks",
		"-c", "core.fsmonitor=", // a revision such as :name makes git read the index
		"-c", "core.deltaBaseCacheLimit=8m", "-c", "core.packedGitWindowSize=8m", "-c", "core.packedGitLimit=32m",
	}, args...)...)
	command.Env = append(slices.DeleteFunc(os.Environ(), redirectsGit),
		"LC_ALL=C", "LANGUAGE=C", // its messages are matched
		"GIT_FLUSH=0", // rev-list would wake its reader for each commit
		// A partial clone would fetch through a program that it names. The second stops a git too old for the first.
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	command.Stderr = new(bytes.Buffer)
	return command
}

// redirectsGit picks out what a hook inherits, such as GIT_DIR. The user's own configuration stays, for safe.directory.
func redirectsGit(variable string) bool {
	name, isGits := strings.CutPrefix(strings.ToUpper(variable), "GIT_")
	return isGits && !strings.HasPrefix(name, "CONFIG_") && !strings.HasPrefix(name, "CEILING_") && !strings.HasPrefix(name, "DISCOVERY_")
}

func (r *Repository) output(ctx context.Context, args ...string) (string, error) {
	command := r.command(ctx, args...)
	out, err := command.Output()
	return strings.TrimSuffix(string(out), "\n"), explain(command, err)
}

// silent reports whether git said no, as --verify --quiet does, and did not fail.
func silent(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// explain words the failure of a command that has ended.
func explain(command *exec.Cmd, err error) error {
	if err == nil || silent(err) {
		return err
	}
	said := strings.TrimSpace(command.Stderr.(*bytes.Buffer).String())
	switch {
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, exec.ErrDot):
		return ErrNoGit
	case strings.Contains(said, "not a git repository (or any"):
		return ErrNoRepository
	case strings.Contains(said, "promisor remote"), strings.Contains(said, "lazy fetching"):
		return errIncomplete
	case said == "":
		return fmt.Errorf("git: %w", err)
	}
	return errors.New("git says: " + strings.TrimPrefix(said, "fatal: "))
}

package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Commit is what is shown of one. It has no author, as a history is the project's.
type Commit struct {
	ID      string
	Date    time.Time // when it was committed, in that place's zone
	Subject string    // the user's text
	tree    string
}

// ShortID is the ID as people quote it.
func (c Commit) ShortID() string { return c.ID[:7] }

// ErrNoRevision is the error of Resolve for a name that is no commit's.
var ErrNoRevision = errors.New("no such revision")

// Resolve gives the commit that a revision such as HEAD~2 or a tag names.
func (r *Repository) Resolve(ctx context.Context, revision string) (commit Commit, err error) {
	if strings.HasPrefix(revision, "-") || strings.HasPrefix(revision, "^") {
		return commit, ErrNoRevision
	}
	id, err := r.output(ctx, "rev-parse", "--verify", "--quiet", revision)
	if silent(err) {
		return commit, ErrNoRevision
	} else if err != nil {
		return commit, err
	}
	if err = r.eachCommit(ctx, func(c Commit) { commit = c }, "--max-count=1", id, "--"); err == nil && commit.ID == "" {
		err = ErrNoRevision // it names a file or a folder
	}
	return commit, err
}

// Log lists the commits that change a file of the repository's folder, or with "" any Java file in it, oldest first.
// It follows first parents, so a merged branch counts as its merge. Of more than most commits it takes an even
// sample, with the first and the last.
func (r *Repository) Log(ctx context.Context, file string, most int) (commits []Commit, total int, err error) {
	pathspec := ":(icase)*.java"
	if file != "" {
		pathspec = ":(literal)" + file
	}
	var oldest Commit
	stride := 1
	err = r.eachCommit(ctx, func(c Commit) {
		if total%stride == 0 && len(commits) == most { // every other one goes, so the list never grows
			for i := range (most + 1) / 2 {
				commits[i] = commits[2*i]
			}
			commits, stride = commits[:(most+1)/2], 2*stride
		}
		if total%stride == 0 {
			commits = append(commits, c)
		}
		oldest, total = c, total+1
	}, "--first-parent", r.head, "--", pathspec)
	if total > 0 && commits[len(commits)-1].ID != oldest.ID {
		commits = append(commits[:min(len(commits), most-1)], oldest)
	}
	slices.Reverse(commits)
	return commits, total, err
}

// longestSubject is in bytes. A message without an empty line is all subject.
const longestSubject = 500

func (r *Repository) eachCommit(ctx context.Context, use func(Commit), args ...string) error {
	command := r.command(ctx, append([]string{"rev-list", "--encoding=UTF-8", "--format=%x00%H %T %cI %s"}, args...)...)
	out, err := start(command)
	if err != nil {
		return err
	}
	for {
		line, err := out.ReadString('\n')
		if err != nil {
			return explain(command, command.Wait())
		}
		if fields := strings.SplitN(line[:len(line)-1], " ", 4); line[0] == 0 && len(fields) == 4 {
			date, _ := time.Parse(time.RFC3339, fields[2]) // git takes a commit whose date is nonsense
			subject := fields[3][:min(len(fields[3]), longestSubject)]
			use(Commit{strings.Clone(fields[0][1:]), date, strings.Clone(strings.ToValidUTF8(subject, "\uFFFD")), strings.Clone(fields[1])})
		}
	}
}

func start(command *exec.Cmd) (*bufio.Reader, error) {
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, fmt.Errorf("git: %w", err)
	}
	return bufio.NewReaderSize(out, 64<<10), explain(command, command.Start())
}

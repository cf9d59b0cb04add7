package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Stamp changes when a commit is made or checked out in the repository of an absolute folder, and is "" where there
// is none. It starts no program, so it is cheap enough to poll.
func Stamp(dir string) string {
	gitDir := findGitDir(dir)
	if gitDir == "" {
		return ""
	}
	stamp := []byte(gitDir)
	for _, name := range []string{"HEAD", "logs/HEAD", "refs/heads", "reftable"} {
		if info, err := os.Stat(filepath.Join(gitDir, name)); err == nil {
			stamp = fmt.Append(stamp, " ", info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

// longestPointer is the size of the largest .git file that is read.
const longestPointer = 8 << 10

func findGitDir(dir string) string {
	found := filepath.Join(dir, ".git")
	info, err := os.Stat(found)
	switch {
	case err != nil && filepath.Dir(dir) == dir:
		return ""
	case err != nil:
		return findGitDir(filepath.Dir(dir))
	case !info.Mode().IsRegular() || info.Size() > longestPointer:
		return found
	}
	pointer, _ := os.ReadFile(found) // of a worktree or a submodule; git says what is wrong with it
	if found = strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:")); filepath.IsAbs(found) {
		return found
	}
	return filepath.Join(dir, found)
}

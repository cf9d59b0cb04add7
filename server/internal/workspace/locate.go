package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/traitlens/traitlens/server/internal/project"
)

// An editor can name a file through a link, in another letter case, or in NFC where the disk holds NFD.

// locate gives the path by which a walk of a workspace folder finds a file, or the path itself where none does.
func locate(roots []string, path string) string {
	if path == "" {
		return ""
	}
	named := existing(path)
	for _, candidate := range []string{followLinks(named), named} { // a walk prefers a file's own name to a link's
		for dir := filepath.Dir(candidate); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if i := slices.IndexFunc(roots, func(root string) bool { return sameFile(root, dir) }); i >= 0 {
				relative, _ := filepath.Rel(dir, candidate)
				if found := asListed(roots[i], filepath.Join(roots[i], relative)); project.IsJava(found) && !project.LeftOut(roots[i], found) {
					return found
				}
				break
			}
		}
	}
	return named
}

// existing gives a path as it is if that exists, and else as its folders list it.
func existing(path string) string {
	if _, err := os.Lstat(path); err == nil || path == filepath.Dir(path) {
		return path
	}
	dir := existing(filepath.Dir(path))
	return asListed(dir, filepath.Join(dir, filepath.Base(path)))
}

// asListed gives each part of a path below top the spelling that its folder lists.
func asListed(top, path string) string {
	if path == top || path == filepath.Dir(path) {
		return path
	}
	dir, name := asListed(top, filepath.Dir(path)), filepath.Base(path)
	entries, _ := os.ReadDir(dir) // in a folder that cannot be read, the name stays
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == name }) {
		folded := fold(name)
		if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return fold(e.Name()) == folded }); i >= 0 {
			name = entries[i].Name()
		}
	}
	return filepath.Join(dir, name)
}

// followLinks also takes a file that is yet to be saved.
func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(followLinks(filepath.Dir(path)), filepath.Base(path))
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// fold is the same for all spellings that some file system takes for one name.
func fold(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// affects reports whether changed is path or a folder above it. Both are folded.
func affects(changed, path string) bool {
	rest, ok := strings.CutPrefix(path, changed)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}

package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// expandWildcards does what the shells of Windows leave to each program. What matches nothing stays, as in other shells.
func expandWildcards(args []string) (expanded []string) {
	for _, arg := range args {
		if paths := glob(arg); len(paths) > 0 {
			expanded = append(expanded, paths...)
		} else {
			expanded = append(expanded, arg)
		}
	}
	return expanded
}

// glob passes over hidden files. As Windows users expect, only * and ? are special, and letter case does not count.
func glob(arg string) []string {
	wildcard := strings.IndexAny(arg, "*?")
	if wildcard < 0 || strings.HasPrefix(arg, "-") {
		return nil
	}
	dir, _ := filepath.Split(arg[:wildcard])
	pattern := strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(filepath.ToSlash(filepath.Clean(arg[len(dir):])))
	paths, _ := doublestar.Glob(os.DirFS(cmp.Or(dir, ".")), pattern, doublestar.WithCaseInsensitive(), doublestar.WithNoHidden(), doublestar.WithNoFollow())
	slices.Sort(paths)
	for i := range paths {
		paths[i] = filepath.Join(dir, paths[i])
	}
	return paths
}

package project

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// parseGlob reads a pattern as git does: without a slash it matches at any depth, and it takes in what lies below.
func parseGlob(pattern string) (string, error) {
	glob := strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/"), "/")
	if strings.HasPrefix(glob, "!") {
		return "", fmt.Errorf("%q starts with !, but a pattern cannot bring files back", pattern)
	}
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return "", fmt.Errorf("%q is not a glob pattern", pattern)
	}
	if !strings.Contains(glob, "/") {
		return "**/" + glob, nil
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), nil
}

// Excludes reports whether the settings leave out a file or a folder.
func (c *Config) Excludes(path string) bool {
	if len(c.exclude) == 0 {
		return false
	}
	path, ok := relativeTo(filepath.Dir(c.Path), path)
	for ; ok && path != "."; path = filepath.Dir(path) {
		for _, glob := range c.exclude {
			if doublestar.MatchUnvalidated(glob, filepath.ToSlash(path)) {
				return true
			}
		}
	}
	return false
}

package project

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/traitlens/traitlens/analysis"
	"golang.org/x/text/unicode/norm"
)

// pattern is an entry of the setting exclude.
type pattern struct {
	glob        string // from the settings' folder
	foldersOnly bool
}

// parsePattern reads a line of a .gitignore. It also takes Windows' separators, a leading ./ and {a,b}.
func parsePattern(line string) (pattern, error) {
	glob := norm.NFC.String(strings.TrimSpace(line))
	if strings.HasPrefix(glob, "!") {
		return pattern{}, fmt.Errorf("%q starts with !, but a pattern cannot bring files back", line)
	}
	// A backslash escapes what a name can hold. Before anything else it is a separator.
	glob = regexp.MustCompile(`\\[^][{}!# ]|\\$`).ReplaceAllStringFunc(glob, func(found string) string { return "/" + found[1:] })
	glob = regexp.MustCompile(`\*{3,}`).ReplaceAllString(glob, "**")
	glob, foldersOnly := strings.CutSuffix(glob, "/")
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return pattern{}, fmt.Errorf("%q is not a glob pattern", line)
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = translateClasses(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"))
	// A final ** is what lies in a folder, and never a file of that name.
	if folder, ok := strings.CutSuffix(glob, "/**"); ok && !foldersOnly && !strings.HasSuffix(folder, "**") {
		glob, foldersOnly = folder, true
	} else if path.Base(glob) == "**" {
		glob += "/*"
	}
	return pattern{glob, foldersOnly}, nil
}

// translateClasses spells out what git's character classes have and doublestar's lack: POSIX's names,
// and that a negated class matches no slash.
func translateClasses(glob string) string {
	return strings.NewReplacer(`\[`, `\[`, "[!", "[!/-/", "[^", "[!/-/",
		"[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9",
		"[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t", "[:blank:]", " \t").Replace(glob)
}

// ExcludedBySettings is the reason to skip a file that Excludes.
var ExcludedBySettings = &analysis.Skip{Kind: Excluded, Detail: "by " + ConfigName}

// Excludes reports whether the settings leave out a file.
func (c *Config) Excludes(file string) bool { return c.excludes(file, false) }

func (c *Config) excludes(file string, isFolder bool) bool {
	if len(c.exclude) == 0 {
		return false
	}
	relative, inside := relativeTo(filepath.Dir(c.Path), file)
	for name := norm.NFC.String(filepath.ToSlash(relative)); inside && name != "."; name, isFolder = path.Dir(name), true {
		if slices.ContainsFunc(c.exclude, func(p pattern) bool {
			return (isFolder || !p.foldersOnly) && doublestar.MatchUnvalidated(p.glob, name)
		}) {
			return true
		}
	}
	return false
}

package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// IsJava reports whether a path ends in .java, in any letter case.
func IsJava(path string) bool { return strings.EqualFold(filepath.Ext(path), ".java") }

// LeftOut reports whether a walk of root passes over a file or a folder: it lies outside root, or is hidden
// or build output. The settings can leave out more; see Config.Excludes.
func LeftOut(root, path string) bool {
	relative, ok := relativeTo(root, path)
	for ; ok && relative != "."; relative = filepath.Dir(relative) {
		if IsHidden(filepath.Base(relative)) || isOutput(root, filepath.Join(root, relative)) {
			return true
		}
	}
	return !ok
}

// IsHidden reports whether a file or a folder of this name is hidden.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }

// isOutput reports whether a folder holds what a tool made or fetched. Sources can use the same names.
func isOutput(root, dir string) bool {
	switch filepath.Base(dir) {
	case "node_modules":
		return true
	case "build", "target", "out", "bin", "dist":
		return !isPackage(dir) && !liesInSources(root, dir)
	}
	return false
}

var packageLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\r\n/])[ \t]*package\s+([^\s;]+)\s*;`)
})

// isPackage reports whether the first Java file below a folder has that folder in the name of its package.
func isPackage(dir string) (named bool) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && IsPlainFile(entry.Type()) && IsJava(path) && !IsHidden(entry.Name()) {
			text, _ := Read(path)
			if match := packageLine().FindSubmatch(text); match != nil {
				folders, _ := filepath.Rel(filepath.Dir(dir), filepath.Dir(path))
				named = strings.HasSuffix("."+string(match[1]), "."+strings.ReplaceAll(filepath.ToSlash(folders), "/", "."))
			}
			return fs.SkipAll
		}
		return nil
	})
	return named
}

// liesInSources reports whether a folder is within a src folder, with no build script beside it.
func liesInSources(root, dir string) bool {
	relative, _ := relativeTo(filepath.Join(root, ".."), dir)
	if !slices.Contains(strings.Split(filepath.ToSlash(relative), "/"), "src") {
		return false
	}
	return !slices.ContainsFunc([]string{"pom.xml", "build.gradle", "build.gradle.kts", "build.xml", ".classpath"}, func(script string) bool {
		_, err := os.Stat(filepath.Join(dir, "..", script))
		return err == nil
	})
}

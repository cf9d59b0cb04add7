package project

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// IsJava reports whether a path ends in .java, in any letter case.
func IsJava(name string) bool { return strings.EqualFold(filepath.Ext(name), ".java") }

// LeftOut reports whether a walk of root passes over a file or a folder: it lies outside root, or is hidden
// or build output. The settings can leave out more; see Config.Excludes.
func LeftOut(root, file string) bool {
	relative, ok := relativeTo(root, file)
	for ; ok && relative != "."; relative = filepath.Dir(relative) {
		if IsHidden(filepath.Base(relative)) || OnDisk(root).isOutput(filepath.ToSlash(relative)) {
			return true
		}
	}
	return !ok
}

// IsHidden reports whether a file or a folder of this name is hidden.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }

// isOutput reports whether a folder holds what a tool made or fetched. Sources can use the same names.
func (f Folder) isOutput(dir string) bool {
	switch path.Base(dir) {
	case "node_modules":
		return true
	case "build", "target", "out", "bin", "dist":
		return !f.IsPackage(dir) && !f.liesInSources(dir)
	}
	return false
}

var packageLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\r\n/])[ \t]*package\s+([^\s;]+)\s*;`)
})

// IsPackage reports whether the first Java file below a folder has that folder in the name of its package.
func (f Folder) IsPackage(dir string) (named bool) {
	_ = fs.WalkDir(f.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && IsPlainFile(entry.Type()) && IsJava(name) && !IsHidden(entry.Name()) {
			raw, _ := f.ReadRaw(name)
			if match := packageLine().FindSubmatch(Encoding{}.Decode(raw)); match != nil {
				folders := path.Base(dir) + strings.TrimPrefix(path.Dir(name), dir)
				named = strings.HasSuffix("."+string(match[1]), "."+strings.ReplaceAll(folders, "/", "."))
			}
			return fs.SkipAll
		}
		return nil
	})
	return named
}

// liesInSources reports whether a folder is within a src folder, with no build script beside it.
func (f Folder) liesInSources(dir string) bool {
	root, _ := filepath.Abs(f.Path)
	if filepath.Base(root) != "src" && !slices.Contains(strings.Split(dir, "/"), "src") {
		return false
	}
	return !slices.ContainsFunc([]string{"pom.xml", "build.gradle", "build.gradle.kts", "build.xml", ".classpath"}, func(script string) bool {
		_, err := fs.Stat(f.FS, path.Join(path.Dir(dir), script))
		return err == nil
	})
}

package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesFile = "THIRD-PARTY-NOTICES.txt"

// notices holds the files with the licence of each part of a build, by the part's name.
type notices map[string][]string

var licenceName = regexp.MustCompile(`(?i)licen[cs]e|copying|copyright|notice`)

// licencesIn lists a folder's licence files, and the files in a folder of licences.
func licencesIn(dir string) []string {
	direct, _ := fs.Glob(os.DirFS(dir), "*")
	nested, _ := fs.Glob(os.DirFS(dir), "*/*")
	var found []string
	for _, name := range slices.Concat(direct, nested) {
		path := filepath.Join(dir, name)
		top, _, _ := strings.Cut(name, "/")
		if info, err := os.Stat(path); err == nil && !info.IsDir() && licenceName.MatchString(top) && filepath.Ext(name) != ".go" {
			found = append(found, path)
		}
	}
	return found
}

// programNotices covers what is linked into the program: Go, modules, C sources and embedded data.
func (r *release) programNotices(p platform) (notices, error) {
	// These come without their licences: the binding's C sources, and a distribution's Go.
	kept := func(name string) []string {
		return []string{filepath.Join(r.root, "internal", "release", "licenses", name+".txt")}
	}
	all := notices{
		"Go":                           kept("Go"),
		"tree-sitter":                  kept("tree-sitter"),
		"tree-sitter-java":             kept("tree-sitter-java"),
		"ICU (headers in tree-sitter)": kept("ICU"),
	}
	if p.os == "windows" {
		all["mingw-w64"] = kept("mingw-w64")
	}

	const format = "{{with .Module}}{{if .Main}}own\t{{$.ImportPath}}\t{{$.Dir}}{{else}}module\t{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := run(r.root, p.goEnvironment(), "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(listed, "\n") {
		fields := strings.Split(line, "\t")
		kind, name, found := fields[0], fields[1], licencesIn(fields[2])
		if kind == "module" {
			all[name] = found
		} else if found != nil {
			all["Data in "+name] = found
		}
	}
	return all, nil
}

// withBundle adds the npm packages that are in the extension's bundle.
func (r *release) withBundle(program notices) (notices, error) {
	var bundle struct{ Inputs map[string]struct{} }
	if err := readJSON(r.extension("out", "inputs.json"), &bundle); err != nil {
		return nil, err
	}
	packageOf := regexp.MustCompile(`^.*node_modules/((?:@[^/]+/)?[^/]+)`)
	all := maps.Clone(program)
	for input := range bundle.Inputs {
		if match := packageOf.FindStringSubmatch(input); match != nil {
			dir := r.extension(match[0])
			version, err := packageVersion(dir)
			if err != nil {
				return nil, err
			}
			all[match[1]+" "+version] = licencesIn(dir)
		}
	}
	return all, nil
}

// write refuses a part that has no licence, so that none ships without one.
func (n notices) write(dir string) error {
	var text strings.Builder
	text.WriteString("traitlens includes the work of others, under these licences.\n")
	for _, name := range slices.Sorted(maps.Keys(n)) {
		if n[name] == nil {
			return fmt.Errorf("found no licence for %s", name)
		}
		fmt.Fprintf(&text, "\n%s\n%s\n", strings.Repeat("=", 80), name)
		for _, path := range n[name] {
			licence, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "\n%s\n", strings.TrimSpace(string(licence)))
		}
	}
	return os.WriteFile(filepath.Join(dir, noticesFile), []byte(text.String()), 0o644)
}

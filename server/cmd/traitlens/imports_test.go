package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

const module = "github.com/traitlens/traitlens/"

// mayImport lists the parts of the program that each part may import. A package belongs to the nearest part above it.
var mayImport = map[string][]string{
	"server/cmd/traitlens":      {"server/internal/cli"},
	"server/internal/cli":       {"server/internal", "analysis", "model"},
	"server/internal/workspace": {"server/internal/profile", "server/internal/project", "analysis", "model/cohort", "=model"},
	"server/internal/lsp":       {"server/internal/workspace", "server/internal/render", "server/internal/profile", "server/internal/project", "analysis", "=model", "model/cohort"},
	"server/internal/render":    {"server/internal/render", "server/internal/profile", "analysis", "=model", "model/cohort", "model/eval"},
	"server/internal/profile":   {"server/internal/profile", "server/internal/project", "server/internal/dataset", "analysis", "=model", "model/cohort"},
	"server/internal/dataset":   {"server/internal/project", "analysis", "model"},
	"server/internal/project":   {"analysis", "=model", "model/cohort"},
	"analysis":                  {"analysis"},
	"analysis/style":            {"analysis/style", "analysis/measure", "analysis/syntax", "analysis/source"},
	"analysis/measure":          {"analysis/syntax", "analysis/source"},
	"analysis/syntax":           {"analysis/source"},
	"analysis/source":           {},
	"model/eval":                {"model/learn", "model/internal", "=model", "model/cohort"},
	"model/learn":               {"model/internal", "=model", "model/cohort"},
	"model/cohort":              {"model/internal"},
	"model":                     {"model/cohort", "model/internal"},
}

// onlyIn gives the one place that may import a library.
var onlyIn = map[string]string{
	"github.com/smacker/go-tree-sitter": "analysis/syntax",
	"go.lsp.dev":                        "server/internal/lsp",
	"github.com/spf13/cobra":            "server/internal/cli",
}

// within reports whether a package is a tree's root or lies in it. A tree that starts with = is that package alone.
func within(path, tree string) bool {
	return "="+path == tree || strings.HasPrefix(path+"/", tree+"/")
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command(testenv.Program(t, "go"), "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".")
	listing, err := list.Output()
	if err != nil || !strings.Contains(string(listing), module+"analysis/syntax ") {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(listing)) {
		imports := strings.Fields(line)
		from, ours := strings.CutPrefix(imports[0], module)
		if !ours {
			continue
		}
		for _, path := range imports[1:] {
			if problem := check(from, path); problem != "" {
				t.Errorf("%s imports %s, but %s", from, path, problem)
			}
		}
	}
}

func check(from, path string) (problem string) {
	part := ""
	for tree := range mayImport {
		if within(from, tree) && len(tree) > len(part) {
			part = tree
		}
	}
	if to, ours := strings.CutPrefix(path, module); ours {
		if !slices.ContainsFunc(mayImport[part], func(tree string) bool { return within(to, tree) }) {
			return "imports run one way (see docs/architecture.md)"
		}
	}
	for library, home := range onlyIn {
		if within(path, library) && !within(from, home) {
			return "only " + home + " may"
		}
	}
	if within(path, "net") && path != "net/url" {
		return "nothing leaves the machine"
	}
	if within(path, "os") && (within(from, "analysis") || within(from, "model")) {
		return "it does no I/O"
	}
	return ""
}

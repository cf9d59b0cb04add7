package profile_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// copies is a project of one program three times over, with the rule for copies switched off in the last.
func copies(t *testing.T) profile.Batch {
	text := sample(t, "Library").Text.Bytes()
	load := func() ([]byte, error) { return text, nil }
	return profile.Batch{Profiler: profile.New(model.Default(), false), Paths: []string{"src"}, Files: []project.File{
		{Path: filepath.Join("src", "A.java"), Load: load, Config: &project.Config{}},
		{Path: filepath.Join("src", "B.java"), Load: load, Config: &project.Config{}},
		{Path: filepath.Join("src", "C.java"), Load: load, Config: &project.Config{Disable: []string{"duplication"}}},
	}}
}

// copiedFrom gives the other files that findings point at.
func copiedFrom(findings []profile.Finding) (paths []string) {
	for _, f := range findings {
		if f.First != nil && f.First.Path != "" {
			paths = append(paths, f.First.Path)
		}
	}
	return slices.Compact(paths)
}

// shown is all of some findings but their link to the project, whose digests keep what was asked of them.
func shown(findings []profile.Finding) (fields []any) {
	for _, f := range findings {
		fields = append(fields, f.Finding.Finding, f.Rule, f.Span, f.Line, f.Column, f.EndColumn, f.LastLine)
	}
	return fields
}

func TestAStreamedReviewEqualsOneInMemory(t *testing.T) {
	batch := copies(t)
	streamed, err := batch.Review(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var measured []profile.Measured
	for _, file := range batch.Files {
		measured = append(measured, profile.Measure(file))
	}
	inMemory := batch.Profiler.Review(measured)
	if !slices.Equal(streamed.Project.Values, inMemory.Project.Values) {
		t.Errorf("the project has %v when streamed, and %v in memory", streamed.Project.Values, inMemory.Project.Values)
	}
	for i, want := range [][]string{nil, {batch.Files[0].Path}, nil} {
		findings := streamed.Files[i].Findings
		if got := copiedFrom(findings); !slices.Equal(got, want) {
			t.Errorf("file %d copies %v, want %v", i, got, want)
		}
		if !reflect.DeepEqual(shown(findings), shown(inMemory.Files[i].Findings)) {
			t.Errorf("file %d has %v when streamed, and %v in memory", i, findings, inMemory.Files[i].Findings)
		}
	}
}

func TestAStudyKeepsOnlyRelativePaths(t *testing.T) {
	study, err := copies(t).Study(t.Context(), "src")
	if err != nil {
		t.Fatal(err)
	}
	if second := study.Files[1]; second.Path != "B.java" || !slices.Equal(copiedFrom(second.Findings), []string{"A.java"}) {
		t.Errorf("%s copies %v", second.Path, copiedFrom(second.Findings))
	}
}

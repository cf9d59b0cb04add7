package analysis_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestDocMismatchesAgreeWithJavac(t *testing.T) {
	skipIfShort(t)
	students, jdk := "classroom/submissions", "java.base/java/io"
	if *everyProgram {
		students, jdk = "classroom-more", *jdkFolder
	}
	t.Run("classroom", func(t *testing.T) { compareWithDocTrees(t, dataSet(t, students)) })
	t.Run("JDK", func(t *testing.T) { compareWithDocTrees(t, jdkSources(t, jdk)) })
}

func compareWithDocTrees(t *testing.T, samples []sample) {
	folder := t.TempDir()
	for i, s := range samples {
		writeFile(t, filepath.Join(folder, fmt.Sprint(i, ".java")), s.text)
	}
	rows := runJava(t, "JavacDocs.java", folder)
	var comments, mismatches int
	for _, row := range rows {
		fields := strings.Fields(row)
		index, _ := strconv.Atoi(strings.TrimSuffix(fields[0], ".java"))
		documented, _ := strconv.Atoi(fields[1])
		ours, theirs := mismatchesIn(Program(samples[index].text)), slices.Sorted(slices.Values(fields[2:]))
		if !slices.Equal(ours, theirs) {
			t.Errorf("%s: %v, and javac has %v", samples[index].name, ours, theirs)
		}
		comments, mismatches = comments+documented, mismatches+len(theirs)
	}
	if len(rows) < len(samples)*9/10 || mismatches == 0 {
		t.Errorf("javac parsed %d of %d files, and shows %d mismatches", len(rows), len(samples), mismatches)
	}
	t.Logf("%d mismatches in %d doc comments of %d files", mismatches, comments, len(rows))
}

var unlisted = regexp.MustCompile(`lists (\d+) of its (\d+)`)

// mismatchesIn names the findings as JavacDocs does.
func mismatchesIn(r *Result) (found []string) {
	for _, f := range r.Findings(styletest.Only("doc-mismatch")) {
		if counts := unlisted.FindStringSubmatch(f.Message); counts != nil {
			found = append(found, "unlisted@"+counts[1]+"/"+counts[2])
		} else {
			found = append(found, fmt.Sprint(strings.Fields(string(r.Text.Slice(f.Span)))[0][1:], "@", r.Text.LineOf(f.Span.Start)+1))
		}
	}
	slices.Sort(found)
	return found
}

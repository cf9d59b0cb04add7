package analysis_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
)

var jdkFolder = flag.String("jdk", "java.base/java", "the folder of the JDK's sources to compare with javac; . is all")

func valueOf(s *Summary, id string) measure.Value { return s.Values[style.Catalogue.Feature(id).Index] }

func writeFile(t *testing.T, path string, text []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, text, 0o644); err != nil {
		t.Fatal(err)
	}
}

// runJava runs one of the programs in testdata, and gives the lines that it prints.
func runJava(t *testing.T, program string, args ...string) []string {
	t.Helper()
	return runWith(t, "java", program, args...)
}

func runWith(t *testing.T, java, program string, args ...string) []string {
	t.Helper()
	command := exec.Command(testenv.Program(t, java), append([]string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "testdata/" + program}, args...)...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestCountsAgreeWithJavac(t *testing.T) {
	skipIfShort(t)
	t.Run("corpus", func(t *testing.T) {
		corpus, _ := corpusPrograms(t)
		compareWithJavac(t, corpus)
	})
	t.Run("JDK", func(t *testing.T) { compareWithJavac(t, jdkSources(t, *jdkFolder)) })
}

func compareWithJavac(t *testing.T, samples []sample) {
	folder := t.TempDir()
	for i, s := range samples {
		writeFile(t, filepath.Join(folder, fmt.Sprint(i, ".java")), s.text)
	}
	names := []string{"methods", "classes", "loops", "allocations", "catches", "imports", "braced branches", "nesting", "complexity"}
	rows, wrong := runJava(t, "JavacCounts.java", folder), make([]int, len(names))
	for _, row := range rows {
		fields := strings.Fields(row)
		index, _ := strconv.Atoi(strings.TrimSuffix(fields[0], ".java"))
		r := Program(samples[index].text)
		v := func(id string) measure.Value { return valueOf(r.Summary, id) }
		ours := strings.Fields(fmt.Sprintf("%v %v %v %v %v %v %v/%v %v %v/%v",
			v("functions").Count, v("classes").Count, v("loops").Count, v("allocations").Count, v("catches").Count, v("imports").Count,
			v("brace-use").Count, v("brace-use").Total, v("nesting-max").Value, v("complexity-max").Value, v("complexity-mean").Count))
		if r.Broken {
			t.Logf("%s has an error for us, and none for javac", samples[index].name)
		}
		for i, name := range names {
			if ours[i] != fields[i+1] {
				wrong[i]++
				t.Logf("%s: %s: %s, and javac has %s", samples[index].name, name, ours[i], fields[i+1])
			}
		}
	}
	if len(rows) < len(samples)*9/10 {
		t.Errorf("javac parsed only %d of %d files", len(rows), len(samples))
	}
	for i, name := range names {
		t.Logf("%s agree in %d of %d files", name, len(rows)-wrong[i], len(rows))
		if 100*wrong[i] > len(rows) {
			t.Errorf("%s agree in under 99%% of files", name)
		}
	}
}

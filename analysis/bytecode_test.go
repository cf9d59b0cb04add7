package analysis_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
)

var everyProgram = flag.Bool("every-program", os.Getenv("CI") != "", "compare the bytecode of every program, and not of a tenth")

// rewrites gives every way in which traitlens changes code, by name.
func rewrites() map[string]func([]byte) ([]byte, error) {
	all := map[string]func([]byte) ([]byte, error){
		"fix-all":  func(text []byte) ([]byte, error) { return Program(text).FixAll(FindingOptions{}), nil },
		"each-fix": func(text []byte) ([]byte, error) { return fixOneByOne(text) },
	}
	for _, restyle := range style.Restyles {
		all[restyle.Habit+"="+restyle.Variant] = func(text []byte) ([]byte, error) { return Restyle(text, restyle) }
	}
	for name, settings := range map[string]string{
		"all-terse": "brace-use=never brace-placement=same-line indentation=2 operator-spacing=tight alignment=off comments=none",
		"all-airy":  "brace-use=always brace-placement=next-line indentation=tab operator-spacing=spaced alignment=on",
	} {
		all[name] = func(text []byte) ([]byte, error) { return restyleAs(text, settings) }
	}
	return all
}

func TestRewritesKeepTheBytecode(t *testing.T) {
	skipIfShort(t)
	t.Run("traps", func(t *testing.T) {
		compareBytecode(t, map[string][]sample{"traps": javaFiles(t, os.DirFS("testdata"), "traps")}, 1)
	})
	t.Run("escapes", func(t *testing.T) {
		programs := map[string][]sample{}
		for _, s := range javaFiles(t, os.DirFS("testdata"), "escapes") {
			programs[path.Base(s.name)] = []sample{s}
		}
		compareBytecode(t, programs, len(programs))
	})
	t.Run("students", func(t *testing.T) {
		programs, taken := map[string][]sample{}, 0
		for _, s := range slices.Concat(dataSet(t, "classroom"), dataSet(t, "ir-plag")) {
			name := path.Dir(s.name)
			if parts := strings.Split(name, "/"); parts[1] == "submissions" {
				name = path.Join(parts[:3]...)
			}
			if name = strings.ReplaceAll(name, "/", "_"); programs[name] == nil {
				taken++
			}
			if *everyProgram || taken%10 == 2 {
				programs[name] = append(programs[name], s)
			} else {
				programs[name] = []sample{}
			}
		}
		compareBytecode(t, programs, 25)
	})
}

func compareBytecode(t *testing.T, programs map[string][]sample, atLeast int) {
	folder, refusals := t.TempDir(), map[string]error{}
	for program, files := range programs {
		for _, file := range files {
			writeFile(t, filepath.Join(folder, program+"@", file.name), file.text)
		}
		for name, rewrite := range rewrites() {
			changed := slices.Clone(files)
			for i, file := range files {
				once, err := rewrite(file.text)
				if err != nil {
					refusals[program] = fmt.Errorf("%s of %s: %w", name, file.name, err)
					continue
				}
				if twice, err := rewrite(once); err != nil || !bytes.Equal(once, twice) {
					t.Errorf("%s of %s changes more the second time (%v)", name, file.name, err)
				}
				changed[i].text = once
			}
			if !slices.EqualFunc(files, changed, func(a, b sample) bool { return bytes.Equal(a.text, b.text) }) {
				for _, file := range changed {
					writeFile(t, filepath.Join(folder, program+"@"+name, file.name), file.text)
				}
			}
		}
	}
	original, compiled, compared := "", 0, 0
	for _, row := range runJava(t, "Bytecode.java", folder) { // each original comes before its rewrites
		name, digest, _ := strings.Cut(row, " ")
		program, rewrite, _ := strings.Cut(name, "@")
		if rewrite == "" {
			original = digest
		}
		switch {
		case original == "fails":
		case rewrite == "":
			if compiled++; refusals[program] != nil {
				t.Errorf("javac compiles it, and yet %v", refusals[program])
			}
		case digest != original:
			t.Errorf("%s changes the bytecode of %s: %s", rewrite, program, digest)
		default:
			compared++
		}
	}
	t.Logf("%d programs compile, and %d rewrites of them have the same bytecode", compiled, compared)
	if compiled < atLeast || compared < 5*compiled {
		t.Error("too little was compared")
	}
}

//go:build linux

// Bench times the real traitlens binary beside its peers, and prints ratios from one run.
// docs/performance.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/internal/testenv"
)

type section struct {
	name, title string
	run         func(*bench)
}

var sections = []section{
	{"editor", "To fresh lenses, against ast-grep's time to fresh diagnostics", (*bench).againstAstGrep},
	{"folders", "Commands on folders, in CPU time", (*bench).folders},
	{"extremes", "Long sessions and extreme files", (*bench).extremes},
	{"requests", "Each editor request, after an edit", (*bench).requests},
	{"workspace", "A workspace of 5,000 files", (*bench).workspace},
	{"jdtls", "jdtls, for scale", (*bench).jdtls},
	{"corpus", "The corpus's programs as files", (*bench).corpus},
	{"peers", "lizard and Checkstyle on the same files", (*bench).batchPeers},
	{"scaling", "Ten times the input", (*bench).scaling},
	{"commands", "Each command", (*bench).commands},
	{"history", "A git history, against parsing its versions", (*bench).history},
	{"recipes", "Each recipe of evaluate", (*bench).recipes},
}

type bench struct {
	traitlens, data, jdk string
	scratch              string
	rounds               int
	missed               int
}

func main() {
	if len(os.Args) > 2 && children[os.Args[1]] != nil {
		children[os.Args[1]](os.Args[2:])
		return
	}
	var b bench
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the sections to run")
	flag.StringVar(&b.traitlens, "traitlens", "", "the binary to time (default: build this checkout)")
	flag.StringVar(&b.data, "data", testenv.Root("..", "shared", "data"), "the folder with pr-soco, classroom and classroom-more")
	flag.StringVar(&b.jdk, "jdk", "/usr/lib/jvm/openjdk-17/src.zip", "the JDK's sources")
	flag.IntVar(&b.rounds, "rounds", 3, "typing sessions in each file, and runs of each quick command")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			fmt.Fprintf(os.Stderr, "bench: no section %q; there are %s\n", name, strings.Join(names, ", "))
			os.Exit(2)
		}
	}
	if err := b.run(chosen); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(chosen []string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "traitlens-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	if b.traitlens == "" {
		b.traitlens = b.path("traitlens")
		build := exec.Command("go", "build", "-o", b.traitlens, "./server/cmd/traitlens")
		build.Dir, build.Stderr = testenv.Root(), os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	load, _, _ := strings.Cut(string(must(os.ReadFile("/proc/loadavg"))), " ")
	fmt.Printf("%d cores, load %s, %s\n", runtime.NumCPU(), load, runtime.Version())
	for _, s := range sections {
		if slices.Contains(chosen, s.name) {
			fmt.Printf("\n## %s\n\n", s.title)
			err = errors.Join(err, b.attempt(s))
		}
	}
	fmt.Printf("\nTargets missed: %d\n", b.missed)
	return err
}

// failure ends a section, and the others go on.
type failure struct{ error }

func (b *bench) attempt(s section) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			fmt.Println("Not measured:", caught.error)
			err = fmt.Errorf("%s: %w", s.name, caught.error)
		default:
			panic(caught)
		}
	}()
	s.run(b)
	return nil
}

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func failf(format string, args ...any) { check(fmt.Errorf(format, args...)) }

// path is a path in the scratch folder.
func (b *bench) path(names ...string) string {
	return filepath.Join(b.scratch, filepath.Join(names...))
}

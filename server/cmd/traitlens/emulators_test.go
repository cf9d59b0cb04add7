//go:build platforms

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// platform runs one build of the program on a Linux x64 computer.
type platform struct {
	name    string
	program []string // with its emulator
	env     []string
	windows bool
}

func (p platform) command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(p.program[0], slices.Concat(p.program[1:], args)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), p.env...)
	return cmd
}

func mustRun(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	// A file, as Wine's background programs would hold a pipe open.
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	cmd.Stdout, cmd.Stderr = log, log
	err = cmd.Run()
	must(t, log.Close())
	said, _ := os.ReadFile(log.Name())
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, said)
	}
	return string(said)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func native(t *testing.T) platform {
	program := filepath.Join(t.TempDir(), "traitlens")
	mustRun(t, exec.Command(testenv.Program(t, "go"), "build", "-o", program, "."))
	return platform{name: "linux-x64", program: []string{program}}
}

// released builds the program as a release does.
func released(t *testing.T, name string) string {
	testenv.Program(t, "zig")
	said := mustRun(t, exec.Command(testenv.Program(t, "go"), "run", testenv.Root("internal", "release"), "-program-only", "-only", name, "-out", t.TempDir()))
	lines := strings.Split(strings.TrimSpace(said), "\n")
	return lines[len(lines)-1]
}

func underQemu(t *testing.T) platform {
	return platform{name: "linux-arm64", program: []string{testenv.Program(t, "qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu", released(t, "linux-arm64")}}
}

func underWine(t *testing.T) platform {
	prefix := t.TempDir()
	tool := func(name string) platform {
		env := []string{"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LC_ALL=C.UTF-8"}
		return platform{name: "win32-x64", program: []string{testenv.Program(t, name)}, env: env, windows: true}
	}
	wine, server := tool("wine"), tool("wineserver")
	program := released(t, wine.name)
	mustRun(t, server.command("", "--persistent=60"))
	t.Cleanup(func() {
		_ = server.command("", "--kill").Run() // that of this prefix alone
		_ = server.command("", "--wait").Run()
	})
	mustRun(t, wine.command("", "wineboot", "--init"))
	mustRun(t, exec.Command("zig", "cc", "-target", "x86_64-windows-gnu", "-shared", filepath.Join("testdata", "bcryptprimitives.c"),
		"-ladvapi32", "-o", filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")))
	wine.program = append(wine.program, program)
	return wine
}

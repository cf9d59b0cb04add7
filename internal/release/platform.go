package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

const (
	mainPackage     = "./server/cmd/traitlens"
	versionVariable = "github.com/traitlens/traitlens/server/internal/cli.version"
)

type platform struct {
	name     string // as VS Code calls it
	os, arch string // as Go calls them
	triple   string // as zig calls it; "" uses this computer's C compiler
}

// Linux links against an old glibc, so that one binary runs on every distribution that VS Code does.
var platforms = []platform{
	{"linux-x64", "linux", "amd64", "x86_64-linux-gnu.2.28"},
	{"linux-arm64", "linux", "arm64", "aarch64-linux-gnu.2.28"},
	{"win32-x64", "windows", "amd64", "x86_64-windows-gnu"},
	{"win32-arm64", "windows", "arm64", "aarch64-windows-gnu"},
	{"darwin-x64", "darwin", "amd64", "x86_64-macos.12.0"},
	{"darwin-arm64", "darwin", "arm64", "aarch64-macos.12.0"},
}

func choosePlatforms(only string, native bool) ([]platform, error) {
	var chosen []platform
	var names []string
	for _, p := range platforms {
		names = append(names, p.name)
		switch {
		case native && p.os == runtime.GOOS && p.arch == runtime.GOARCH:
			p.triple = ""
			return []platform{p}, nil
		case !native && slices.Contains([]string{"", p.name}, only):
			chosen = append(chosen, p)
		}
	}
	if chosen == nil {
		return nil, fmt.Errorf("there is no build for that platform, only for %v", names)
	}
	if _, err := exec.LookPath("zig"); err != nil {
		return nil, errors.New("it needs zig on PATH, as the C cross-compiler")
	}
	return chosen, nil
}

func (p platform) programName() string {
	if p.os == "windows" {
		return "traitlens.exe"
	}
	return "traitlens"
}

func (p platform) goEnvironment() []string {
	env := []string{"CGO_ENABLED=1", "GOOS=" + p.os, "GOARCH=" + p.arch}
	if p.triple != "" {
		env = append(env, "CC=zig cc -target "+p.triple)
	}
	return env
}

func (r *release) compile(p platform, program string) error {
	args := []string{"build", "-o", program}
	link := fmt.Sprintf("-s -w -X %s=%s", versionVariable, r.version)
	if p.triple != "" {
		// With netgo, no call goes to the system's resolver.
		args = append(args, "-trimpath", "-tags", "netgo")
		if p.os == "darwin" {
			stubs := filepath.Join(r.root, "internal", "release", "macos")
			link += fmt.Sprintf(` -extldflags '"-L%[1]s" "-F%[1]s"'`, stubs)
		}
	}
	_, err := run(r.root, p.goEnvironment(), "go", append(args, "-ldflags", link, mainPackage)...)
	return err
}

// Command release builds an archive and a .vsix for each platform, and their checksums.
// Run it in a clone, after `npm ci` in editors/vscode. It needs zig as the C cross-compiler.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the `folder` to write to")
	only := flag.String("only", "", "build only this `platform`, such as linux-x64")
	vsixOnly := flag.Bool("vsix-only", false, "build only the .vsix for this computer, with its own C compiler")
	programOnly := flag.Bool("program-only", false, "build only the program, in a folder for each platform; needs no npm")
	flag.Parse()
	if err := build(*out, *only, *vsixOnly, *programOnly); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// release is what all platforms' builds share.
type release struct {
	root    string // of the repository
	out     string
	version string
}

func build(out, only string, vsixOnly, programOnly bool) error {
	chosen, err := choosePlatforms(only, vsixOnly)
	if err != nil {
		return err
	}
	r, err := prepare(out)
	if err != nil {
		return err
	}
	if programOnly {
		return r.compileEach(chosen)
	}
	if err := r.bundleExtension(); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, p := range chosen {
		files, err := r.buildFor(p, vsixOnly)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		for _, path := range files {
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(data), filepath.Base(path))
			fmt.Println(path)
		}
	}
	if vsixOnly {
		return nil
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), []byte(checksums.String()), 0o644)
}

// prepare reads the version, which stands only in the extension's manifest.
func prepare(out string) (*release, error) {
	root, err := run(".", nil, "go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	r := &release{root: root}
	if r.out, err = filepath.Abs(out); err != nil {
		return nil, err
	}
	if r.version, err = packageVersion(r.extension()); err != nil {
		return nil, err
	}
	return r, os.MkdirAll(r.out, 0o755)
}

func (r *release) bundleExtension() error {
	if _, err := os.Stat(r.extension("node_modules")); err != nil {
		return errors.New("run `npm ci` in editors/vscode first")
	}
	_, err := run(r.extension(), nil, "npm", "run", "build")
	return err
}

func (r *release) compileEach(chosen []platform) error {
	for _, p := range chosen {
		program := filepath.Join(r.out, p.name, p.programName())
		if err := r.compile(p, program); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		fmt.Println(program)
	}
	return nil
}

func (r *release) buildFor(p platform, vsixOnly bool) (files []string, err error) {
	scratch, err := os.MkdirTemp("", "traitlens-release")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	program := filepath.Join(scratch, p.programName())
	if err := r.compile(p, program); err != nil {
		return nil, err
	}
	notices, err := r.programNotices(p)
	if err != nil {
		return nil, err
	}
	vsix, err := r.packExtension(p, program, notices, filepath.Join(scratch, "vsix"))
	if err != nil || vsixOnly {
		return []string{vsix}, err
	}
	archive, err := r.packArchive(p, program, notices, filepath.Join(scratch, "archive"))
	return []string{archive, vsix}, err
}

// extension is a path in the VS Code extension.
func (r *release) extension(path ...string) string {
	return filepath.Join(r.root, "editors", "vscode", filepath.Join(path...))
}

func packageVersion(dir string) (string, error) {
	var manifest struct{ Version string }
	err := readJSON(filepath.Join(dir, "package.json"), &manifest)
	return manifest.Version, err
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// run gives a program's standard output, or an error with all that it printed.
func run(dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}

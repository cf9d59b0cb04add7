//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"
)

// children are what this program does when it starts itself.
var children = map[string]func(args []string){"child-parse": parseOnly, "child-measure": measureChild}

// parseOnly is the floor for a folder: read each file and parse it with the same binding.
func parseOnly(folders []string) {
	parser := sitter.NewParser()
	parser.SetLanguage(java.GetLanguage())
	for _, path := range javaFiles(folders[0]) {
		must(parser.ParseCtx(context.Background(), nil, must(os.ReadFile(path)))).Close()
	}
}

type usage struct {
	Wall, CPU time.Duration
	PeakMB    float64
	Status    int
}

// measureChild runs a command and prints its usage. Linux counts the parent's memory
// into a child's peak, so the parent has to be a process as fresh as this one.
func measureChild(args []string) {
	command := exec.Command(args[0], args[1:]...)
	command.Stderr = os.Stderr
	check(command.Start())
	start := time.Now()
	_ = command.Wait() // the status is reported
	state := command.ProcessState
	check(json.NewEncoder(os.Stdout).Encode(usage{
		Wall:   time.Since(start),
		CPU:    state.UserTime() + state.SystemTime(),
		PeakMB: float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024,
		Status: state.ExitCode(),
	}))
}

// measureAnyStatus is for peers whose exit status counts their findings.
func measureAnyStatus(args ...string) (u usage, stderr string) {
	must(exec.LookPath(args[0]))
	var errors bytes.Buffer
	command := exec.Command(must(os.Executable()), append([]string{"child-measure"}, args...)...)
	command.Stderr = &errors
	check(json.Unmarshal(must(command.Output()), &u))
	return u, errors.String()
}

func measure(args ...string) usage {
	u, stderr := measureAnyStatus(args...)
	if u.Status != 0 {
		failf("%s: status %d: %s", strings.Join(args, " "), u.Status, stderr)
	}
	return u
}

// sideBySide runs commands in turn, so that they meet the same noise, and gives each one's median run by CPU time.
// It stops early once they have had ten seconds each.
func (b *bench) sideBySide(commands ...[]string) []usage {
	runs := make([][]usage, len(commands))
	deadline := time.Now().Add(time.Duration(len(commands)) * 10 * time.Second)
	for round := 0; round < b.rounds && time.Now().Before(deadline); round++ {
		for i, command := range commands {
			runs[i] = append(runs[i], measure(command...))
		}
	}
	medians := make([]usage, len(commands))
	for i, usages := range runs {
		slices.SortFunc(usages, func(a, b usage) int { return cmp.Compare(a.CPU, b.CPU) })
		medians[i] = usages[len(usages)/2]
	}
	return medians
}

// statusMB reads a field such as VmRSS from a running process's status.
func statusMB(pid int, field string) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))), field+":")
	var kilobytes float64
	must(fmt.Sscan(rest, &kilobytes))
	return kilobytes / 1024
}

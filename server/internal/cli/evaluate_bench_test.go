package cli

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// BenchmarkAgainstScikitLearn sets the CPU time of prhlt-1, split both ways, against that of the same recipe in Python.
func BenchmarkAgainstScikitLearn(b *testing.B) {
	dir, script := testenv.Data(b, "pr-soco", "training"), testenv.Data(b, "..", "reference", "ngram_ridge.py")
	cpuSeconds := func(program string, args ...string) float64 {
		cmd := exec.CommandContext(b.Context(), program, args...)
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", program, err, output)
		}
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	binary := filepath.Join(b.TempDir(), "traitlens.exe")
	cpuSeconds("go", "build", "-o", binary, testenv.Root("server", "cmd", "traitlens"))
	var ours, theirs float64
	for b.Loop() {
		theirs += cpuSeconds(testenv.Program(b, "python3"), script, dir)
		for _, split := range []string{"author", "file"} {
			ours += cpuSeconds(binary, "evaluate", "--corpus", dir, "--recipe", "prhlt-1", "--folds", "5", "--split", split)
		}
	}
	b.ReportMetric(ours/float64(b.N), "our-cpu-s")
	b.ReportMetric(theirs/ours, "times-faster")
}

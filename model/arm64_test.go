package model

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

func TestNoProductIsFusedOnArm64(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles for arm64")
	}
	build := exec.CommandContext(t.Context(), testenv.Program(t, "go"), "build", "-gcflags=-S", ".", "./cohort")
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(assembly), "FMULD") {
		t.Fatalf("no arm64 assembly: %v\n%.500s", err, assembly)
	}
	for _, match := range regexp.MustCompile(`\((.+)\)\s+FN?M(ADD|SUB)[DS]\s`).FindAllSubmatch(assembly, -1) {
		t.Errorf("%s: write the product as float64(a*b), so that it is rounded as on amd64", match[1])
	}
}

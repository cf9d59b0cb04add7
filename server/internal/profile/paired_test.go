package profile_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestAReindentedLineStandsAboveItsNewFormAndPatchTakesIt(t *testing.T) {
	patch, random := testenv.Program(t, "patch"), rand.New(rand.NewPCG(1, 2))
	path := filepath.Join(t.TempDir(), "A.java")
	for round := range 20 {
		before, after := []string{"\tfirst"}, []string{"  first"}
		for i := range 60 {
			line := "\tline" + strconv.Itoa(i%7)
			if before = append(before, line); random.IntN(20) <= round {
				line = "  " + line[1:]
			}
			after = append(after, line)
		}
		end := strings.Repeat("\n", round%2)
		old, want := strings.Join(before, "\n")+end, strings.Join(after, "\n")+end
		diff := profile.Diff("A.java", []byte(old), []byte(want))
		if regexp.MustCompile(`(?m)^-\t.*\n-`).MatchString(diff) {
			t.Fatalf("two old lines stand together:\n%s", diff)
		}
		if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		command := exec.Command(patch, "--fuzz=0", path)
		command.Stdin = strings.NewReader(diff)
		said, err := command.CombinedOutput()
		if got, _ := os.ReadFile(path); err != nil || string(got) != want {
			t.Fatalf("patch said %s (%v) of:\n%s", said, err, diff)
		}
	}
}

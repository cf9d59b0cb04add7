package profile_test

import (
	"encoding/csv"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

var graders = flag.Bool("graders", false, "compare the next steps with the graders' comments on all 120 submissions")

// A clause of a comment complains if it has a topic and a fault, and no praise. The patterns were fixed before any step was counted.
var complaints = []struct {
	name                 string
	topic, fault, praise string
	kinds                []profile.StepKind
}{
	{
		"long methods", `method|function`, `too long|very long|quite long|long(er)? (method|function)|lengthy|(break|broken|split)\w* .*(down|up|smaller)`,
		`not too long|no long|well broken`, []profile.StepKind{profile.HardMethod},
	},
	{
		"duplication", `duplicat|repetit|repeat`, ``,
		`comment|(nice|good|great|excellent) use|(no|little|minimal|avoids|avoided|avoiding|reduces|reducing|without) (\w+ )?(duplicat|repe)`,
		[]profile.StepKind{profile.Duplication},
	},
	{
		"documentation", `comment|document|javadoc|@param|@return`,
		`missing|lack|sparse|incorrect|inaccurate|wrong|outdated|copied|copy|irrelevant|incomplete|undocumented|no (comment|doc|javadoc)|not (\w+ )?(accompanied|documented|commented|updated|match)`,
		`commented.out`, []profile.StepKind{profile.StaleComments, profile.MissingDocs},
	},
	{
		"indentation", `indent`, `inconsisten|incorrect|wrong|poor|bad|issue|error|\boff\b|\bnot\b|lack|improv|better|messy|mistake`,
		`no (\w+ )?issue`, []profile.StepKind{profile.Layout},
	},
}

func TestStepsAgainstTheGraders(t *testing.T) {
	if !*graders {
		t.Skip("it gives the figures of docs/accuracy.md; ask for them with -graders")
	}
	table, err := os.ReadFile(testenv.Data(t, "classroom", "grades.csv"))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(table))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	clauses, steps := map[string][]string{}, map[string][]profile.Step{}
	ends := regexp.MustCompile(`[.;\n]|\b(but|however|although)\b`)
	for _, row := range rows[1:] {
		clauses[row[0]] = append(clauses[row[0]], ends.Split(strings.ToLower(row[4]), -1)...)
	}
	for name := range clauses {
		steps[name] = stepsOfSubmission(t, name)
	}
	for _, c := range complaints {
		topic, fault, praise := regexp.MustCompile(c.topic), regexp.MustCompile(c.fault), regexp.MustCompile(c.praise)
		all, shown := map[bool]int{}, map[bool]int{}
		for name := range clauses {
			complained := slices.ContainsFunc(clauses[name], func(s string) bool {
				return topic.MatchString(s) && fault.MatchString(s) && !praise.MatchString(s)
			})
			all[complained]++
			if slices.ContainsFunc(steps[name], func(s profile.Step) bool { return slices.Contains(c.kinds, s.Kind) }) {
				shown[complained]++
			}
		}
		if all[true] == 0 || all[false] == 0 {
			t.Fatalf("the patterns for %s tell no submissions apart", c.name)
		}
		t.Logf("%s: shown in %d of %d with a complaint and %d of %d without: %.2f times as often",
			c.name, shown[true], all[true], shown[false], all[false], float64(shown[true]*all[false])/float64(shown[false]*all[true]))
	}
}

func stepsOfSubmission(t *testing.T, name string) []profile.Step {
	folder := filepath.Join(testenv.Data(t, "classroom", "submissions"), name)
	if _, err := os.Stat(folder); err != nil {
		folder = testenv.Data(t, "classroom-more", name)
	}
	files, err := project.Finder{}.Find(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	review, err := profile.Batch{Profiler: embedded(), Paths: []string{folder}, Files: files}.Review(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return review.Advice().Steps
}

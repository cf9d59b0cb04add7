package cohort_test

import (
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/traitlens/traitlens/model/cohort"
)

// format1 is a file as traitlens 0.2.0 wrote it. Instructors hand these out for a whole term, so it is never made anew.
func format1(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAFileOfFormat1OpensWhole(t *testing.T) {
	c, err := cohort.Load("cs101.json", []byte(format1(t)))
	if err != nil {
		t.Fatal(err)
	}
	if c.Name != "cs101.json" || c.Who != "CS 101" || c.Authors != 12 || c.Programs != 24 || c.MedianFileLines != 55 {
		t.Errorf("got %+v", c)
	}
	median := func(id string, files, codeLines int) float64 {
		peers, _ := c.Peers(id, files, codeLines)
		return peers.At(0.5)
	}
	got := []float64{
		median("line-length-mean", 1, 70), median("line-length-mean", 2, 140),
		median("method-length-max", 1, 70), median("method-length-max", 2, 140), c.AmongMethods["method-length-mean"].At(0.5),
	}
	if diff := cmp.Diff([]float64{31.932, 34.327, 13, 19.500, 9}, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Error(diff)
	}
}

func TestAFaultInACohortFileIsNamed(t *testing.T) {
	good := format1(t)
	change := func(pattern, to string) string {
		at := regexp.MustCompile(pattern).FindStringIndex(good)
		return good[:at[0]] + to + good[at[1]:]
	}
	const loops = `"loops": \[.*\]`
	for text, want := range map[string]string{
		" \n":                              "is empty",
		good[:len(good)/2]:                 "cut short",
		"<html>":                           "line 1 is not JSON",
		good + good:                        "more text after its end",
		`[1]`:                              "no format version",
		`{"name": "x"}`:                    "no format version",
		`{"format": "1"}`:                  `"format" cannot be a JSON string`,
		`{"format": 1}`:                    "cohort is missing",
		`{"format": 2, "recipe": {}}`:      "it is a model",
		`{"format": 2, "cohort": "new"}`:   "version 2, but this traitlens reads up to version 1",
		change(`among_files`, `among`):     `unknown field "among"`,
		change(`"CS 101"`, `" "`):          `"who" takes 1 to`,
		change(`: 12,`, `: 3,`):            "3 submissions",
		change(`: 12,`, `: "12",`):         `"cohort.authors" cannot be a JSON string`,
		change(loops, `"loops": [2, 1]`):   `"loops" has numbers`,
		change(loops, `"loops": [1]`):      `"loops" has numbers`,
		change(loops, `"loops": [0,1e99]`): `"loops" has numbers`,
		change(`"from": 30`, `"from": 15`): "sizes are out of order",

		change(`CS 101`, strings.Repeat("x", cohort.MaxWhoLength+1)): `"who" takes 1 to`,
		good + strings.Repeat(" ", cohort.MaxFileBytes):              "larger than 1 MiB",
	} {
		if _, err := cohort.Load("", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

// Whatever loads can be ranked in, and saves to a file that loads the same.
func FuzzLoad(f *testing.F) {
	f.Add([]byte(`{"format":1,"cohort":{"who":"a","authors":10,"programs":10,"median_file_lines":20,
		"among_authors":{"loops":[0,0.5,1]},"files_by_size":[{"from":15,"among":{"nesting-max":[1,1,3]}}]}}`), 0.5)
	f.Fuzz(func(t *testing.T, data []byte, value float64) {
		c, err := cohort.Load("", data)
		if err != nil || math.IsNaN(value) || math.Abs(value) > 1e12 {
			return
		}
		for _, among := range c.All() {
			for id, peers := range among {
				if p := peers.Percentile(value); !(p >= 0 && p <= 100) {
					t.Errorf("%s: %v is at the percentile %v of %v", id, value, p, peers)
				}
			}
		}
		saved, err := c.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := cohort.Load("", saved); len(saved) <= cohort.MaxFileBytes && (err != nil || !cmp.Equal(c, again, cmpopts.EquateEmpty())) {
			t.Errorf("saved as %s: %v", saved, err)
		}
	})
}

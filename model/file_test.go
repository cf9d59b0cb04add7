package model

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func anyFeature(string) bool { return true }

// fixtures reads the files of format 1, one for each kind of predictor, and what they predicted when they were
// written. Later versions must open them: never regenerate them.
func fixtures(t testing.TB) (files map[string][]byte, sample Sample, scores map[string]map[string]float64) {
	read := func(path string) []byte {
		data, err := os.ReadFile("testdata/" + path + ".json")
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	var predictions struct {
		Sample Sample
		Scores map[string]map[string]float64
	}
	if err := json.Unmarshal(read("format-1-predictions"), &predictions); err != nil || len(predictions.Scores) != 5 {
		t.Fatalf("%d predictions: %v", len(predictions.Scores), err)
	}
	files = map[string][]byte{}
	for name := range predictions.Scores {
		files[name] = read("format-1/" + name)
	}
	return files, predictions.Sample, predictions.Scores
}

func TestFilesOfFormat1StillPredictTheSame(t *testing.T) {
	files, sample, want := fixtures(t)
	for name, file := range files {
		m, err := Load(file, anyFeature)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := map[string]float64{}
		for _, e := range m.Predict(sample) {
			got[e.Target] = e.Score
		}
		if diff := cmp.Diff(want[name], got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		saved, _ := m.Marshal()
		if again, err := Load(saved, anyFeature); err != nil || !cmp.Equal(m.Explain(sample), again.Explain(sample)) {
			t.Errorf("%s differs once it is saved in today's format (%v)", name, err)
		}
	}
}

func TestTheEmbeddedModelIsAValidFile(t *testing.T) {
	m, err := Load(embedded, anyFeature)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := m.Marshal(); err != nil || !bytes.Equal(again, embedded) {
		t.Errorf("saving it again gives other bytes (%v)", err)
	}
	m.Cohort.Name = PRSOCO
	if diff := cmp.Diff(m, Default()); diff != "" {
		t.Errorf("Default differs from Load:\n%.600s", diff)
	}
	if diff := cmp.Diff(m.Against(m.DefaultCohort()), AmongStudents()); diff != "" {
		t.Errorf("AmongStudents differs from Load:\n%.600s", diff)
	}
	if !m.Additive() || m.Explainable() != nil || m.Needs() != (Needs{Inputs: true}) {
		t.Errorf("it needs %+v, and Explainable gives %v", m.Needs(), m.Explainable())
	}
}

func TestUsersTextSurvivesSaving(t *testing.T) {
	files, _, _ := fixtures(t)
	m, _ := Load(files["n-grams"], anyFeature)
	const text = `a "{quoted}", [listed]: \ \" é` + "\n"
	m.Cohort.Who, m.Encoder.Vocabularies[0].Terms[0] = text, text
	file, _ := m.Marshal()
	if m, err := Load(file, anyFeature); err != nil || m.Cohort.Who != text || m.Encoder.Vocabularies[0].Terms[0] != text {
		t.Errorf("got %v from\n%.600s", err, file)
	}
}

func TestFaultsInAFileAreNamed(t *testing.T) {
	files, _, _ := fixtures(t)
	files["embedded"] = embedded
	for _, c := range []struct{ file, pattern, replacement, want string }{
		{"style", `(?s).*`, "", "is empty"},
		{"style", `(?s)"cohort".*`, "", "cut short"},
		{"style", `(?s).*`, "class A {}", "line 1 is not JSON"},
		{"style", `"recipe":`, "recipe:", "line 3 is not JSON"},
		{"style", `(?s).*`, `{"name": "other"}`, "no format version"},
		{"style", `\z`, "{}", "more text after"},
		{"style", `"format": 1`, `"format": 3, "margin": 7, "new": {}`, "format version 3"},
		{"style", `"loops"`, `"recursion"`, `the feature "recursion"`},
		{"style", `"feature": "loops"`, `"feature": "recursion"`, `names "recursion"`},
		{"style", `"intercept"`, `"intercep"`, `unknown field "intercep"`},
		{"style", `"openness"`, `"candour"`, "openness is missing"},
		{"style", `"weights": \[`, `"weights": [1,`, "has 6 numbers, not 5"},
		{"style", `"inputs": \[[^,]*`, `"inputs": [99`, "out of order"},
		{"style", `"intercept": [^,]*`, `"intercept": 1e308`, "out of range"},
		{"n-grams", `word-counts`, "word-count", `vectorizer "word-count" is unknown`},
		{"n-grams", `"deviation": .*`, `"deviation": 0`, "out of range"},
		{"tree", `"right": \[\d+`, `"right": [0`, "out of order"},
		{"tree", `"column": \[\d+`, `"column": [5`, "out of range"},
		{"classes", `"classes": true`, `"classes": false`, "classes do not match"},
		{"embedded", `"id": "extroversion"`, `"id": "openness"`, "empty or repeated"},
		{"embedded", `"targets": \[`, `"targets": [{"id": "candour", "margin": {"all_code": 1, "one_file": 1}},`, "5 lists of weights, not 6"},
		{"embedded", `(?s),\s*"cohort".*`, "}", "cohort is missing"},
		{"network", `"columns": \[0`, `"columns": [1`, "out of range"},
	} {
		damaged := regexp.MustCompile(c.pattern).ReplaceAll(files[c.file], []byte(c.replacement))
		_, err := Load(damaged, func(id string) bool { return id != "recursion" })
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want %s", c.file, c.replacement, err, c.want)
		}
	}
}

// usable fails if a file loads and then panics or gives what is not a number.
func usable(t *testing.T, file []byte, sample Sample) {
	m, err := Load(file, anyFeature)
	if err != nil {
		return
	}
	for _, s := range []Sample{sample, {}, {Programs: slices.Repeat(sample.Programs, 2)}} {
		for _, e := range m.Explain(s) {
			if sum := e.Low + e.High + e.Baseline; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("got %+v from\n%s", e, file)
			}
		}
	}
	for id, q := range m.Cohort.AmongFiles {
		m.Effect(id, q.At(q.Percentile(1)/100), 1, 20)
	}
}

// Most random bytes are not JSON, so the fuzzer also puts its text in place of one value of a sound file.
func FuzzLoad(f *testing.F) {
	files, sample, _ := fixtures(f)
	values := regexp.MustCompile(`: (\[[^{}]*\]|[^{\[\n,]+)`)
	var places [][3][]byte
	for _, name := range []string{"style", "n-grams", "tree", "classes", "network"} {
		file := files[name]
		for _, at := range values.FindAllSubmatchIndex(file, -1) {
			if at[0] < bytes.Index(file, []byte(`"skill"`)) || at[0] > bytes.Index(file, []byte(`"margin"`)) {
				places = append(places, [3][]byte{file[:at[2]], file[at[2]:at[3]], file[at[3]:]})
			}
		}
	}
	for place := 0; place < len(places); place += 3 {
		f.Add(uint16(place), places[place][1])
		f.Add(uint16(place), []byte([]string{"null", "[]", "0", "-1"}[place%4]))
	}
	f.Fuzz(func(t *testing.T, place uint16, text []byte) {
		around := places[int(place)%len(places)]
		usable(t, text, sample)
		usable(t, slices.Concat(around[0], text, around[2]), sample)
	})
}

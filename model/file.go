package model

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/model/internal/jsonfile"
)

// Format is the version of the model file that this build writes, and the newest that it reads.
const Format = 2

// MaxFileBytes is the size of the largest model file that is read or written.
const MaxFileBytes = 512 << 20

// Cohorts hold readability scores, so that model comes first.
//go:generate go run ../server/cmd/traitlens train --target readability --corpus ../../shared/data/readability --out readability.json
//go:generate go run ../server/cmd/traitlens train --corpus ../../shared/data/pr-soco/training --cohort "students who sent Java programs to an online judge (PR-SOCO, 2016)" --credit "PR-SOCO at FIRE 2016, by Rangel, González, Restrepo-Calle, Montes and Rosso: github.com/Liebeck/pisco at 75d69048" --out default.json

//go:embed default.json
var embedded []byte

// Default is the embedded model. It is parsed on first use.
func Default() *Model { return amongOwnAuthors() }

// AmongStudents is Default against its DefaultCohort. It does not read the training authors, who are most of the file.
func AmongStudents() *Model { return amongStudents() }

var (
	amongStudents = sync.OnceValue(func() *Model {
		before, _, _ := bytes.Cut(embedded, []byte(`"cohort":`)) // the last field
		return parseEmbedded(slices.Concat(before, []byte(`"cohort":null}`))).Against(cohort.Students())
	})
	amongOwnAuthors = sync.OnceValue(func() *Model {
		m := parseEmbedded(embedded)
		m.Cohort.Name = PRSOCO
		return m
	})
)

// parseEmbedded is on the way to the first lens. It takes the faster decoder and skips Load's checks,
// and a test holds it to Load.
func parseEmbedded(data []byte) *Model {
	m := new(Model)
	if err := jsonv2.Unmarshal(data, m); err != nil {
		panic(fmt.Sprintf("the embedded model is damaged: %v", err))
	}
	return m
}

// The names of a model's own cohort.
const (
	PRSOCO    = "pr-soco" // the embedded model's
	ownCohort = "model"   // any other's
)

// BuiltInCohorts names the cohorts that are embedded, the default first.
var BuiltInCohorts = []string{cohort.StudentsName, PRSOCO}

// BuiltInCohort finds an embedded cohort by its name, or gives nil.
func BuiltInCohort(name string) *cohort.Cohort {
	switch name {
	case cohort.StudentsName:
		return cohort.Students()
	case PRSOCO:
		return Default().Cohort
	}
	return nil
}

// DefaultCohort is what code is compared with unless a user chooses: a trained model's own authors, or for the
// embedded model, whose authors wrote only short programs for an online judge, the cohort of students.
func (m *Model) DefaultCohort() *cohort.Cohort {
	if m.Cohort.Name == PRSOCO {
		return cohort.Students()
	}
	return m.Cohort
}

// Load reads a model file of any format up to Format. known says which feature ids this build measures.
// The error names the cause.
func Load(data []byte, known func(id string) bool) (*Model, error) {
	m := new(Model)
	err := jsonfile.Decode(data, m)
	switch notJSON := jsonfile.NotJSON("model", data, err); {
	case notJSON != nil:
		return nil, notJSON
	case m.Format > Format:
		return nil, fmt.Errorf("the model file has format version %d, but this traitlens reads up to version %d: update traitlens, or train the model again", m.Format, Format)
	case m.Format < 1:
		return nil, errors.New("not a traitlens model: it has no format version")
	case err != nil && isReadability(data):
		return nil, errors.New("it is a readability model, and this takes a model of traits. " + HowToUseReadability)
	case m.Format == 1:
		old := new(format1)
		if err = jsonfile.Decode(data, old); err == nil {
			m, err = old.upgrade()
		}
	}
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("the model file is damaged: %w", err)
	}
	for _, id := range slices.Concat(m.Recipe.Style, m.Recipe.Measures) {
		if !known(id) {
			return nil, fmt.Errorf("the model reads the feature %q, which this traitlens does not measure: train the model again", id)
		}
	}
	m.Cohort.Name = ownCohort
	return m, nil
}

// Marshal gives the model file: JSON with a line for each field, and each list of numbers or names on one line.
func (m *Model) Marshal() ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("the model cannot be saved: %w", err)
	}
	compact, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	out := jsonfile.Indent(compact)
	if len(out) > MaxFileBytes {
		return nil, fmt.Errorf("the model would take %d MB, and the limit is %d MB", len(out)>>20, MaxFileBytes>>20)
	}
	return out, nil
}

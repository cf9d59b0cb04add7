package cohort

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/traitlens/traitlens/model/internal/jsonfile"
)

const (
	// Format is the version of the cohort file that this build writes, and the newest that it reads.
	Format = 1
	// MaxFileBytes is the size of the largest cohort file. A file's size does not grow with the class.
	MaxFileBytes = 1 << 20
	// FewestSubmissions make a class. Among fewer a rank says little, and a value is easy to trace to a student.
	FewestSubmissions = 10
	// MaxWhoLength is the most characters in a class's Who, which ends every rank.
	MaxWhoLength = 100
)

// stored is a cohort file.
type stored struct {
	Format int     `json:"format"`
	Cohort *Cohort `json:"cohort"`
	// Recipe is there only in a model file, which has a format and a cohort too.
	Recipe json.RawMessage `json:"recipe,omitempty"`
}

// Load reads a class's cohort file of any format up to Format, and gives it a name. The error names the cause.
func Load(name string, data []byte) (*Cohort, error) {
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("not a cohort file: it is larger than %d MiB", MaxFileBytes>>20)
	}
	var file stored
	err := jsonfile.Decode(data, &file)
	misfit, isMisfit := errors.AsType[*json.UnmarshalTypeError](err)
	switch notJSON := jsonfile.NotJSON("cohort", data, err); {
	case notJSON != nil:
		return nil, notJSON
	case file.Recipe != nil:
		return nil, errors.New("it is a model, not a cohort file: give it to --model")
	case file.Format > Format:
		return nil, fmt.Errorf("the cohort file has format version %d, but this traitlens reads up to version %d: update traitlens", file.Format, Format)
	case isMisfit && misfit.Field != "":
		err = fmt.Errorf("%q cannot be a JSON %s", misfit.Field, misfit.Value)
	case file.Format < 1:
		return nil, errors.New("not a cohort file: it has no format version")
	case err == nil:
		err = file.Cohort.checkClass()
	}
	if err != nil {
		return nil, fmt.Errorf("the cohort file is damaged: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	file.Cohort.Name, file.Cohort.Who = name, OneLine(file.Cohort.Who)
	return file.Cohort, nil
}

// Marshal gives a class's cohort file: JSON with a line for each feature.
func (c *Cohort) Marshal() ([]byte, error) {
	if err := c.checkClass(); err != nil {
		return nil, fmt.Errorf("the cohort cannot be saved: %w", err)
	}
	compact, err := json.Marshal(stored{Format: Format, Cohort: c})
	return jsonfile.Indent(compact), err
}

func (c *Cohort) checkClass() error {
	if err := c.Check(); err != nil {
		return err
	}
	switch {
	case c.Authors < FewestSubmissions:
		return fmt.Errorf("it is of %d submissions, and a cohort takes %d", c.Authors, FewestSubmissions)
	case c.Programs < c.Authors || c.MedianFileLines < 1:
		return errors.New("its number of files or their median length is missing or too small")
	case len(c.AmongAuthors) == 0:
		return errors.New("it holds no feature")
	}
	if err := CheckWho(c.Who); err != nil {
		return fmt.Errorf(`"who" %w`, err)
	}
	return nil
}

// OneLine gives a class's name without line breaks or spare spaces.
func OneLine(who string) string { return strings.Join(strings.Fields(who), " ") }

// CheckWho says, without a subject, why a text cannot stand for a class.
func CheckWho(who string) error {
	if strings.TrimSpace(who) == "" || utf8.RuneCountInString(who) > MaxWhoLength {
		return fmt.Errorf(`takes 1 to %d characters, such as "CS 101"`, MaxWhoLength)
	}
	return nil
}

package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
)

// Against names a cohort: a built-in one, or a file from the cohort command. The zero value asks for none.
type Against struct {
	BuiltIn string
	Path    string
}

// ParseAgainst reads a built-in cohort's name in any letter case, or else a path.
func ParseAgainst(text string) Against {
	for _, name := range model.BuiltInCohorts {
		if strings.EqualFold(name, strings.TrimSpace(text)) {
			return Against{BuiltIn: name}
		}
	}
	return Against{Path: text}
}

// Load gives the cohort, or nil where none is asked for.
func (a Against) Load() (*cohort.Cohort, error) {
	if a.Path == "" {
		return model.BuiltInCohort(a.BuiltIn), nil
	}
	c, err := loadCohort(a.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; a cohort is %s or a file from traitlens cohort", PathError(a.Path, err), strings.Join(model.BuiltInCohorts, ", "))
	}
	return c, PathError(a.Path, err)
}

func loadCohort(path string) (*cohort.Cohort, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder; traitlens cohort makes a cohort file from a folder of submissions")
	case !IsPlainFile(info.Mode()):
		return nil, errors.New("not a plain file") // a pipe or a terminal could block for ever
	}
	data, err := readHead(path, cohort.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if len(data) <= cohort.MaxFileBytes { // decoding can shorten it, and hide that it was cut off
		data = Encoding{}.Decode(data)
	}
	c, err := cohort.Load(filepath.Base(path), data)
	if err == nil {
		c.Class = true
	}
	return c, err
}

// Cohort reads the cohort that the settings name, or gives nil. It is not read with them, so a fault in it
// costs no other setting, and stops no command that ranks nothing or is given another cohort.
func (c *Config) Cohort() (*cohort.Cohort, error) {
	loaded, err := c.Against.Load()
	if err != nil {
		return nil, &ConfigError{Path: c.Path, Line: c.againstLine, Key: "against", Problem: err.Error()}
	}
	return loaded, nil
}

func (c *Config) setAgainst(value any) error {
	text, ok := value.(string)
	if !ok || strings.TrimSpace(text) == "" {
		return fmt.Errorf(`it takes a file in quotes, such as "cs101.json", or one of %s`, strings.Join(model.BuiltInCohorts, ", "))
	}
	if c.Against = ParseAgainst(text); c.Against.Path != "" {
		c.Against.Path = c.resolve(text)
	}
	return nil
}

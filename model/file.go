package model

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

// Format is the version of the model file that this build writes, and the newest that it reads.
const Format = 2

// MaxFileBytes is the size of the largest model file that is read or written.
const MaxFileBytes = 512 << 20

//go:generate go run ../server/cmd/traitlens train --corpus ../../shared/data/pr-soco/training --cohort "students who sent Java programs to an online judge (PR-SOCO, 2016)" --out default.json

//go:embed default.json
var embedded []byte

var parsedOnce = sync.OnceValue(parseEmbedded)

// Default is the embedded model. It is parsed on first use.
func Default() *Model { return parsedOnce() }

// parseEmbedded is on the way to the first lens. It skips Load's checks, which a test makes.
func parseEmbedded() *Model {
	m := new(Model)
	if err := json.Unmarshal(embedded, m); err != nil {
		panic(fmt.Sprintf("the embedded model is damaged: %v", err))
	}
	return m
}

// decode reads one JSON value, and refuses unknown fields and any text after it.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("there is more text after the model")
	}
	return err
}

// Load reads a model file of any format up to Format. known says which feature ids this build measures.
// The error names the cause.
func Load(data []byte, known func(id string) bool) (*Model, error) {
	m := new(Model)
	// Decoding goes on past a field that does not fit, so a file of another format still tells its version.
	err := decode(data, m)
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the model file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the model file is damaged: it is cut short")
	case errors.As(err, &syntax):
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return nil, fmt.Errorf("the model file is damaged, or is not a model: line %d is not JSON (%w)", line, err)
	case m.Format > Format:
		return nil, fmt.Errorf("the model file has format version %d, but this traitlens reads up to version %d: update traitlens, or train the model again", m.Format, Format)
	case m.Format < 1:
		return nil, errors.New("not a traitlens model: it has no format version")
	case m.Format == 1:
		old := new(format1)
		if err = decode(data, old); err == nil {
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
	out := indentObjects(compact)
	if len(out) > MaxFileBytes {
		return nil, fmt.Errorf("the model would take %d MB, and the limit is %d MB", len(out)>>20, MaxFileBytes>>20)
	}
	return out, nil
}

// indentObjects breaks lines in objects only. json.Indent would put each of a million numbers on its own line.
func indentObjects(compact []byte) []byte {
	out := make([]byte, 0, len(compact)+len(compact)/16)
	var open []byte
	depth, inString := 0, false
	newLine := func() { out = append(append(out, '\n'), bytes.Repeat([]byte{'\t'}, depth)...) }
	for i := 0; i < len(compact); i++ {
		c := compact[i]
		if c == '}' && !inString {
			depth--
			newLine()
		}
		out = append(out, c)
		switch {
		case c == '\\':
			i++
			out = append(out, compact[i])
		case c == '"':
			inString = !inString
		case inString:
		case c == '{':
			open = append(open, c)
			depth++
			newLine()
		case c == '[':
			open = append(open, c)
		case c == '}' || c == ']':
			open = open[:len(open)-1]
		case c == ':':
			out = append(out, ' ')
		case c == ',' && open[len(open)-1] == '{':
			newLine()
		}
	}
	return append(out, '\n')
}

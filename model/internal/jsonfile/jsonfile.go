// Package jsonfile reads and lays out the JSON of model files and cohort files.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Decode reads one JSON value, and refuses unknown fields and any text after it.
// It goes on past a field that does not fit, so a file of another format still tells its version.
func Decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("there is more text after its end")
	}
	return err
}

// NotJSON words an error of Decode for a file of some kind, such as "model". It gives nil where data is JSON.
func NotJSON(kind string, data []byte, err error) error {
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF):
		return fmt.Errorf("the %s file is empty", kind)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s file is damaged: it is cut short", kind)
	case errors.As(err, &syntax):
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return fmt.Errorf("the %s file is damaged, or is not a %s: line %d is not JSON (%w)", kind, kind, line, err)
	}
	return nil
}

// Indent breaks lines in objects only. json.Indent would put each of a million numbers on its own line.
func Indent(compact []byte) []byte {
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

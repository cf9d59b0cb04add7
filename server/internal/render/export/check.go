package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

func findingJSON(f profile.Finding) jsonFinding {
	entry := jsonFinding{Rule: f.Rule.ID, Line: f.Line, Column: f.Column, Message: f.Message}
	if f.First != nil {
		entry.First = &jsonLocation{cmp.Or(f.First.Path, f.Path), f.First.Line}
	}
	return entry
}

func findingLine(f profile.Finding) string {
	return fmt.Sprintf("%s:%d:%d: %s %s", f.Path, f.Line, f.Column, f.Rule.ID, f.Message)
}

// FindingLines writes each finding as compilers do, for people and for an editor's list of errors.
func FindingLines(w io.Writer, review *profile.Review) error {
	for f := range review.Findings() {
		if _, err := fmt.Fprintln(w, render.Printable(findingLine(f))); err != nil {
			return err
		}
	}
	return nil
}

// FindingsJSON writes the findings as one array.
func FindingsJSON(w io.Writer, review *profile.Review) error {
	type entry struct {
		Path string `json:"path"`
		jsonFinding
		EndColumn int           `json:"end_column"`
		HabitOf   measure.Whose `json:"habit_of,omitempty"`
		Fixable   bool          `json:"fixable"`
	}
	entries := []entry{}
	for f := range review.Findings() {
		e := entry{Path: f.Path, jsonFinding: findingJSON(f), EndColumn: f.EndColumn, Fixable: f.Fixable()}
		if f.Norm != nil {
			e.HabitOf = f.Norm.Whose
		}
		entries = append(entries, e)
	}
	return writeIndented(w, entries)
}

func writeIndented(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// The escapes of GitHub's workflow commands.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations writes the findings as the commands that GitHub Actions shows beside the code.
func Annotations(w io.Writer, review *profile.Review) error {
	for f := range review.Findings() {
		// The log shows only the message, so that repeats the place.
		f.Path = filepath.ToSlash(f.Path)
		properties := fmt.Sprintf("title=traitlens (%s),file=%s,line=%d,col=%d,endLine=%[3]d,endColumn=%[5]d",
			f.Rule.ID, commandProperty.Replace(f.Path), f.Line, f.Column, f.EndColumn)
		if _, err := io.WriteString(w, Annotation("error "+properties, findingLine(f))); err != nil {
			return err
		}
	}
	return nil
}

// Annotation is the line of one workflow command. Nothing in its message can end it or start another.
func Annotation(command, message string) string {
	return render.Printable("::"+command+"::"+commandData.Replace(message)) + "\n"
}

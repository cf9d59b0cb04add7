// Package styletest runs a topic's fixtures. The expected values in them are model-labelled.
//
// Fixtures are the txtar archives in the topic's testdata folder. Each section "given TITLE" holds Java, in which
// → is a tab and · a space. The sections after it say what is expected of that Java:
//
//	features          lines of a feature's id and its value, its count/total, or null
//	restyle SETTINGS  the text after a restyle, such as "restyle brace-use=always"
//	course SETTINGS   nothing; the sections below it have that [style]
//	findings          lines of LINE:COLUMN MESSAGE
//	fixed             the text once all findings are fixed
//	fix LINE          the text after the quick fix of one line
//
// The last three run only the rule that the archive is named after, so a new rule changes no other fixture.
package styletest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
)

// Run checks every fixture with LF and with CRLF, and that each feature, rule and restyle of the topic has one.
func Run(t *testing.T, topic *measure.Topic) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	tested := map[any]bool{}
	for _, path := range paths {
		maps.Copy(tested, RunFile(t, path))
	}
	for _, f := range topic.Features {
		if !tested[f] {
			t.Errorf("the feature %s has no fixture", f.ID)
		}
	}
	for _, r := range topic.Rules {
		if !tested[r] {
			t.Errorf("the rule %s has no findings in testdata/%[1]s.txtar", r.ID)
		}
	}
	for _, r := range topic.Restyles {
		if !tested[r] {
			t.Errorf("the restyle %s=%s has no fixture", r.Habit, r.Variant)
		}
	}
}

// RunFile checks one archive, and gives the features, rules and restyles that it tests.
func RunFile(t *testing.T, path string) (tested map[any]bool) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{rule: style.Catalogue.Rule(strings.TrimSuffix(filepath.Base(path), ".txtar")), tested: map[any]bool{}}
	for _, section := range archive.Files {
		text := strings.NewReplacer("→", "\t", "·", " ").Replace(string(section.Data))
		if title, ok := strings.CutPrefix(section.Name, "given "); ok {
			f.title, f.given, f.course = title, text, nil
		} else if settings, ok := strings.CutPrefix(section.Name, "course "); ok {
			if f.course, err = ParseRestyles(settings); err != nil {
				t.Fatal(err)
			}
		} else if err := f.check(section.Name, text); err != nil {
			t.Errorf("%s, given %s, %s: %v", path, f.title, section.Name, err)
		}
	}
	return f.tested
}

type fixture struct {
	rule         *measure.Rule // nil in an archive that is named after none
	title, given string
	course       measure.Style
	tested       map[any]bool
}

func (f *fixture) options() analysis.FindingOptions {
	options := Only(f.rule.ID)
	options.Style = f.course
	return options
}

func (f *fixture) check(section, want string) error {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		outcomes, err := f.outcomes(section, want, lineEnd)
		if err != nil {
			return err
		}
		for _, got := range outcomes {
			if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, lineEnd)); diff != "" {
				return fmt.Errorf("with %q (-want +got):\n%s", lineEnd, diff)
			}
		}
	}
	return nil
}

// outcomes gives the result of each way in which a user can ask for one thing.
func (f *fixture) outcomes(section, want, lineEnd string) ([]string, error) {
	text := []byte(strings.ReplaceAll(f.given, "\n", lineEnd))
	kind, argument, _ := strings.Cut(section, " ")
	file, buffer := analysis.Program(text), analysis.Open(bytes.Clone(text), analysis.Options{})
	switch {
	case kind == "features":
		return []string{f.values(analysis.File(text, analysis.Options{}), want, lineEnd)}, nil
	case kind == "restyle":
		restyles, err := ParseRestyles(argument)
		if err != nil {
			return nil, err
		}
		for _, r := range restyles {
			f.tested[r] = true
		}
		restyled, err := analysis.Restyle(text, restyles...)
		return []string{string(restyled)}, err
	case f.rule == nil:
		return nil, errors.New("the archive is not named after a rule")
	case kind == "findings":
		f.tested[f.rule] = f.tested[f.rule] || want != ""
		return []string{f.findings(file), f.findings(buffer.Result())}, nil
	case kind == "fixed":
		err := FixOneByOne(buffer, f.options())
		return []string{string(file.FixAll(f.options())), string(buffer.Text().Bytes())}, err
	case kind == "fix":
		for _, finding := range file.Findings(f.options()) {
			if fmt.Sprint(file.Text.LineOf(finding.Span.Start)+1) == argument {
				return []string{string(source.Apply(text, file.Fix(finding)...))}, nil
			}
		}
		return nil, errors.New("there is no finding on that line")
	}
	return nil, errors.New("there is no such kind of section")
}

func (f *fixture) values(r *analysis.Result, want, lineEnd string) (got string) {
	for line := range strings.Lines(want) {
		id, form, _ := strings.Cut(line, " ")
		f.tested[style.Catalogue.Feature(id)] = true
		got += id + " " + Describe(r, id, form) + lineEnd
	}
	return got
}

func (f *fixture) findings(r *analysis.Result) (list string) {
	for _, finding := range r.Findings(f.options()) {
		line, column := r.Text.Position(finding.Span.Start)
		list += fmt.Sprintf("%d:%d %s%s", line, column, finding.Message, r.Text.LineEnd())
	}
	return list
}

// Describe gives a feature's value in the form of another: with a slash as count/total, else as a number.
// The ids "broken" and "skipped" ask about the text as a whole.
func Describe(r *analysis.Result, id, form string) string {
	feature := style.Catalogue.Feature(id)
	switch {
	case id == "broken":
		return fmt.Sprint(r.Broken)
	case id == "skipped" && r.Skipped == nil:
		return "no"
	case id == "skipped":
		return string(r.Skipped.Kind)
	case feature == nil:
		return "is no feature"
	}
	switch v := r.Values[feature.Index]; {
	case !v.Known:
		return "null"
	case strings.Contains(form, "/"):
		return fmt.Sprint(v.Count, "/", v.Total)
	default:
		return fmt.Sprint(math.Round(v.Value*1e4) / 1e4)
	}
}

// ParseRestyles reads settings with spaces between them.
func ParseRestyles(settings string) (restyles []*measure.Restyle, err error) {
	for setting := range strings.FieldsSeq(settings) {
		restyle, err := analysis.ParseRestyle(setting)
		if err != nil {
			return nil, err
		}
		restyles = append(restyles, restyle)
	}
	return restyles, nil
}

// FixOneByOne takes quick fixes as a student would, in an open buffer, until none is left.
func FixOneByOne(d *analysis.Document, options analysis.FindingOptions) error {
	for range 2000 {
		findings := d.Result().Findings(options)
		i := slices.IndexFunc(findings, func(f analysis.Finding) bool { return f.HasFix() })
		if i < 0 {
			return nil
		}
		edits := d.Result().Fix(findings[i])
		if len(edits) == 0 {
			return errors.New("no edit for: " + findings[i].Message)
		}
		for _, edit := range slices.Backward(edits) {
			d.Edit(edit)
		}
		if reparse := d.BeginReparse(); reparse != nil {
			reparse.Run()
			d.Commit(reparse)
		}
	}
	return errors.New("the fixes never end")
}

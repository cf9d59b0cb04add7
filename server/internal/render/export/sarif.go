package export

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// SARIF writes the findings as a log in SARIF 2.1.0. Notes say which files were not checked in full.
func SARIF(w io.Writer, review *profile.Review, version string, notes []string, successful bool) error {
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, rule := range style.Rules {
		rules = append(rules, object{"id": rule.ID, "shortDescription": sarifText(rule.About)})
	}
	for f := range review.Findings() {
		result := object{
			"ruleId": f.Rule.ID, "level": "warning", "message": sarifText(f.Message),
			"locations": sarifLocations(f.Path, object{"startLine": f.Line, "startColumn": f.Column, "endColumn": f.EndColumn}),
		}
		if f.First != nil {
			result["relatedLocations"] = sarifLocations(cmp.Or(f.First.Path, f.Path), object{"startLine": f.First.Line})
		}
		results = append(results, result)
	}
	for _, note := range notes {
		notifications = append(notifications, object{"message": sarifText(note)})
	}
	return writeIndented(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "traitlens", "version": version, "rules": rules}},
		"invocations": []object{{"executionSuccessful": successful, "toolExecutionNotifications": notifications}},
		"columnKind":  "unicodeCodePoints",
		"results":     results,
	}}})
}

// In a message, {0} is a placeholder and [text](target) a link.
var sarifMarkup = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func sarifText(text string) object { return object{"text": sarifMarkup.Replace(text)} }

func sarifLocations(path string, region object) []object {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/") // a drive's letter follows a slash too
	}
	return []object{{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}}
}

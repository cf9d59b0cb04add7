package render

import (
	"fmt"

	"github.com/traitlens/traitlens/server/internal/profile"
)

// Unchecked says why some of the author's code has had no check or no fix, and whether that fails the check.
func Unchecked(outcome profile.Fixed) (notes []string, failed bool) {
	for _, err := range outcome.Errors {
		notes, failed = append(notes, err.Error()), true
	}
	for _, file := range outcome.Files {
		if file.UnreadLine > 0 {
			notes = append(notes, fmt.Sprintf("%s: traitlens cannot read line %d, so it checks only the rest and fixes nothing", file.Path, file.UnreadLine))
		} else if skip := file.Skipped; skip != nil && !profile.SkippedOnPurpose(skip) {
			notes, failed = append(notes, file.Path+": not checked: "+skip.Error()), failed || profile.MayHideJava(skip)
		}
	}
	return notes, failed
}

// CheckSummary is the last line of check.
func CheckSummary(saved, found, fixable int, fixing bool) (summary string) {
	if saved > 0 {
		summary = "Fixed " + Plural(saved, "file") + ". "
	}
	switch {
	case found == 0:
		return summary + "No findings.\n"
	case fixing:
		return summary + Plural(found, "finding") + " left.\n"
	case fixable > 0:
		return fmt.Sprintf("%s; traitlens check --fix can fix %s.\n", Plural(found, "finding"), Number(fixable))
	}
	return Plural(found, "finding") + ".\n"
}

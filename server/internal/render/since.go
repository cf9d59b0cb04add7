package render

import (
	"fmt"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile/changes"
)

// ChangesGist sums up what changed: "3 findings fixed, 1 new, 4 still there · 2 methods easier to read, 1 harder".
func ChangesGist(c *changes.Changes) string {
	findings := "No finding fixed, and none new"
	if len(c.Fixed)+len(c.New) > 0 {
		findings = Plural(len(c.Fixed), "finding") + " fixed, " + Number(len(c.New)) + " new"
	}
	if c.Kept > 0 {
		findings += ", " + Number(c.Kept) + " still there"
	}
	if len(c.Dropped) > 0 {
		findings += ", " + Number(len(c.Dropped)) + " dropped because the habit changed"
	}
	if len(c.Easier)+len(c.Harder) == 0 {
		return findings + Separator + "no method easier or harder to read"
	}
	return findings + Separator + Plural(len(c.Easier), "method") + " easier to read, " + Number(len(c.Harder)) + " harder"
}

// MethodChange says how a method's readability moved, and the main reason.
func MethodChange(m changes.Method) string {
	var parts []string
	if before, after := m.Before.Readability, m.After.Readability; after.Ranked() && Fixed(before.Percentile(), 0) != Fixed(after.Percentile(), 0) {
		parts = append(parts, "percentile "+Fixed(before.Percentile(), 0)+" → "+Fixed(after.Percentile(), 0))
	}
	if m.Before.Lines != m.After.Lines {
		parts = append(parts, fmt.Sprintf("%s → %s", Number(m.Before.Lines), Plural(m.After.Lines, "line")))
	}
	if m.Gain() > 0 {
		return strings.Join(append(parts, "less of a problem: "+m.Cause().Reason), ", ")
	}
	return strings.Join(append(parts, "more of a problem: "+m.Cause().Reason), ", ")
}

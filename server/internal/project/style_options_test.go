package project

import (
	"slices"
	"testing"
)

func TestACourseWithoutCommentsAsksForNone(t *testing.T) {
	for habit, c := range map[string]struct {
		way      string
		disabled []string
	}{"comments": {"none", []string{"naming", "doc-missing"}}, "alignment": {"off", []string{"naming"}}} {
		asked, err := parseStyle(map[string]any{habit: c.way})
		config := Config{Disable: []string{"naming"}, Style: asked}
		if got := config.FindingOptions().Disabled; err != nil || !slices.Equal(got, c.disabled) {
			t.Errorf("%s = %s disables %v, with the error %v", habit, c.way, got, err)
		}
	}
}

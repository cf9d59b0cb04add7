package project

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
)

// Options say how to measure a file under the settings.
func (c *Config) Options() analysis.Options { return analysis.Options{Starter: c.Starter} }

// FindingOptions are those that the settings ask for.
func (c *Config) FindingOptions() analysis.FindingOptions {
	options := analysis.FindingOptions{Disabled: c.Disable, Style: c.Style}
	if c.Style.Variant("comments") == "none" { // or one finding would ask for what another rules out
		options.Disabled = append(slices.Clip(c.Disable), javadoc.Missing.ID)
	}
	return options
}

// styleMistakes are those in the [style] table, by key.
type styleMistakes map[string]error

func (m styleMistakes) Error() string { return fmt.Sprint(map[string]error(m)) }

// parseStyle reads the [style] table, whose habits and variants are those of restyle.
func parseStyle(value any) (asked measure.Style, err error) {
	table, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New(`it is a table: write [style] on a line, and below it lines such as indentation = 4`)
	}
	mistakes := styleMistakes{}
	for _, habit := range slices.Sorted(maps.Keys(table)) {
		if restyle, err := parseVariant(habit, table[habit]); err != nil {
			mistakes[habit] = err
		} else if more, err := asked.With(restyle); err != nil {
			mistakes[habit] = err
		} else {
			asked = more
		}
	}
	for _, restyle := range slices.Clone(asked) {
		if restyle.Conflict != nil && restyle.Conflict(asked) != nil {
			mistakes[restyle.Habit] = restyle.Conflict(asked)
			asked = slices.DeleteFunc(asked, func(r *measure.Restyle) bool { return r == restyle })
		}
	}
	if len(mistakes) > 0 {
		return asked, mistakes
	}
	return asked, nil
}

func parseVariant(habit string, variant any) (*measure.Restyle, error) {
	switch restyle, variants := style.Catalogue.Restyle(habit, fmt.Sprint(variant)); {
	case restyle != nil:
		return restyle, nil
	case variants == nil:
		return nil, fmt.Errorf("[style] has no such habit; it has %s, and other settings go above it", strings.Join(style.Catalogue.RestyledHabits(), ", "))
	default:
		return nil, fmt.Errorf(`it takes "%s"`, strings.Join(variants, `" or "`))
	}
}

func isHabit(key string) bool {
	return slices.ContainsFunc(style.Restyles, func(r *measure.Restyle) bool { return strings.EqualFold(r.Habit, key) })
}

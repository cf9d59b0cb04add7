// Package cohort describes how a group of people write: the distribution of each feature, and no labels.
package cohort

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/traitlens/traitlens/model/internal/numeric"
)

// MinCodeLines is the least code that says anything of its author. A shorter file is not among a cohort's files.
const MinCodeLines = 15

// Cohort is a group of authors to be ranked among. It is not changed once it is built.
type Cohort struct {
	// Name is what a user calls it by. Whoever opens a cohort sets it.
	Name string `json:"-"`
	// Class is set for a cohort from a class's file.
	Class bool `json:"-"`
	// Who is a plural noun phrase that follows the number of Authors: "students of a Java course".
	// Of a Class it is the name: "CS 101". It can be a user's text.
	Who string `json:"who"`
	// Credits names the public data that it was measured on.
	Credits  []string `json:"credits,omitempty"`
	Authors  int      `json:"authors"`
	Programs int      `json:"programs"`
	// MedianFileLines is the code lines of a typical file.
	MedianFileLines int `json:"median_file_lines"`

	// An author's input is that of all their files together, as a project's is.
	AmongFiles   Distributions `json:"among_files"`
	AmongAuthors Distributions `json:"among_authors"`
	AmongMethods Distributions `json:"among_methods"`
	// A feature that grows with the amount of code is here instead, smallest code first.
	FilesBySize   []Band `json:"files_by_size,omitempty"`
	AuthorsBySize []Band `json:"authors_by_size,omitempty"`
}

// Distributions holds inputs by feature id. A feature that too few showed has no entry, and is not ranked.
type Distributions map[string]Quantiles

// Band holds the peers of code that has at least From code lines, and fewer than twice as many.
type Band struct {
	From  int           `json:"from"`
	Among Distributions `json:"among"`
}

// Peers gives what a feature is ranked among, or nil: the cohort's files for one file, and its authors for several.
// likeSize is set where those are only the ones with about as many code lines.
func (c *Cohort) Peers(id string, files, codeLines int) (peers Quantiles, likeSize bool) {
	all, bands := c.AmongFiles, c.FilesBySize
	if files > 1 {
		all, bands = c.AmongAuthors, c.AuthorsBySize
	}
	if peers, ok := all[id]; ok {
		return peers, false
	}
	for _, band := range bands {
		if band.From <= codeLines && codeLines/2 < band.From {
			peers = band.Among[id]
		}
	}
	return peers, peers != nil
}

// All gives each of the cohort's sets of distributions.
func (c *Cohort) All() []Distributions {
	all := []Distributions{c.AmongFiles, c.AmongAuthors, c.AmongMethods}
	for _, band := range slices.Concat(c.FilesBySize, c.AuthorsBySize) {
		all = append(all, band.Among)
	}
	return all
}

// Has reports whether the cohort ranks a feature anywhere.
func (c *Cohort) Has(id string) bool {
	return slices.ContainsFunc(c.All(), func(among Distributions) bool { return among[id] != nil })
}

// Check names a fault in a cohort that was read from a file, or gives nil.
func (c *Cohort) Check() error {
	if c == nil || c.Authors < 1 {
		return errors.New("its cohort is missing")
	}
	for _, bands := range [][]Band{c.FilesBySize, c.AuthorsBySize} {
		for i, band := range bands {
			if band.From < 1 || i > 0 && band.From <= bands[i-1].From {
				return errors.New("the cohort's sizes are out of order")
			}
		}
	}
	for _, among := range c.All() {
		for _, id := range slices.Sorted(maps.Keys(among)) {
			if q := among[id]; len(q) < 2 || slices.ContainsFunc(q, numeric.OutOfRange) || !slices.IsSorted(q) {
				return fmt.Errorf("the cohort's %q has numbers that are too few, out of range or out of order", id)
			}
		}
	}
	return nil
}

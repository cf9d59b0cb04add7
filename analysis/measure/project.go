package measure

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// Project is the aggregate of files.
type Project struct {
	*Digest
	Files []ProjectFile
	succession

	sums    sums
	derived atomic.Pointer[kept]
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Digest
}

// Aggregate sums files, each judged by its own habits. They come in path order.
// An earlier version of the project can be nil. With one, only the files that changed are read.
func (c *Catalogue) Aggregate(files []ProjectFile, earlier *Project) *Project {
	p := &Project{Digest: new(Digest), Files: files}
	if earlier != nil {
		p.follow(earlier)
	} else {
		p.sums = c.newSums()
		for _, file := range files {
			p.sums.add(file.Digest, 1)
		}
	}
	p.CodeLines, p.Values = p.sums.codeLines, make(Values, len(c.Features))
	for i := range p.sums.histograms {
		p.distributions = append(p.distributions, p.sums.histograms[i].distribution())
	}
	for i, f := range c.Features {
		switch sum := p.sums.values[i]; {
		case f.Statistic.Aggregate != nil:
			p.Values[i] = f.Statistic.Aggregate(p)
		case f.Unit == Count:
			p.Values[i] = Number(sum.Count)
		default:
			p.Values[i] = Ratio(sum.Count, sum.Total)
		}
	}
	p.vote(c.Habits, func(h *Habit) Votes { return h.elect(p.sums.votes[h.index]) })
	return p
}

func (p *Project) follow(earlier *Project) {
	p.succession, p.sums = successionOf(earlier, p.Files), earlier.sums.clone()
	for _, c := range p.changes {
		if c.before != nil {
			p.sums.add(c.before, -1)
		}
		if c.after != nil {
			p.sums.add(c.after, 1)
		}
	}
}

// ComparePaths is path order. It is the same on every platform, as it decides which of two copies came first.
func ComparePaths(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) }

// Find gives the number of files that come before a path, and whether the next one has it.
func (p *Project) Find(path string) (earlierFiles int, listed bool) {
	return slices.BinarySearchFunc(p.Files, path, func(f ProjectFile, path string) int { return ComparePaths(f.Path, path) })
}

// elect sets the majority of summed votes. An optional variant need only be steady, as it can have fewer places to show in.
func (h *Habit) elect(v Votes) Votes {
	for variant, e := range v.For {
		if h.Variants[variant].Optional && e.Steady() {
			return Votes{v.For, variant}
		}
		if e.Count > v.For[v.Majority].Count {
			v.Majority = variant
		}
	}
	return v
}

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

	voters  []Votes // by habit, of the files that show it
	derived atomic.Pointer[kept]
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Digest
}

// Aggregate sums files, each judged by its own habits. They come in path order.
func (c *Catalogue) Aggregate(files []ProjectFile) *Project {
	p := &Project{Digest: new(Digest), Files: files}
	p.Values, p.distributions = make(Values, len(c.Features)), make([]distribution, c.ranked)
	for _, file := range files {
		p.CodeLines += file.CodeLines
		for i, v := range file.Values {
			p.Values[i].Count += v.Count
			p.Values[i].Total += v.Total
		}
	}
	for i, f := range c.Features {
		switch sum := p.Values[i]; {
		case f.Statistic.Aggregate != nil:
			p.Values[i] = f.Statistic.Aggregate(p)
		case f.Unit == Count:
			p.Values[i] = Number(sum.Count)
		default:
			p.Values[i] = Ratio(sum.Count, sum.Total)
		}
	}
	p.vote(c.Habits, func(h *Habit) Votes { return p.sumVotes(h, func(Votes) bool { return true }) })
	for _, h := range c.Habits {
		p.voters = append(p.voters, p.sumVotes(h, Votes.showAVariant))
	}
	return p
}

// ComparePaths is path order. It is the same on every platform, as it decides which of two copies came first.
func ComparePaths(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) }

// Find gives the number of files that come before a path, and whether the next one has it.
func (p *Project) Find(path string) (earlierFiles int, listed bool) {
	return slices.BinarySearchFunc(p.Files, path, func(f ProjectFile, path string) int { return ComparePaths(f.Path, path) })
}

// distribution merges those of the files, once for all its quantiles.
func (p *Project) distribution(of *Probe) distribution {
	merged := &p.distributions[of.ranked-1]
	if *merged == nil {
		var small [smallValues]int32
		all := Histogram{small: small[:]}
		for _, file := range p.Files {
			for _, b := range file.distributions[of.ranked-1] {
				if uint32(b.value) < smallValues { // nearly all, and add would cost three times as much
					small[b.value] += b.count
				} else {
					all.add(int64(b.value), b.count)
				}
			}
		}
		*merged = all.distribution()
	}
	return *merged
}

// sumVotes adds up the places of some of the files.
func (p *Project) sumVotes(h *Habit, counts func(Votes) bool) Votes {
	sum := Votes{For: make([]Evidence, len(h.Variants))}
	for _, file := range p.Files {
		if v := file.Votes(h); counts(v) {
			sum.add(v, 1)
		}
	}
	return h.elect(sum)
}

// votesWithout gives the votes that one file is held to: those of the others.
func (p *Project) votesWithout(path string, h *Habit) Votes {
	rest := Votes{For: slices.Clone(p.voters[h.index].For)}
	if i, ok := p.Find(path); ok && p.Files[i].Votes(h).showAVariant() {
		rest.add(p.Files[i].Votes(h), -1)
	}
	return h.elect(rest)
}

// showAVariant is false for a file with no indentation at all, which says nothing against another's unit.
func (v Votes) showAVariant() bool { return v.For[v.Majority].Count > 0 }

func (v Votes) add(other Votes, times int) {
	for variant, e := range other.For {
		v.For[variant].Count += times * e.Count
		v.For[variant].Total += times * e.Total
	}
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

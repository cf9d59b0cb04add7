package measure

import "slices"

// Project is the aggregate of files.
type Project struct {
	Digest
	Files []ProjectFile
	Index *Index

	voters []Votes // by habit, of the files that show it
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Digest
}

// Aggregate sums files, each judged by its own habits. They come in path order.
func (c *Catalogue) Aggregate(files []ProjectFile) *Project {
	p := &Project{Files: files, Index: newIndex(files)}
	for _, file := range files {
		p.CodeLines += file.CodeLines
		p.Index.Add(file)
	}
	p.Values = make(Values, len(c.Features))
	for i, f := range c.Features {
		if f.Statistic.Aggregate != nil {
			p.Values[i] = f.Statistic.Aggregate(p)
		} else {
			p.Values[i] = p.sum(f)
		}
	}
	p.vote(c.Habits, func(h *Habit) Votes { return p.sumVotes(h, func(Votes) bool { return true }) })
	for _, h := range c.Habits {
		p.voters = append(p.voters, p.sumVotes(h, Votes.showAVariant))
	}
	return p
}

func (p *Project) sum(f *Feature) Value {
	count, total := 0, 0
	for _, file := range p.Files {
		count += file.Values[f.Index].Count
		total += file.Values[f.Index].Total
	}
	if f.Unit == Count {
		return Number(count)
	}
	return Ratio(count, total)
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
	if i, ok := p.Index.numbers[path]; ok && p.Files[i].Votes(h).showAVariant() {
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

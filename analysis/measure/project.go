package measure

import "slices"

// Project is the aggregate of files.
type Project struct {
	Digest
	Files []ProjectFile
	Index *Index
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Digest
}

// Aggregate sums files, each judged by its own habits. They come in path order.
func (c *Catalogue) Aggregate(files []ProjectFile) *Project {
	p := &Project{Files: files, Index: new(Index)}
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
	p.vote(c.Habits, p.sumVotes)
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

// sumVotes adds up the files' places. Each file then votes for its own majority, with the places that have it.
func (p *Project) sumVotes(h *Habit) Votes {
	sum, weights := Votes{For: make([]Evidence, len(h.Variants))}, make([]int, len(h.Variants))
	for _, file := range p.Files {
		v := file.Votes(h)
		for variant, e := range v.For {
			sum.For[variant].Count += e.Count
			sum.For[variant].Total += e.Total
		}
		weights[v.Majority] += v.For[v.Majority].Count
	}
	sum.Majority = slices.Index(weights, slices.Max(weights))
	return sum
}

package measure

import "slices"

// sums is what adds up over a project's files. A file can be taken out again exactly.
type sums struct {
	codeLines  int
	values     []Evidence  // by feature
	histograms []Histogram // as a digest's distributions
	// By habit: the votes of all files, and of those that show it.
	votes, voters []Votes
}

func (c *Catalogue) newSums() sums {
	s := sums{values: make([]Evidence, len(c.Features)), histograms: make([]Histogram, c.ranked)}
	for _, h := range c.Habits {
		s.votes = append(s.votes, Votes{For: make([]Evidence, len(h.Variants))})
	}
	s.voters = cloneAll(s.votes, Votes.clone)
	return s
}

func (s sums) clone() sums {
	return sums{s.codeLines, slices.Clone(s.values), cloneAll(s.histograms, Histogram.clone), cloneAll(s.votes, Votes.clone), cloneAll(s.voters, Votes.clone)}
}

func cloneAll[T any](list []T, clone func(T) T) []T {
	clones := make([]T, len(list))
	for i := range list {
		clones[i] = clone(list[i])
	}
	return clones
}

func (s *sums) add(file *Digest, times int) {
	s.codeLines += times * file.CodeLines
	for i, v := range file.Values {
		s.values[i].Count += times * v.Count
		s.values[i].Total += times * v.Total
	}
	for i, bins := range file.distributions {
		for _, b := range bins {
			s.histograms[i].add(int64(b.value), int32(times)*b.count)
		}
	}
	for i, v := range file.votes {
		if s.votes[i].add(v, times); v.showAVariant() {
			s.voters[i].add(v, times)
		}
	}
}

func (v Votes) clone() Votes { return Votes{slices.Clone(v.For), v.Majority} }

// showAVariant is false for a file with no indentation at all, which says nothing against another's unit.
func (v Votes) showAVariant() bool { return v.For[v.Majority].Count > 0 }

func (v Votes) add(other Votes, times int) {
	for variant, e := range other.For {
		v.For[variant].Count += times * e.Count
		v.For[variant].Total += times * e.Total
	}
}

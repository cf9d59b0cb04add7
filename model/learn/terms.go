package learn

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/model"
)

// Corpus is samples to learn from. It counts their n-grams once for all folds, which takes no labels and
// fits nothing. It is safe for concurrent use.
type Corpus struct {
	Samples []model.Sample

	lock    sync.Mutex
	counted map[countsKey]*termCounts
}

type countsKey struct {
	vectorizer        string
	replaceConstructs bool
}

// instance is what becomes one row: one program of a sample, or all of them.
type instance struct{ sample, program int }

const allPrograms = -1

func (c *Corpus) sample(i instance) model.Sample {
	if i.program == allPrograms {
		return c.Samples[i.sample]
	}
	return c.Samples[i.sample].Program(i.program)
}

func (c *Corpus) instances(approach model.Approach, sample int) []instance {
	if approach == model.AuthorBased {
		return []instance{{sample, allPrograms}}
	}
	all := make([]instance, len(c.Samples[sample].Programs))
	for program := range all {
		all[program] = instance{sample, program}
	}
	return all
}

func (c *Corpus) counts(key countsKey) *termCounts {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.counted == nil {
		c.counted = map[countsKey]*termCounts{}
	}
	if c.counted[key] == nil {
		c.counted[key] = countTerms(c.Samples, model.VectorizerByName(key.vectorizer), key.replaceConstructs)
	}
	return c.counted[key]
}

// termCounts holds how often each term occurs in each instance. Its rows' columns index terms.
type termCounts struct {
	vectorizer *model.Vectorizer
	terms      []string
	of         map[instance]model.Row
}

// counter sums counts by term, and costs only as much as the terms that it has seen.
type counter struct {
	counts []float64
	seen   []int32
}

func (c *counter) add(term int32, count float64) {
	for int(term) >= len(c.counts) {
		c.counts = append(c.counts, 0)
	}
	if c.counts[term] == 0 {
		c.seen = append(c.seen, term)
	}
	c.counts[term] += count
}

// take gives the sums and starts afresh.
func (c *counter) take() model.Row {
	slices.Sort(c.seen)
	row := model.Row{Index: slices.Clone(c.seen), Value: make([]float64, len(c.seen))}
	for i, term := range c.seen {
		row.Value[i], c.counts[term] = c.counts[term], 0
	}
	c.seen = c.seen[:0]
	return row
}

func countTerms(samples []model.Sample, vectorizer *model.Vectorizer, replaceConstructs bool) *termCounts {
	t := &termCounts{vectorizer: vectorizer, of: map[instance]model.Row{}}
	ids := map[string]int32{}
	var inProgram, inSample counter
	for s, sample := range samples {
		for p, program := range sample.Programs {
			vectorizer.EachTerm(program, replaceConstructs, func(term string) {
				id, known := ids[term]
				if !known {
					id = int32(len(t.terms))
					ids[term], t.terms = id, append(t.terms, term)
				}
				inProgram.add(id, 1)
			})
			row := inProgram.take()
			t.of[instance{s, p}] = row
			for i, id := range row.Index {
				inSample.add(id, row.Value[i])
			}
		}
		t.of[instance{s, allPrograms}] = inSample.take()
	}
	return t
}

// fittedTerms is a vocabulary, and the column of each counted term in it.
type fittedTerms struct {
	*termCounts
	vocabulary *model.Vocabulary
	columns    []int32 // -1 for a term that it lacks
}

func (t *termCounts) fit(documents []instance) fittedTerms {
	frequency, total := make([]int32, len(t.terms)), make([]float64, len(t.terms))
	for _, document := range documents {
		row := t.of[document]
		for i, id := range row.Index {
			frequency[id]++
			total[id] += row.Value[i]
		}
	}
	kept := make([]int, 0, len(t.terms))
	for id, holders := range frequency {
		if holders > 0 && (!t.vectorizer.Sublinear || 2*int(holders) <= len(documents)) {
			kept = append(kept, id)
		}
	}
	if most := t.vectorizer.MaxTerms; most > 0 && len(kept) > most {
		slices.SortFunc(kept, func(a, b int) int {
			if total[a] != total[b] {
				return cmp.Compare(total[b], total[a])
			}
			return strings.Compare(t.terms[a], t.terms[b])
		})
		kept = slices.Sorted(slices.Values(kept[:most]))
	}
	v := &model.Vocabulary{Vectorizer: t.vectorizer.Name, Terms: pickFrom(t.terms, kept)}
	columns := slices.Repeat([]int32{-1}, len(t.terms))
	for column, id := range kept {
		columns[id] = int32(column)
	}
	if t.vectorizer.TFIDF {
		v.IDF = make([]float64, len(kept))
		for column, id := range kept {
			v.IDF[column] = 1 + math.Log(float64(1+len(documents))/float64(1+frequency[id]))
		}
	}
	return fittedTerms{t, v, columns}
}

// count gives an instance's counts in the vocabulary's columns. It reuses the memory of row.
func (f fittedTerms) count(i instance, row model.Row) model.Row {
	all := f.of[i]
	row.Index, row.Value = row.Index[:0], row.Value[:0]
	for k, id := range all.Index {
		if column := f.columns[id]; column >= 0 {
			row.Add(int(column), all.Value[k])
		}
	}
	return row
}

package measure

import (
	"iter"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Totals is the sum of observations.
type Totals struct {
	catalogue  *Catalogue
	histograms []Histogram // by probe
	passes     [][]Mark    // by probe, the marks of the latest second pass; the next reuses the memory
}

// NewTotals gives the sum of no observations.
func (c *Catalogue) NewTotals() *Totals {
	return &Totals{c, make([]Histogram, len(c.probes)), make([][]Mark, len(c.probes))}
}

// Add counts an observation in.
func (t *Totals) Add(o *Observation) { t.add(o, 1) }

// Remove takes one out again.
func (t *Totals) Remove(o *Observation) { t.add(o, -1) }

func (t *Totals) add(o *Observation, times int32) {
	for _, m := range o.marks {
		t.histograms[m.probe].add(m.Value, times)
	}
}

// Part is an observation at its place in a text.
type Part struct {
	*Observation
	Offset, Line int
}

// File is a text as the sum of its parts. It is valid until its totals change, and its Digest for good.
type File struct {
	*Digest
	Text   *source.Text
	totals *Totals
	parts  []Part
}

// Read makes the second passes over parts, which are what was added, in text order, and reads every feature.
func (t *Totals) Read(text *source.Text, parts []Part) *File {
	f := t.file(text, parts)
	for _, p := range t.catalogue.probes[1:] {
		if p.File != nil {
			t.passes[p.id] = p.File(f, t.passes[p.id][:0])
			t.histograms[p.id].empty()
			for _, m := range t.passes[p.id] {
				t.histograms[p.id].add(m.Value, 1)
			}
		}
	}
	return f.readValues()
}

// Reread is Read where each observation that was removed since gave way to one with the SameOutline.
// Its file has only values, and no marks, records or declarations.
func (t *Totals) Reread(text *source.Text) *File { return t.file(text, nil).readValues() }

func (t *Totals) file(text *source.Text, parts []Part) *File {
	d := &Digest{CodeLines: t.histograms[codeLines.id].N, distributions: make([]distribution, t.catalogue.ranked), records: recordsOf(parts)}
	return &File{d, text, t, parts}
}

func (f *File) readValues() *File {
	catalogue := f.totals.catalogue
	f.vote(catalogue.Habits, func(h *Habit) Votes { return h.votesIn(f.Histogram(h.Places)) })
	f.Values = make(Values, len(catalogue.Features))
	for i, feature := range catalogue.Features {
		f.Values[i] = feature.Statistic.Read(f)
	}
	return f
}

// Clone gives a file that later changes to the totals, the parts and the text do not touch.
func (f *File) Clone() *File {
	totals := &Totals{f.totals.catalogue, cloneAll(f.totals.histograms, Histogram.clone), cloneAll(f.totals.passes, slices.Clone)}
	return &File{f.Digest, f.Text.Clone(), totals, slices.Clone(f.parts)}
}

// Histogram is that of the values of a probe's marks.
func (f *File) Histogram(p *Probe) *Histogram { return &f.totals.histograms[p.index()] }

// distribution packs a probe's histogram, and keeps it in the digest for a project's quantiles.
func (f *File) distribution(p *Probe) distribution {
	d := &f.distributions[p.ranked-1]
	if *d == nil {
		*d = f.Histogram(p).distribution()
	}
	return *d
}

// Marks gives a probe's marks at their offsets in the text.
func (f *File) Marks(p *Probe) iter.Seq[Mark] { return f.marksIn(f.parts, p) }

func (f *File) marksIn(parts []Part, p *Probe) iter.Seq[Mark] {
	id := p.index()
	if p.File != nil {
		return slices.Values(f.totals.passes[id])
	}
	if f.Histogram(p).N == 0 {
		parts = nil
	}
	return func(yield func(Mark) bool) {
		for _, part := range parts {
			for _, m := range part.marksOf(id) {
				if !yield(m.At(m.Span().Shift(part.Offset))) {
					return
				}
			}
		}
	}
}

// Declarations gives all of them in text order, at their offsets in the text.
func (f *File) Declarations() iter.Seq[Declaration] { return Declarations(f.parts) }

// AppendShown adds the named types and the methods with a body to a list, in text order.
func (f *File) AppendShown(list []Declaration) []Declaration {
	start, n := len(list), 0
	for _, part := range f.parts {
		n += len(part.Declarations)
	}
	list = slices.Grow(list, n)
	for d := range f.Declarations() {
		if d.Shown() {
			list = append(list, d)
		}
	}
	for _, topic := range f.totals.catalogue.Topics {
		if topic.Annotate != nil {
			topic.Annotate(f, list[start:])
		}
	}
	return list
}

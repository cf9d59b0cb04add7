package feature

import (
	"iter"
	"maps"
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// Totals is the sum of observations. The zero value is that of none.
type Totals struct {
	histograms []histogram // by probe

	// What the second passes found last. The next ones reuse the memory.
	origins Origins
	copies  []laterCopy
	passes  [][]mark // by probe
}

// Add counts an observation in.
func (t *Totals) Add(o *Observation) { t.add(o, 1) }

// Remove takes one out again.
func (t *Totals) Remove(o *Observation) { t.add(o, -1) }

func (t *Totals) add(o *Observation, times int32) {
	if t.histograms == nil {
		t.histograms, t.origins, t.passes = make([]histogram, len(probes)), Origins{}, make([][]mark, len(probes))
	}
	for _, m := range o.marks {
		t.histograms[m.probe].add(m.value, times)
	}
}

// Part is an observation at its place in a text.
type Part struct {
	*Observation
	Offset, Line int
}

// File is a text as the sum of its parts. It is valid until its totals change.
type File struct {
	Text   *source.Text
	totals *Totals
	parts  []Part
	digest *Digest
}

// Read makes the second passes over parts, which are what was added, in text order, and reads every feature.
func (t *Totals) Read(text *source.Text, parts []Part) *File {
	t.Add(new(Observation))
	f := &File{Text: text, totals: t, parts: parts}
	f.digest = &Digest{CodeLines: f.CodeLines(), spreads: map[*probe]spread{}, shapes: shapesOf(parts)}
	clear(t.origins)
	t.copies = t.origins.appendLaterCopies(t.copies[:0], f.digest.shapes, 0)
	for _, p := range probes {
		if p.across != nil {
			t.passes[p.id] = p.across(f, t.passes[p.id][:0])
			t.histograms[p.id] = histogram{}
			for _, m := range t.passes[p.id] {
				t.histograms[p.id].add(m.value, 1)
			}
		}
	}
	f.digest.read(f)
	return f
}

// Clone gives a file that later changes to the totals, the parts and the text do not touch.
func (f *File) Clone() *File {
	clone := *f
	clone.Text, clone.parts = f.Text.Clone(), slices.Clone(f.parts)
	clone.totals = &Totals{histograms: slices.Clone(f.totals.histograms), copies: slices.Clone(f.totals.copies)}
	for i, h := range f.totals.histograms {
		clone.totals.histograms[i].small, clone.totals.histograms[i].others = slices.Clone(h.small), maps.Clone(h.others)
		clone.totals.passes = append(clone.totals.passes, slices.Clone(f.totals.passes[i]))
	}
	return &clone
}

// Digest is what is worth keeping of the file.
func (f *File) Digest() *Digest { return f.digest }

// CodeLines is the number of lines that hold a token.
func (f *File) CodeLines() int { return f.histogram(codeLines).n }

func (f *File) histogram(p *probe) *histogram { return &f.totals.histograms[p.id] }

func (f *File) spread(p *probe) spread {
	s, ok := f.digest.spreads[p]
	if !ok {
		s = f.histogram(p).spread()
		f.digest.spreads[p] = s
	}
	return s
}

// marks gives a probe's marks at their offsets in the text.
func (f *File) marks(p *probe) iter.Seq[mark] { return f.marksIn(f.parts, p) }

func (f *File) marksIn(parts []Part, p *probe) iter.Seq[mark] {
	if p.across != nil {
		return slices.Values(f.totals.passes[p.id])
	}
	return func(yield func(mark) bool) {
		for _, part := range parts {
			for _, m := range part.marks {
				if m.probe == p.id && !yield(m.at(m.span().Shift(part.Offset))) {
					return
				}
			}
		}
	}
}

// declarations gives all of them, at their offsets in the text.
func (f *File) declarations() iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		for _, part := range f.parts {
			for _, d := range part.Declarations {
				if d.NameSpan = d.NameSpan.Shift(part.Offset); !yield(d) {
					return
				}
			}
		}
	}
}

// AppendDeclarations adds the named types and the methods with a body to a list, in text order.
func (f *File) AppendDeclarations(list []Declaration) []Declaration {
	copies := f.totals.copies
	for d := range f.declarations() {
		for len(copies) > 0 && copies[0].Start < d.NameSpan.Start {
			copies = copies[1:]
		}
		if len(copies) > 0 && copies[0].Start == d.NameSpan.Start {
			d.CopyOf = copies[0].origin.method
		}
		if d.Shown() {
			list = append(list, d)
		}
	}
	return list
}

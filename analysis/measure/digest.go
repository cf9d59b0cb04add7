package measure

import (
	"iter"
	"slices"
	"sync/atomic"
)

// Digest is the measurements of a file or a project, and the little that is needed to add a file to a project.
// It holds no text but what records hold, and it never changes.
type Digest struct {
	CodeLines  int
	Values     Values
	Majorities []Majority // in the order of the catalogue's habits

	votes         []Votes        // likewise
	distributions []distribution // by the probes' numbers among those with quantiles
	records       []segmentRecords
	kept          atomic.Pointer[kept] // by PerFile
}

// segmentRecords shares a segment's list, so that a keystroke need not copy it.
type segmentRecords struct {
	offset, line int32
	records      []Record
}

func recordsOf(parts []Part) []segmentRecords {
	n := 0
	for _, part := range parts {
		n += OneIf(len(part.records) > 0)
	}
	lists := make([]segmentRecords, 0, n)
	for _, part := range parts {
		if len(part.records) > 0 {
			lists = append(lists, segmentRecords{int32(part.Offset), int32(part.Line), part.records})
		}
	}
	return lists
}

// Records gives a probe's records at their places in the text, in the order in which it left them.
func (d *Digest) Records(p *Probe) iter.Seq[Record] {
	id := p.index()
	return func(yield func(Record) bool) {
		for _, list := range d.records {
			for i := range list.records {
				if list.records[i].probe == id && !yield(list.place(list.records[i])) {
					return
				}
			}
		}
	}
}

// ForSumming gives the file's digest with only the records that are Summed, and the PerFile values so far.
func (f *File) ForSumming() *Digest {
	var records []Record
	for _, list := range f.records {
		for _, r := range list.records {
			if r.summed {
				records = append(records, list.place(r))
			}
		}
	}
	d := &Digest{CodeLines: f.CodeLines, Values: f.Values, Majorities: f.Majorities, votes: f.votes, distributions: f.distributions}
	d.records = []segmentRecords{{records: slices.Clone(records)}}
	d.kept.Store(f.kept.Load())
	return d
}

func (list segmentRecords) place(r Record) Record {
	r.Span, r.Line = r.Shift(int(list.offset)), r.Line+list.line
	return r
}

// Votes says how the places of a habit went.
func (d *Digest) Votes(h *Habit) Votes { return d.votes[h.index] }

// Majority is the variant that most places of a habit have.
func (d *Digest) Majority(h *Habit) Majority { return d.Majorities[h.index] }

// MajorityAmong is Majority for the habit with those places. A habit's own fix, which cannot name it, asks this way.
func (d *Digest) MajorityAmong(places *Probe) Majority {
	return d.Majorities[slices.IndexFunc(d.Majorities, func(m Majority) bool { return m.Habit.Places == places })]
}

// vote sets the votes and the majority of each habit.
func (d *Digest) vote(habits []*Habit, votesOf func(*Habit) Votes) {
	d.votes, d.Majorities = make([]Votes, len(habits)), make([]Majority, len(habits))
	for i, h := range habits {
		v := votesOf(h)
		d.votes[i], d.Majorities[i] = v, Majority{h, v.Majority, v.For[v.Majority]}
	}
}

package measure

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Histogram is a multiset of integers. It adds and subtracts exactly.
type Histogram struct {
	N, Sum int
	small  []int32 // by value
	others map[int64]int32
}

const smallValues = 256

func (h *Histogram) add(value int64, times int32) {
	h.N += int(times)
	h.Sum += int(value) * int(times)
	if uint64(value) < smallValues {
		if int(value) >= len(h.small) {
			h.makeRoom(int(value))
		}
		h.small[value] += times
		return
	}
	if h.others == nil {
		h.others = map[int64]int32{}
	}
	if h.others[value] += times; times < 0 && h.others[value] == 0 {
		delete(h.others, value)
	}
}

// makeRoom is generous, as a probe's next value is mostly of the same order.
func (h *Histogram) makeRoom(value int) {
	if value >= cap(h.small) {
		h.small = append(make([]int32, 0, min(8+3*value, smallValues)), h.small...)
	}
	h.small = h.small[:value+1]
}

func (h Histogram) clone() Histogram {
	h.small, h.others = slices.Clip(slices.Clone(h.small)), maps.Clone(h.others)
	return h
}

func (h *Histogram) empty() {
	clear(h.small)
	*h = Histogram{small: h.small}
}

// Has reports whether a value is in it.
func (h *Histogram) Has(value int64) bool {
	if uint64(value) < uint64(len(h.small)) {
		return h.small[value] > 0
	}
	return h.others[value] > 0
}

// All gives each value with its count, in no order.
func (h *Histogram) All() iter.Seq2[int64, int] {
	return func(yield func(int64, int) bool) {
		for value, count := range h.small {
			if count > 0 && !yield(int64(value), int(count)) {
				return
			}
		}
		for value, count := range h.others {
			if !yield(value, int(count)) {
				return
			}
		}
	}
}

// Distinct is the number of different values.
func (h *Histogram) Distinct() int {
	n := len(h.others)
	for _, count := range h.small {
		n += OneIf(count > 0)
	}
	return n
}

// distribution is a histogram of lengths or depths, packed and in order.
type distribution []bin

type bin struct{ value, count int32 }

func (h *Histogram) distribution() distribution {
	bins := make(distribution, 0, h.Distinct())
	for value, count := range h.All() {
		bins = append(bins, bin{int32(value), int32(count)})
	}
	slices.SortFunc(bins[len(bins)-len(h.others):], func(a, b bin) int { return cmp.Compare(a.value, b.value) })
	return bins
}

// quantile interpolates between the two nearest ranks, as NumPy does.
func (s distribution) quantile(q float64) Value {
	n := 0
	for _, b := range s {
		n += int(b.count)
	}
	if n == 0 {
		return Value{}
	}
	// The conversions round each product. Go would else fuse it with the sum on arm64, and break ties.
	rank := float64(q * float64(n-1))
	below, above := s.at(int(rank)), s.at(min(int(rank)+1, n-1))
	return Value{Value: below + float64((above-below)*(rank-float64(int(rank)))), Known: true}
}

func (s distribution) at(rank int) float64 {
	for ; rank >= int(s[0].count); s = s[1:] {
		rank -= int(s[0].count)
	}
	return float64(s[0].value)
}

package feature

import "slices"

// Digest is the measurements of a file or a project, and the little that is needed to add a file to a project.
// It holds no text but the names of long methods, and it never changes.
type Digest struct {
	CodeLines int
	Values    Values
	Habits    []Habit

	leanings  []leaning // by habit
	spreads   map[*probe]spread
	shapes    fileShapes
	typeNames []uint64 // in text order
}

func (d *Digest) read(f *File) {
	d.leanings = make([]leaning, len(habits))
	for i, h := range habits {
		d.leanings[i] = h.leaningOf(f)
	}
	d.typeNames, d.Habits = typeNamesOf(f), habitsOf(d.leanings)
	d.Values = make(Values, len(All))
	for i, feature := range All {
		d.Values[i] = feature.measure.read(f)
	}
}

// Pool is the sum of files.
type Pool struct {
	Digest
	Origins Origins
	files   []*Digest
}

// NewPool sums files, each judged by its own habits. Their order says which of two copies is the earlier.
func NewPool(files []*Digest) *Pool {
	pool := &Pool{files: files, Origins: Origins{}}
	for _, file := range files {
		pool.CodeLines += file.CodeLines
	}
	pool.Values = make(Values, len(All))
	for i, feature := range All {
		if feature.measure.pool != nil {
			pool.Values[i] = feature.measure.pool(feature, pool)
		} else {
			pool.Values[i] = pool.sum(feature)
		}
	}
	for i, h := range habits {
		pool.leanings = append(pool.leanings, pool.leaning(i, len(h.ways)))
	}
	pool.Habits = habitsOf(pool.leanings)
	return pool
}

func (p *Pool) sum(feature *Feature) Value {
	count, total := 0, 0
	for _, file := range p.files {
		count += file.Values[feature.Index].Count
		total += file.Values[feature.Index].Total
	}
	if feature.Unit == Count {
		return whole(count)
	}
	return ratio(count, total)
}

// leaning adds up the files' places, and takes the way that leads in the files with most of them.
func (p *Pool) leaning(habit, ways int) leaning {
	sum, votes := leaning{ways: make([]evidence, ways)}, make([]int, ways)
	for _, file := range p.files {
		l := file.leanings[habit]
		for way, e := range l.ways {
			sum.ways[way].count += e.count
			sum.ways[way].total += e.total
		}
		votes[l.leader] += l.ways[l.leader].count
	}
	sum.leader = slices.Index(votes, slices.Max(votes))
	return sum
}

package cohort

import (
	"cmp"
	"math"
	"slices"

	"github.com/traitlens/traitlens/model/internal/numeric"
)

// Author is one person's inputs by feature id: of all their files together, and of each.
type Author struct {
	Inputs map[string]float64
	Files  []File
	// Growing names the inputs that rise with the amount of code, whoever writes it.
	Growing []string
}

// File is one file's inputs by feature id, and each of its methods'.
type File struct {
	CodeLines int
	Inputs    map[string]float64
	Methods   []map[string]float64
}

// The most steps between stored quantiles. They are few, because every start parses them.
const (
	bandSteps   = 20
	codeSteps   = 40
	methodSteps = 100
)

const (
	// minPeers is the fewest that anything is ranked among.
	minPeers = 5
	// bandPeers is how many a band reaches out for, where fewer are near its size.
	bandPeers = 10
)

// New summarises the authors of one or more courses. Each course weighs the same, whatever its size.
func New(who string, courses ...[]Author) *Cohort {
	var b Builder
	for _, course := range courses {
		for _, author := range course {
			b.Add(author)
		}
		b.endCourse()
	}
	return b.Cohort(who)
}

// Builder makes a cohort of one course from an author at a time, and keeps only their numbers. The zero value is empty.
type Builder struct {
	authors, files, methods group
	programs                int
	growing                 map[string]bool
}

// Add takes in an author.
func (b *Builder) Add(author Author) {
	if b.growing == nil {
		b.growing = map[string]bool{}
	}
	for _, id := range author.Growing {
		b.growing[id] = true
	}
	codeLines := 0
	for _, file := range author.Files {
		codeLines += file.CodeLines
		if file.CodeLines >= MinCodeLines {
			b.files.add(file.Inputs, file.CodeLines)
		}
		for _, method := range file.Methods {
			b.methods.add(method, 0)
		}
	}
	b.authors.add(author.Inputs, codeLines)
	b.programs += len(author.Files)
}

func (b *Builder) endCourse() {
	b.authors.endCourse()
	b.files.endCourse()
	b.methods.endCourse()
}

// Cohort summarises the authors so far.
func (b *Builder) Cohort(who string) *Cohort {
	b.endCourse()
	c := &Cohort{Who: who, Authors: len(b.authors.members), Programs: b.programs, MedianFileLines: MinCodeLines}
	var lengths []observation
	for _, file := range b.files.members {
		lengths = append(lengths, observation{float64(file.codeLines), file.weight})
	}
	if lengths != nil {
		c.MedianFileLines = int(quantiles(lengths, 2)[1])
	}
	grows, anySize := func(id string) bool { return b.growing[id] }, func(id string) bool { return !b.growing[id] }
	c.AmongFiles, c.FilesBySize = b.files.distributions(b.files.members, anySize, codeSteps), b.files.bands(grows)
	c.AmongAuthors, c.AuthorsBySize = b.authors.distributions(b.authors.members, anySize, codeSteps), b.authors.bands(grows)
	c.AmongMethods = b.methods.distributions(b.methods.members, func(string) bool { return true }, methodSteps)
	return c
}

// group is the authors, the files or the methods, with a column for each feature.
type group struct {
	members []member
	weighed int                  // the members of courses that have ended
	inputs  map[string][]float64 // by id, then by row; NaN or absent where a member has none
}

type member struct {
	row, codeLines int
	weight         float64
}

func (g *group) add(inputs map[string]float64, codeLines int) {
	if g.inputs == nil {
		g.inputs = map[string][]float64{}
	}
	row := len(g.members)
	g.members = append(g.members, member{row: row, codeLines: codeLines})
	for id, value := range inputs {
		column := g.inputs[id]
		for len(column) < row {
			column = append(column, math.NaN())
		}
		g.inputs[id] = append(column, value)
	}
}

// endCourse makes the members since the last course weigh 1 together.
func (g *group) endCourse() {
	course := g.members[g.weighed:]
	for i := range course {
		course[i].weight = 1 / float64(len(course))
	}
	g.weighed = len(g.members)
}

// bands gives a band for each doubling of size at which there are peers.
func (g *group) bands(wanted func(id string) bool) (all []Band) {
	largest := 0
	for _, m := range g.members {
		largest = max(largest, m.codeLines)
	}
	for from := MinCodeLines; from <= 2*largest; from *= 2 {
		if among := g.distributions(nearInSize(g.members, float64(from)*math.Sqrt2), wanted, bandSteps); len(among) > 0 {
			all = append(all, Band{from, among})
		}
	}
	return all
}

// nearInSize gives the members that are within twice or half a size, or if those are few the nearest within three times.
func nearInSize(members []member, size float64) []member {
	factor := func(m member) float64 { return max(float64(m.codeLines)/size, size/float64(m.codeLines)) }
	within := func(limit float64) []member {
		return slices.DeleteFunc(slices.Clone(members), func(m member) bool { return factor(m) > limit })
	}
	if near := within(2); len(near) >= bandPeers {
		return near
	}
	near := within(3)
	slices.SortStableFunc(near, func(a, b member) int { return cmp.Compare(factor(a), factor(b)) })
	return near[:min(len(near), bandPeers)]
}

type observation struct{ value, weight float64 }

func (g *group) distributions(members []member, wanted func(id string) bool, steps int) Distributions {
	all := Distributions{}
	var observed []observation
	for id, column := range g.inputs {
		if !wanted(id) {
			continue
		}
		observed = observed[:0]
		for _, m := range members {
			if m.row < len(column) && !math.IsNaN(column[m.row]) {
				observed = append(observed, observation{column[m.row], m.weight})
			}
		}
		if len(observed) >= minPeers {
			all[id] = quantiles(observed, min(steps, len(observed)-1))
		}
	}
	return all
}

// quantiles sets each value at the middle of its weight, and interpolates between them. With equal weights that is
// NumPy's default.
func quantiles(observed []observation, steps int) Quantiles {
	slices.SortFunc(observed, func(a, b observation) int {
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.weight, b.weight))
	})
	last := len(observed) - 1
	places := make([]float64, len(observed))
	for i := 1; i <= last; i++ {
		places[i] = places[i-1] + float64((observed[i-1].weight+observed[i].weight)/2)
	}
	q := make(Quantiles, steps+1)
	for step := range q {
		place := places[last] * float64(step) / float64(steps)
		const slack = 1e-9 // for rounding in the sum of the weights
		i, _ := slices.BinarySearch(places[:last], place-slack)
		value := observed[i].value
		if beyond := places[i] - place; beyond > slack {
			value -= (value - observed[i-1].value) * beyond / (places[i] - places[i-1])
		}
		q[step] = numeric.Round(value, numeric.StoredDigits)
	}
	return q
}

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
	c := &Cohort{Who: who}
	var authors, files, methods []member
	var lengths []observation
	growing := map[string]bool{}
	for _, course := range courses {
		var itsAuthors, itsFiles, itsMethods []member
		for _, author := range course {
			for _, id := range author.Growing {
				growing[id] = true
			}
			codeLines := 0
			for _, file := range author.Files {
				codeLines += file.CodeLines
				if file.CodeLines >= MinCodeLines {
					itsFiles = append(itsFiles, member{inputs: file.Inputs, codeLines: file.CodeLines})
				}
				for _, method := range file.Methods {
					itsMethods = append(itsMethods, member{inputs: method})
				}
			}
			itsAuthors = append(itsAuthors, member{inputs: author.Inputs, codeLines: codeLines})
			c.Authors, c.Programs = c.Authors+1, c.Programs+len(author.Files)
		}
		authors, files, methods = addCourse(authors, itsAuthors), addCourse(files, itsFiles), addCourse(methods, itsMethods)
	}
	for _, file := range files {
		lengths = append(lengths, observation{float64(file.codeLines), file.weight})
	}
	c.MedianFileLines = MinCodeLines
	if lengths != nil {
		c.MedianFileLines = int(quantiles(lengths, 2)[1])
	}
	grows, anySize := func(id string) bool { return growing[id] }, func(id string) bool { return !growing[id] }
	c.AmongFiles, c.FilesBySize = distributions(files, anySize, codeSteps), bands(files, grows)
	c.AmongAuthors, c.AuthorsBySize = distributions(authors, anySize, codeSteps), bands(authors, grows)
	c.AmongMethods = distributions(methods, func(string) bool { return true }, methodSteps)
	return c
}

// member is an author, a file or a method.
type member struct {
	inputs    map[string]float64
	codeLines int
	weight    float64
}

// addCourse appends a course's members, which together weigh 1.
func addCourse(all, course []member) []member {
	for _, m := range course {
		m.weight = 1 / float64(len(course))
		all = append(all, m)
	}
	return all
}

// bands gives a band for each doubling of size at which there are peers.
func bands(members []member, wanted func(id string) bool) (all []Band) {
	largest := 0
	for _, m := range members {
		largest = max(largest, m.codeLines)
	}
	for from := MinCodeLines; from <= 2*largest; from *= 2 {
		if among := distributions(nearInSize(members, float64(from)*math.Sqrt2), wanted, bandSteps); len(among) > 0 {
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

func distributions(members []member, wanted func(id string) bool, steps int) Distributions {
	byID := map[string][]observation{}
	for _, m := range members {
		for id, value := range m.inputs {
			if wanted(id) {
				byID[id] = append(byID[id], observation{value, m.weight})
			}
		}
	}
	all := Distributions{}
	for id, observed := range byID {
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

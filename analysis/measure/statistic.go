package measure

// Statistic says how a probe's marks become a feature's value.
type Statistic struct {
	Of   *Probe
	Read func(*File) Value
	Kind StatisticKind
	// Counted picks the marks that the feature points at. Nil picks all.
	Counted func(*File, Mark) bool
	// Across stands in for the marks where other files decide what counts. The project is nil for a file by itself.
	Across func(ProjectFile, *Project) []Place
	// Aggregate gives a project's value. Nil adds up the files' counts and totals.
	Aggregate func(*Project) Value
}

// StatisticKind says how a statistic sums up a distribution, such as the lengths of methods. Counts and ratios have none.
type StatisticKind string

// The kinds.
const (
	Mean    StatisticKind = "mean"
	P80     StatisticKind = "80th percentile"
	Maximum StatisticKind = "maximum"
)

func (s Statistic) isQuantile() bool { return s.Kind == P80 || s.Kind == Maximum }

// Ratio is count over total, and unknown without a total.
func Ratio(count, total int) Value {
	if total == 0 {
		return Value{}
	}
	return Value{Value: float64(count) / float64(total), Count: count, Total: total, Known: true}
}

// Number is a count as a value.
func Number(count int) Value { return Value{Value: float64(count), Count: count, Known: true} }

// NonZero picks the marks whose value is not 0.
func NonZero(_ *File, m Mark) bool { return m.Value != 0 }

// CountOf is the number of marks.
func CountOf(p *Probe) Statistic {
	return Statistic{Of: p, Read: func(f *File) Value { return Number(f.Histogram(p).N) }}
}

// RateOf is the sum of the marks' values over the code lines.
func RateOf(p *Probe) Statistic {
	return Statistic{Of: p, Counted: NonZero, Read: func(f *File) Value { return Ratio(f.Histogram(p).Sum, f.CodeLines) }}
}

// MeanOf is the mean of the marks' values.
func MeanOf(p *Probe) Statistic {
	return Statistic{Of: p, Kind: Mean, Read: func(f *File) Value { return Ratio(f.Histogram(p).Sum, f.Histogram(p).N) }}
}

// ShareOf is the share of the marks whose value is 1 and not 0.
func ShareOf(p *Probe) Statistic { return Statistic{Of: p, Counted: NonZero, Read: MeanOf(p).Read} }

// P80Notes is the sentence on P80Of for a feature's Notes.
const P80Notes = " The percentile is interpolated between the two nearest ranks."

// P80Of is the 80th percentile of the marks' values.
func P80Of(p *Probe) Statistic { return quantileOf(p, P80, 0.8) }

// MaxOf is the greatest of the marks' values.
func MaxOf(p *Probe) Statistic { return quantileOf(p, Maximum, 1) }

func quantileOf(p *Probe, kind StatisticKind, q float64) Statistic {
	return Statistic{
		Of: p, Kind: kind,
		Read:      func(f *File) Value { return f.distribution(p).quantile(q) },
		Aggregate: func(project *Project) Value { return project.distributions[p.ranked-1].quantile(q) },
	}
}

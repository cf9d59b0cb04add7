package measure

// Feature is one measurement of style.
type Feature struct {
	ID    string
	Title string // a lower-case noun phrase: "brace consistency"
	Unit  Unit
	// More and Less name a value above and below the cohort's: "long comments", "short comments".
	More, Less string
	// MoreExceptions and LessExceptions stand in for them where the code's steady habit is the contrary. With 97% of
	// its names conventional it can rank low, and "unconventional names" would then deny that habit.
	MoreExceptions, LessExceptions string
	// Counts follows a share in a headline: "17% of 12 methods have blank lines".
	Counts string

	About   string // what is measured, in plain sentences with `code` in backticks
	Example string // two lines of Java, with the result in a comment
	Source  Source
	Label   string // its name in the paper, where it has one: "hf3"
	Notes   string // what our definition adds where the paper is silent

	// AcrossFiles is set where a project's value is not the sum of its files'.
	AcrossFiles bool
	// ProjectOnly is set where the value says nothing about one file.
	ProjectOnly bool
	// RisesWithSize is set where more code has a higher value, whoever writes it. A maximum need not say so.
	RisesWithSize bool
	// FollowsTask is set where the value is steady within a course, but between courses tells what was asked for.
	FollowsTask bool

	Statistic Statistic

	// The catalogue sets these.
	Heading string   // its topic's
	Index   int      // in the catalogue and in Values
	Mean    *Feature // the feature that is the mean of the same marks, if there is one
	// Secondary is set where another figure of the same marks stands for this one in a short list.
	Secondary bool
	Rationale *Rationale
}

// Source is where a feature comes from.
type Source string

// The two papers, and this project.
const (
	Biel    Source = "Biel, Kuta and Kitowski (2020)"
	Gimenez Source = "Giménez and Paredes (2016)"
	Ours    Source = "traitlens"
)

// Unit says how to read a value.
type Unit string

// Ratios report a count and a total beside their value.
const (
	Share      Unit = "share"         // a ratio from 0 to 1
	PerLine    Unit = "per code line" // a ratio whose total is the code lines; it can pass 1
	Count      Unit = "count"         // compared with others as a rate per code line
	Characters Unit = "characters"
	Lines      Unit = "lines"
	Methods    Unit = "methods"
	Links      Unit = "calls or fields" // the parts of a chain after its first
	Levels     Unit = "levels"
	Paths      Unit = "paths"
)

// IsRatio reports whether values have a count and a total to show.
func (u Unit) IsRatio() bool { return u == Share || u == PerLine }

// Value is what a feature measured. With nothing to observe it is not Known.
type Value struct {
	Value        float64
	Count, Total int
	Known        bool
}

// Steady reports whether a ratio is high enough, over enough places, to call it a habit.
func (v Value) Steady() bool { return Evidence{v.Count, v.Total}.Steady() }

// Values holds a value for each feature of the catalogue, at its Index.
type Values []Value

// Grows reports whether the value compares only between code of like size.
func (f *Feature) Grows() bool { return f.RisesWithSize || f.Statistic.Kind == Maximum }

// Input is the value in the form that compares between files of any length:
// a count becomes a rate per code line.
func (f *Feature) Input(v Value, codeLines int) (input float64, known bool) {
	if !v.Known || f.ProjectOnly || codeLines == 0 {
		return 0, false
	}
	if f.Unit == Count {
		return v.Value / float64(codeLines), true
	}
	return v.Value, true
}

package history

import (
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/clones"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/model/cohort"
)

// Quality is a measurement that has a better and a worse direction.
type Quality struct {
	// Better is 1 where more is better, and -1 where less is.
	Better float64
	// Of gives its value at a point, or NaN.
	Of func(Point) float64
	// noise is the change that means nothing at a point: what one place more or less would make, or too little to notice.
	noise func(Point) float64
}

// The qualities that a history follows.
var (
	// Readability is the percentile that people are shown, or the score where the cohort has none.
	Readability = &Quality{
		Better: 1,
		Of:     func(p Point) float64 { return p.rank(p.Readability) },
		noise: func(p Point) float64 {
			score := max(0.04, 0.5/float64(p.Methods))
			if p.peers == nil {
				return score
			}
			return max(5, (p.rank(p.Readability+score)-p.rank(p.Readability-score))/2)
		},
	}
	// FindingRate is the findings for each 100 code lines.
	FindingRate = &Quality{
		Better: -1,
		Of:     func(p Point) float64 { return 100 * float64(p.AllFindings()) / float64(p.CodeLines) },
		noise:  func(p Point) float64 { return 100 * max(1.5, 0.15*float64(p.AllFindings())) / float64(p.CodeLines) },
	}
	Duplication = &Quality{
		Better: -1,
		Of:     valueOf(clones.Duplication),
		noise:  func(p Point) float64 { return max(0.015, 4/float64(p.CodeLines)) },
	}
	Documentation = &Quality{
		Better: 1,
		Of:     valueOf(javadoc.Documented),
		noise:  func(p Point) float64 { return max(0.05, 1.5/float64(p.Values[javadoc.Documented.Index].Total)) },
	}

	Qualities = []*Quality{Readability, FindingRate, Duplication, Documentation}
)

func (p Point) rank(readability float64) float64 {
	if p.peers == nil || math.IsNaN(readability) {
		return readability
	}
	return p.peers.Percentile(readability)
}

func valueOf(f *measure.Feature) func(Point) float64 {
	return func(p Point) float64 {
		if v := p.Values[f.Index]; v.Known {
			return v.Value
		}
		return math.NaN()
	}
}

// Step is from one point to a later one.
type Step struct{ From, To *Point }

// Gain is how much better a step made a quality. It is negative for worse.
func (q *Quality) Gain(s Step) float64 { return q.Better * (q.Of(*s.To) - q.Of(*s.From)) }

// Trend is what became of a quality.
type Trend struct {
	*Quality
	// Step is from the first point that can be judged to the last. It is empty unless there are two.
	Step
	// Noise is the largest change over the Step that is no trend.
	Noise float64
	// Direction is 1 for better, -1 for worse and 0 within noise.
	Direction int
	// Best and Worst are the steps between neighbours that gained and lost most. Each is nil unless it is the
	// largest in the Direction, or is beyond noise by itself.
	Best, Worst *Step
	Course      Course // where there is a Direction
}

// Course says how a trend came about.
type Course int

// The courses, by the largest step in the trend's direction.
const (
	Sudden  Course = iota // it made half of all the way that was gone in that direction
	Gradual               // it made less than half of the change from start to end
	Uneven                // between those, as other steps went back
)

func courseOf(largest, gone, change float64) Course {
	switch {
	case largest >= gone/2:
		return Sudden
	case largest < change/2:
		return Gradual
	}
	return Uneven
}

// Trend judges a quality over the whole history.
func (h *History) Trend(q *Quality) Trend {
	t := Trend{Quality: q}
	points := slices.DeleteFunc(h.judged(), func(p *Point) bool { return math.IsNaN(q.Of(*p)) })
	if len(points) < 2 {
		return t
	}
	var sizes []float64
	var gained, lost float64
	for i, point := range points[1:] {
		step := &Step{points[i], point}
		sizes = append(sizes, math.Abs(q.Gain(*step)))
		gained, lost = gained+max(q.Gain(*step), 0), lost+min(q.Gain(*step), 0)
		if t.Best == nil || q.Gain(*step) > q.Gain(*t.Best) {
			t.Best = step
		}
		if t.Worst == nil || q.Gain(*step) < q.Gain(*t.Worst) {
			t.Worst = step
		}
	}
	// A value that jumps about must move by more than two of its usual steps.
	wobble := 0.0
	if slices.Sort(sizes); len(sizes) >= 4 {
		wobble = 2 * sizes[(len(sizes)-1)/2]
	}
	noise := func(s Step) float64 { return max(wobble, q.noise(*s.From), q.noise(*s.To)) }
	t.Step = Step{points[0], points[len(points)-1]}
	if t.Noise = noise(t.Step); math.Abs(q.Gain(t.Step)) > t.Noise {
		t.Direction = int(math.Copysign(1, q.Gain(t.Step)))
	}
	if t.Direction > 0 {
		t.Course = courseOf(q.Gain(*t.Best), gained, q.Gain(t.Step))
	} else if t.Direction < 0 {
		t.Course = courseOf(-q.Gain(*t.Worst), -lost, -q.Gain(t.Step))
	}
	if t.Direction <= 0 && (q.Gain(*t.Best) <= noise(*t.Best) || q == FindingRate && t.Best.HabitEnded(t.Best.RuleThatMoved())) {
		t.Best = nil
	}
	if t.Direction >= 0 && -q.Gain(*t.Worst) <= noise(*t.Worst) {
		t.Worst = nil
	}
	return t
}

// stubLines is the size under which a project's start can be a mere stub, whose few places would hide any trend.
const stubLines = 150

// judged leaves out the points with too little code, and those with a syntax error that was mended later:
// it hides code, and would pass for a change and its undoing.
func (h *History) judged() (points []*Point) {
	broken := math.MaxInt
	for i := len(h.Points) - 1; i >= 0; i-- {
		if p := &h.Points[i]; p.CodeLines >= cohort.MinCodeLines && p.Broken <= broken {
			points, broken = append(points, p), p.Broken
		}
	}
	if last := len(h.Points) - 1; len(points) == 1 && last > 0 && h.Points[0].CodeLines >= cohort.MinCodeLines && points[0] != &h.Points[0] {
		points = append(points, &h.Points[0]) // there is nothing better to set the last against
	}
	slices.Reverse(points)
	for len(points) > 2 && points[0].CodeLines < min(stubLines, points[len(points)-1].CodeLines/5) {
		points = points[1:]
	}
	return points
}

// Start is the index of the first point that trends are judged from, or 0 if there are none.
func (h *History) Start() int {
	for i, judged := 0, h.judged(); len(judged) > 1; i++ {
		if &h.Points[i] == judged[0] {
			return i
		}
	}
	return 0
}

// MayStartHandedOut reports whether the first commit is more than a stub, and no starter code is left out of it.
func (h *History) MayStartHandedOut() bool {
	return !h.hasStarter && !h.Shallow && h.Points[0].Commit != nil && h.Points[0].CodeLines >= stubLines
}

// RuleThatMoved gives the rule whose findings changed most in the same direction as all of them, or "".
func (s Step) RuleThatMoved() (id string) {
	most, all := 0, s.To.AllFindings()-s.From.AllFindings()
	for _, rule := range style.Rules {
		if change := (s.To.Findings[rule.ID] - s.From.Findings[rule.ID]) * all; change > most {
			id, most = rule.ID, change
		}
	}
	return id
}

// HabitEnded reports whether the project lost the habit that a rule holds code to, which takes its findings away unfixed.
func (s Step) HabitEnded(rule string) bool {
	steady := func(p *Point) bool {
		if rule == javadoc.Missing.ID {
			return p.Values[javadoc.Documented.Index].Steady()
		}
		i := slices.IndexFunc(style.Catalogue.Habits, func(h *measure.Habit) bool { return h.ID == rule })
		return i >= 0 && p.Votes[i].For[p.Votes[i].Majority].Steady()
	}
	return steady(s.From) && !steady(s.To)
}

// Drift is how one trait's estimate wandered.
type Drift struct {
	First, Last     int     // the points that have an estimate; -1 without one
	Lowest, Highest float64 // of its scores
}

// Drift follows the trait at an index of a point's Traits.
func (h *History) Drift(trait int) Drift {
	d := Drift{-1, -1, math.Inf(1), math.Inf(-1)}
	for i, p := range h.Points {
		if p.Traits != nil {
			if d.Last = i; d.First < 0 {
				d.First = i
			}
			d.Lowest, d.Highest = min(d.Lowest, p.Traits[trait].Score), max(d.Highest, p.Traits[trait].Score)
		}
	}
	return d
}

package history

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// History is a project at each point in time, oldest first. It is immutable.
type History struct {
	Extent
	Points []Point // at least one
	// Latest is the profile of the last point.
	Latest *profile.Profile

	hasStarter bool
}

// Point is the little that is kept of a project at one moment.
type Point struct {
	Moment
	Files, CodeLines int
	Methods          int
	Readability      float64 // its score, or NaN without a method
	Values           measure.Values
	Votes            []measure.Votes  // in the order of the catalogue's habits
	Traits           []model.Estimate // without contributions
	Findings         map[string]int   // by rule id
	Broken           int              // files with syntax errors

	peers cohort.Quantiles // of the last point's readability, so that all points compare; nil if it is not ranked
}

// Options say how a history is measured. Each can be left out.
type Options struct {
	Progress profile.Progress
	// Visit gets each point with its whole review, which is valid until it returns.
	Visit func(Point, *profile.Review)
	// OneCore leaves the others to an editor.
	OneCore bool
}

// Of measures the git history of a path.
func Of(ctx context.Context, finder project.Finder, path string, profiler profile.Profiler, options Options) (*History, error) {
	t, err := OfRepository(ctx, finder, path)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	return t.Measure(ctx, profiler, options)
}

// Measure measures each version of a file once. A commit with nothing to measure gives no point.
func (t *Timeline) Measure(ctx context.Context, profiler profile.Profiler, options Options) (*History, error) {
	h := &History{Extent: t.Extent, hasStarter: slices.ContainsFunc(t.Configs(), func(c *project.Config) bool { return c.Starter != nil })}
	advance, finish := options.Progress.Start(len(t.versions))
	defer finish()
	var review *profile.Review
	measured := 0
	for i, moment := range t.moments {
		err := prepareAll(ctx, profiler, t.versions[measured:moment.versions], options.OneCore, func() { measured++; advance(measured) })
		if err != nil {
			return nil, err
		} else if t.repository != nil && t.repository.Err() != nil {
			return nil, project.PathError(t.Path, t.repository.Err())
		}
		review = profiler.Decide(review, t.filesAt(i))
		if review.Project.Files() == 0 && moment.Commit == nil {
			return nil, fmt.Errorf("nothing to measure in %s: every file there is skipped, and analyze says why", moment.Path)
		} else if review.Project.Files() == 0 {
			continue
		}
		h.Points, h.Latest = append(h.Points, newPoint(moment.Moment, review)), review.Project
		if options.Visit != nil {
			options.Visit(h.Points[len(h.Points)-1], review)
		}
	}
	if h.Points == nil {
		return nil, fmt.Errorf("nothing to measure in %s: every file is skipped at every point, and analyze says why", t.Path)
	}
	if r := h.Latest.Readability(); r != nil {
		for i := range h.Points {
			h.Points[i].peers = r.Cohort
		}
	}
	return h, nil
}

// filesAt lets go of those that no later moment has.
func (t *Timeline) filesAt(moment int) []*profile.Prepared {
	listed := t.moments[moment].files
	files := make([]*profile.Prepared, len(listed))
	for i, file := range listed {
		if files[i] = file.prepared; file.lastUse == moment {
			file.prepared = nil
		}
	}
	return files
}

func newPoint(moment Moment, review *profile.Review) Point {
	p := review.Project
	point := Point{Moment: moment, Files: p.Files(), CodeLines: p.CodeLines, Values: p.Values, Traits: slices.Clone(p.Traits), Findings: map[string]int{}}
	point.Readability, point.Methods = math.NaN(), p.Values[methods.Length.Index].Total
	if r := p.Readability(); r != nil {
		point.Readability = r.Score
	}
	for i := range point.Traits {
		point.Traits[i].Contributions = nil
	}
	for _, habit := range style.Catalogue.Habits {
		point.Votes = append(point.Votes, p.Votes(habit))
	}
	for i := range review.Files {
		point.Broken += measure.OneIf(review.Files[i].UnreadLine > 0)
	}
	for _, rule := range style.Rules {
		point.Findings[rule.ID] = len(review.Found(rule))
	}
	return point
}

// AllFindings counts those of every rule.
func (p Point) AllFindings() (sum int) {
	for _, count := range p.Findings {
		sum += count
	}
	return sum
}

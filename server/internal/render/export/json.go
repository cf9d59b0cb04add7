// Package export writes results as JSON and CSV, for programs and spreadsheets. Its field names are a public interface.
package export

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

type jsonFeature struct {
	Value      *float64 `json:"value"`
	Count      *int     `json:"count,omitempty"`
	Total      *int     `json:"total,omitempty"`
	Percentile *float64 `json:"percentile,omitempty"`
}

type jsonTrait struct {
	Score         float64              `json:"score"`
	Low           float64              `json:"low"`
	High          float64              `json:"high"`
	Average       float64              `json:"average"`
	Baseline      float64              `json:"baseline"`
	Contributions []model.Contribution `json:"contributions"`
}

type jsonProfile struct {
	CodeLines    int                  `json:"code_lines"`
	Features     any                  `json:"features"`
	StandsOut    []string             `json:"stands_out"`
	UnlikeCohort bool                 `json:"unlike_cohort"`
	Readability  *jsonReadability     `json:"readability"`
	Traits       map[string]jsonTrait `json:"traits"`
}

type jsonProject struct {
	Path  string `json:"path,omitempty"`
	Files int    `json:"files"`
	jsonProfile
}

func projectJSON(path string, p *profile.Profile) jsonProject {
	return jsonProject{Path: path, Files: p.Files(), jsonProfile: profileJSON(p)}
}

type jsonLocation struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

type jsonFinding struct {
	Rule    string        `json:"rule"`
	Line    int           `json:"line"`
	Column  int           `json:"column"`
	Message string        `json:"message"`
	First   *jsonLocation `json:"first,omitempty"`
}

type jsonCohort struct {
	Name    string `json:"name"`
	Who     string `json:"who"`
	Authors int    `json:"authors"`
}

func cohortJSON(p profile.Profiler) jsonCohort {
	return jsonCohort{p.Cohort.Name, p.Cohort.Who, p.Cohort.Authors}
}

type jsonModel struct {
	Recipe string       `json:"recipe"`
	Cohort string       `json:"cohort"`
	Skill  *model.Skill `json:"skill,omitempty"`
}

// jsonFeatures is a struct with a jsonFeature for each feature, in the order of their ids. It encodes far faster than a map.
var jsonFeatures = sync.OnceValues(func() (reflect.Type, []*measure.Feature) {
	features := slices.SortedFunc(slices.Values(style.Features), func(a, b *measure.Feature) int { return strings.Compare(a.ID, b.ID) })
	fields := make([]reflect.StructField, len(features))
	for i, f := range features {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[jsonFeature](), Tag: reflect.StructTag(`json:"` + f.ID + `"`)}
	}
	return reflect.StructOf(fields), features
})

func featuresJSON(p *profile.Profile) any {
	if p.Skipped != nil {
		return struct{}{}
	}
	kind, features := jsonFeatures()
	all, percentiles := reflect.New(kind), make([]float64, len(features))
	for i, feature := range features {
		f, value := all.Elem().Field(i).Addr().Interface().(*jsonFeature), &p.Values[feature.Index]
		if value.Known {
			f.Value = &value.Value
		}
		if feature.Unit.IsRatio() {
			f.Count, f.Total = &value.Count, &value.Total
		}
		if r := p.Reading(feature); r.Ranked() {
			percentiles[i], f.Percentile = r.Percentile(), &percentiles[i]
		}
	}
	return all.Interface()
}

func profileJSON(p *profile.Profile) jsonProfile {
	result := jsonProfile{CodeLines: p.CodeLines, Features: featuresJSON(p), StandsOut: []string{}, UnlikeCohort: p.UnlikeCohort}
	result.Readability = readabilityJSON(p.Readability())
	for _, r := range p.Headlines() {
		result.StandsOut = append(result.StandsOut, r.Feature.ID)
	}
	if p.Traits == nil {
		return result
	}
	result.Traits = map[string]jsonTrait{}
	for _, e := range p.Traits {
		result.Traits[e.Target] = jsonTrait{e.Score, e.Low, e.High, e.Average, e.Baseline, e.Top(math.MaxInt)}
	}
	return result
}

func modelJSON(p profile.Profiler) jsonModel {
	result := jsonModel{Cohort: render.Cohort(p.Cohort)}
	if m := p.TraitModel(); m != nil {
		result.Recipe = m.Recipe.Name
		if !p.NoTraits {
			result.Skill = &m.Skill
		}
	}
	return result
}

func fileJSON(file profile.ReviewedFile, p *profile.Profile) ([]byte, error) {
	entry := struct {
		Path    string  `json:"path"`
		Skipped *string `json:"skipped"`
		Broken  bool    `json:"syntax_errors"`
		jsonProfile
		Methods  []jsonMethod  `json:"methods"`
		Findings []jsonFinding `json:"findings"`
	}{Path: file.Path, Broken: file.UnreadLine > 0, jsonProfile: profileJSON(p), Methods: methodsJSON(p), Findings: make([]jsonFinding, len(file.Findings))}
	if p.Skipped != nil {
		entry.Skipped = new(p.Skipped.Error())
	}
	for i, f := range file.Findings {
		entry.Findings[i] = findingJSON(f)
	}
	return json.Marshal(entry)
}

// JSON writes the document of analyze, with a file on each line. The files are encoded on all cores and written
// as they come, so that a large document is never whole in memory.
func JSON(ctx context.Context, w io.Writer, review *profile.Review) error {
	type encoded struct {
		data []byte
		err  error
	}
	project, before := review.Project, "{\"files\": [\n"
	err := profile.Each(ctx, nil, review.Files, func(file profile.ReviewedFile) (e encoded) {
		e.data, e.err = fileJSON(file, project.Member(file.Member))
		return e
	}, func(e encoded) error {
		if e.err != nil {
			return e.err
		}
		_, err := io.WriteString(w, before)
		if before = ",\n"; err == nil {
			_, err = w.Write(e.data)
		}
		return err
	})
	if err != nil {
		return err
	}
	together, projectErr := json.Marshal(reviewJSON(review))
	about, modelErr := json.Marshal(modelJSON(project.Profiler))
	cohort, cohortErr := json.Marshal(cohortJSON(project.Profiler))
	if err := cmp.Or(projectErr, modelErr, cohortErr); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "\n],\n\"project\": %s,\n\"cohort\": %s,\n\"model\": %s}\n", together, cohort, about)
	return err
}

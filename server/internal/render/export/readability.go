package export

import (
	"github.com/traitlens/traitlens/server/internal/profile"
)

type jsonReadability struct {
	Score      float64  `json:"score"`
	Percentile *float64 `json:"percentile"`
}

type jsonMethod struct {
	Name        string `json:"name"`
	Line        int    `json:"line"`
	Lines       int    `json:"lines"`
	Nesting     int    `json:"nesting"`
	Complexity  int    `json:"complexity"`
	Cognitive   int    `json:"cognitive_complexity"`
	Readability struct {
		jsonReadability
		Baseline      float64            `json:"baseline"`
		Contributions []jsonPlacedPoints `json:"contributions"`
	} `json:"readability"`
}

type jsonPlacedPoints struct {
	Feature  string  `json:"feature"`
	Points   float64 `json:"points"`
	Line     int     `json:"line"`
	LastLine int     `json:"last_line"`
}

func readabilityJSON(r *profile.Readability) *jsonReadability {
	if r == nil {
		return nil
	}
	result := &jsonReadability{Score: r.Score}
	if r.Ranked() {
		result.Percentile = new(r.Percentile())
	}
	return result
}

func methodsJSON(file *profile.Profile) []jsonMethod {
	methods := []jsonMethod{}
	for m := range file.Methods() {
		method := jsonMethod{Name: m.Name, Line: m.Line, Lines: m.Lines, Nesting: m.Nesting, Complexity: m.Complexity, Cognitive: m.Cognitive}
		baseline, contributions := m.Contributions()
		r := &method.Readability
		r.jsonReadability, r.Baseline, r.Contributions = *readabilityJSON(&m.Readability), baseline, make([]jsonPlacedPoints, len(contributions))
		for i, c := range contributions {
			r.Contributions[i] = jsonPlacedPoints{c.ID, c.Points, c.FirstLine, c.LastLine}
		}
		methods = append(methods, method)
	}
	return methods
}

package profile

import "github.com/traitlens/traitlens/analysis/style"

const (
	// outerPercent is the part of the cohort, at either end, in which a rank is Extreme.
	outerPercent = 5
	// unlikeShare of its ranks must be Extreme, beyond chance, for code to be unlike the cohort. A member of it has about a tenth.
	unlikeShare = 0.3
)

// Extreme reports whether a Ranked reading lies in the outer 5% of the cohort, at either end.
func (r Reading) Extreme() bool {
	percentile := r.Percentile()
	return percentile < outerPercent || percentile > 100-outerPercent
}

// Extremes counts the ranked readings, and those of them that are Extreme.
func (p *Profile) Extremes() (extreme, ranked int) {
	for _, f := range style.Features {
		if r := p.Reading(f); r.Ranked() {
			ranked++
			if r.Extreme() {
				extreme++
			}
		}
	}
	return extreme, ranked
}

func (p *Profile) isUnlikeCohort() bool {
	if !p.EnoughCode() {
		return false
	}
	// A newcomer to n people of their own kind is the lowest or the highest 2 times in n+1.
	byChance := 2 / float64(p.Cohort.Authors+1)
	extreme, ranked := p.Extremes()
	return float64(extreme) > (unlikeShare+byChance)*float64(ranked)
}

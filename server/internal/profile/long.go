package profile

import "slices"

// LongMethods gives those of more lines than LongMethod, the longest first.
func (p *Profile) LongMethods() (long []RatedMethod) {
	for method := range p.Methods() {
		if method.Lines > LongMethod {
			long = append(long, method)
		}
	}
	slices.SortStableFunc(long, func(a, b RatedMethod) int { return b.Lines - a.Lines })
	return long
}

package analysis

import "github.com/traitlens/traitlens/analysis/measure"

// Measured gives the files that were not skipped, in path order.
func (p *Project) Measured() []measure.ProjectFile { return p.aggregate.Files }

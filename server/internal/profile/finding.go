package profile

import "github.com/traitlens/traitlens/analysis"

// Finding is a finding with its place as people count it, so that it outlives the text.
type Finding struct {
	analysis.Finding
	Line, Column int // from 1
}

// Findings gives a result's findings with their places.
func Findings(result *analysis.Result, options analysis.FindingOptions) []Finding {
	if result.Skipped != nil {
		return nil
	}
	found := result.Findings(options)
	placed := make([]Finding, len(found))
	for i, finding := range found {
		placed[i].Finding = finding
		placed[i].Line, placed[i].Column = result.Text.Position(finding.Span.Start)
	}
	return placed
}

// Review is files on disk with their findings, and their profile together.
type Review struct {
	Project *Profile
	Files   []ReviewedFile // in path order
}

// ReviewedFile is one file of a review. Project.Member gives its profile.
type ReviewedFile struct {
	Member
	Findings []Finding
	Broken   bool // it has syntax errors
}

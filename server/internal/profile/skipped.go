package profile

import (
	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
)

// SkippedOnPurpose reports whether a file is not its author's to answer for.
func SkippedOnPurpose(skip *analysis.Skip) bool {
	return skip.Kind == analysis.Generated || skip.Kind == analysis.StarterCode || skip.Kind == project.Excluded
}

// MayHideJava is false for what is known to be no Java file.
func MayHideJava(skip *analysis.Skip) bool {
	return skip.Kind != analysis.NotJava && skip.Kind != project.FolderLink
}

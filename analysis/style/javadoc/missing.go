package javadoc

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
)

// Missing points at what is undocumented, where the habit is to document.
var Missing = &measure.Rule{
	ID: "doc-missing", Feature: Documented,
	About: "A public type or method without a doc comment, where most in the file, the project or the starter code have one.",
	Find: func(in measure.Context) iter.Seq[measure.Finding] {
		return func(yield func(measure.Finding) bool) {
			file := in.Digest
			verdict := measure.Basis(in, func(around *measure.Surroundings, _ missingVerdict) missingVerdict { return judgeMissing(file, around) })
			for m := range (&hierarchy{file: file}).needingDoc() {
				if m.above == docComment {
					continue
				}
				name, lack := string(in.Text.Slice(m.Span)), lacks[m.above]
				if m.declares == nil {
					name += "()"
				} else if m.depth == 0 && hasDocAboveImports(in.File) {
					lack = "has its doc comment above the imports, where javadoc does not read it"
				}
				decide := func(f *measure.Finding) bool {
					v := verdict()
					if !v.docs.misses(f.Place.Start) {
						return false
					}
					f.Message = fmt.Sprintf(v.format, name, lack, v.Count, v.Total)
					return true
				}
				if !yield(measure.Finding{Place: m.Span, Decide: decide}) {
					return
				}
			}
		}
	},
}

// missingVerdict is the habit that a file's undocumented members go against. The zero value is none.
type missingVerdict struct {
	docs *fileDocs
	measure.Evidence
	format string
}

func judgeMissing(file *measure.Digest, around *measure.Surroundings) missingVerdict {
	docs := docsAmid(file, around)
	v := missingVerdict{docs, docs.habit, "%s %s. %d of your %d public types and methods in this file have a doc comment."}
	if !v.Steady() && around.Project != nil {
		v.Evidence, v.format = acrossFiles.In(around.Project).habit, "%s %s. %d of your %d public types and methods in this project have a doc comment."
	}
	if !v.Steady() && around.Starter != nil {
		v.Evidence, v.format = acrossFiles.In(around.Starter).habit, "%s %s. In the starter code, %d of %d public types and methods have a doc comment."
	}
	if !v.Steady() || docs.missingAt == nil {
		return missingVerdict{}
	}
	return v
}

func (d *fileDocs) misses(offset int) bool {
	if d == nil {
		return false
	}
	_, found := slices.BinarySearch(d.missingAt, offset)
	return found
}

func hasDocAboveImports(f *measure.File) bool {
	for comment := range f.Marks(comments) {
		below := bytes.TrimLeft(f.Text.Bytes()[comment.Span().End:], " \t\r\n")
		if isTraditional(f.Text.Slice(comment.Span())) && bytes.HasPrefix(below, []byte("import ")) {
			return true
		}
	}
	return false
}

var lacks = [...]string{
	noComment:       "is not documented",
	plainComment:    "has only a plain comment, which javadoc and editors do not show: start it with /**",
	emptyDocComment: "has a doc comment without a word",
	lateDocComment:  "has its doc comment below an annotation, where javadoc does not read it",
}

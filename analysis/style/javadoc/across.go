package javadoc

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
)

// fileDocs is how a file is documented, once its project's supertypes are known.
type fileDocs struct {
	habit measure.Evidence
	// The offsets and the lines, from 1, of the members that surely lack a doc comment.
	missingAt, missingOn []int
	supertypes           []string // the names that it sought in other files
}

// docsOf takes a project that can be nil.
func docsOf(file *measure.Digest, project *outline) *fileDocs {
	docs, types := new(fileDocs), hierarchy{file: file, project: project}
	for m := range types.needingDoc() {
		if docs.habit.Total++; m.above == docComment {
			docs.habit.Count++
		} else if !m.mayOverride {
			docs.missingAt, docs.missingOn = append(docs.missingAt, m.Start), append(docs.missingOn, int(m.line)+1)
		}
	}
	docs.supertypes = types.sought
	return docs
}

// docsAmid takes a file that need not be its project's version.
func docsAmid(file *measure.Digest, around *measure.Surroundings) *fileDocs {
	if number, listed := around.Listed(); listed == file {
		return acrossFiles.In(around.Project).files[number]
	}
	return docsOf(file, outlineOf(around.Project))
}

type projectDocs struct {
	habit measure.Evidence
	files []*fileDocs
}

// acrossFiles looks again only at the files that changed, and at those with a supertype that did.
var acrossFiles = &measure.Derived[projectDocs]{Compute: func(project *measure.Project, earlier projectDocs) projectDocs {
	docs, types, changed := projectDocs{files: measure.Carried(project, earlier.files)}, outlines.In(project), changedTypes(project)
	for i, file := range docs.files {
		if file == nil || len(changed) > 0 && slices.ContainsFunc(file.supertypes, func(name string) bool { return changed[name] }) {
			file = docsOf(project.Files[i].Digest, types)
		}
		docs.files[i], docs.habit.Count, docs.habit.Total = file, docs.habit.Count+file.habit.Count, docs.habit.Total+file.habit.Total
	}
	return docs
}}

// changedTypes names the types of each file in which a header or a method that can be overridden has changed.
func changedTypes(project *measure.Project) map[string]bool {
	same := func(a, b knownType) bool { return a.sameHeader(b) && slices.Equal(a.methods, b.methods) }
	names := map[string]bool{}
	for file := range project.Changed(func(before, after *measure.Digest) bool {
		return slices.EqualFunc(typesIn.Of(before).types, typesIn.Of(after).types, same)
	}) {
		for _, t := range typesIn.Of(file).types {
			names[t.name] = true
		}
	}
	return names
}

// Undocumented gives the lines, from 1, of the public types and methods in a project's file that have no doc comment.
func Undocumented(project *measure.Project, file int) []int {
	return acrossFiles.In(project).files[file].missingOn
}

// Package style is the catalogue: the list of topics that are measured. Each topic is a package below this one.
package style

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style/alignment"
	"github.com/traitlens/traitlens/analysis/style/braces"
	"github.com/traitlens/traitlens/analysis/style/clones"
	"github.com/traitlens/traitlens/analysis/style/comments"
	"github.com/traitlens/traitlens/analysis/style/constructs"
	"github.com/traitlens/traitlens/analysis/style/indentation"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/analysis/style/lines"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/analysis/style/names"
	"github.com/traitlens/traitlens/analysis/style/operators"
	"github.com/traitlens/traitlens/analysis/style/statements"
	"github.com/traitlens/traitlens/analysis/style/types"
)

// Catalogue has the topics in the order in which they are shown. Several restyles are also applied in this order,
// so a topic comes after those whose edits would undo its own.
var Catalogue = measure.NewCatalogue(
	braces.Topic, indentation.Topic,
	lines.Topic, operators.Topic, statements.Topic, alignment.Topic,
	names.Topic,
	comments.Topic, javadoc.Topic,
	methods.Topic, clones.Topic,
	types.Topic,
	constructs.Topic,
)

// The parts of the catalogue.
var (
	Features = Catalogue.Features
	Rules    = Catalogue.Rules
	Restyles = Catalogue.Restyles
)

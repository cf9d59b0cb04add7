// Package analysis takes Java text and gives measurements, findings and restyling edits. It does no I/O.
package analysis

import (
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
)

// MaxBytes is the size of the largest text that is measured.
const MaxBytes = 4 << 20

// Options say how text is measured. The zero value measures all of it.
type Options struct {
	Starter *Starter
}

// Starter is code that was handed out. Members and comments that stand unchanged in it are not measured.
// It is safe to share between goroutines once it is built.
type Starter struct{}

// NewStarter reads handed-out files.
func NewStarter(files ...[]byte) *Starter { panic("pending") }

// Skip says why text was not measured.
type Skip struct {
	Kind   SkipKind
	Detail string // may be empty
}

// SkipKind is a reason in a word or two.
type SkipKind string

// The reasons to skip text.
const (
	Generated   SkipKind = "generated"
	NotJava     SkipKind = "not Java"
	StarterCode SkipKind = "starter code"
	OverLimit   SkipKind = "over a limit"
)

func (s *Skip) Error() string { panic("pending") }

// Summary is the measurements of a file or a project. It is small, immutable and holds no text.
type Summary struct {
	Skipped   *Skip // when set, no value is known
	CodeLines int
	Values    feature.Values
	Habits    []feature.Habit
}

// Inputs gives each known feature's Input by id.
func (s *Summary) Inputs() map[string]float64 { panic("pending") }

// Result is a measured text. All spans are byte offsets into Text.
type Result struct {
	*Summary
	Text *source.Text
	// Declarations are the named types and the methods with a body, in text order.
	Declarations []Declaration
	// Broken is set while the text has syntax errors.
	Broken bool
}

// Declaration is a named type, or a method or constructor with a body.
type Declaration struct {
	Name     string
	NameSpan source.Span
	IsType   bool
	// The rest is about methods.
	Lines, Nesting, Complexity int
	Accessor                   bool   // a getter or setter of one statement
	CopyOf                     string // the earlier method in this text that has the same shape
}

// Inputs gives a method's figures under the ids of the features that sum them up:
// method-length-mean, nesting-max and complexity-mean.
func (d Declaration) Inputs() map[string]float64 { panic("pending") }

// File measures a file's text. It is safe to call from many goroutines.
// Generated code, other languages, bare starter code and text over a limit are skipped.
func File(text []byte, options Options) *Result { panic("pending") }

// Program measures text that is known to be Java, as far as it parses. Only a limit skips it.
func Program(text []byte) *Result { panic("pending") }

// Token is a token of Java text.
type Token struct {
	source.Span
	// Construct names what the token belongs to where the paper of Giménez and Paredes would
	// replace it: FOR_HEADER, WHILE_HEADER, IF_HEADER, STRING, NUMBER and the like. Else it is empty.
	Construct string
}

// Tokens gives the tokens of text in order, without comments. A string literal is one token.
func Tokens(text []byte) []Token { panic("pending") }

// Places gives the code that a feature counted, in text order.
func (r *Result) Places(f *feature.Feature) []source.Span { panic("pending") }

// FeatureAt gives the feature that a hover explains at a brace, an aligned token, a copy's
// first word or a comment, with that place. Anywhere else it gives nil.
func (r *Result) FeatureAt(offset int) (*feature.Feature, source.Span) { panic("pending") }

// Finding is one place that differs from the author's own habit.
type Finding struct {
	Rule    *feature.Rule
	Span    source.Span
	Message string    // plain text with its evidence; it can quote the user's names
	First   *Location // for a copy, its first occurrence
}

// Location is a line of a file.
type Location struct {
	Path string // empty in the text of the finding itself
	Line int    // from 1
}

// FindingOptions choose findings. The zero value gives all that lie within the text.
type FindingOptions struct {
	Disabled []string // rule ids
	// With a Project, code that stands in a file earlier than Path is a copy too.
	Project *Project
	Path    string
}

// Findings gives the findings in text order, less those that an ignore comment silences.
func (r *Result) Findings(options FindingOptions) []Finding { panic("pending") }

// Fix gives the edits of a finding's quick fix in text order, or nil if it has none.
func (r *Result) Fix(f Finding) []source.Edit { panic("pending") }

// FixAll gives the text with every finding fixed that can be, commented-out code apart.
func (r *Result) FixAll(options FindingOptions) []byte { panic("pending") }

// ParseStyle reads HABIT=WAY. Its error lists what is allowed.
func ParseStyle(setting string) (feature.Style, error) { panic("pending") }

// Restyle gives text in the styles, or an error that says why it was left alone.
// Bytes that it does not restyle stay as they are, also where they are not UTF-8.
func Restyle(text []byte, styles ...feature.Style) ([]byte, error) { panic("pending") }

// Project is the sum of files. It is immutable.
type Project struct {
	Summary
	Files int // those that were not skipped
}

// ProjectFile is one file of a project.
type ProjectFile struct {
	Path string
	*Summary
}

// NewProject sums files, which come in path order. Skipped files add nothing.
func NewProject(files []ProjectFile) *Project { panic("pending") }

// Document is an open buffer, measured in proportion to each edit. It is not safe for concurrent use.
type Document struct{}

// Open measures a buffer, and keeps text. A buffer is never judged not to be Java.
func Open(text []byte, options Options) *Document { panic("pending") }

// Text is the buffer as it stands.
func (d *Document) Text() *source.Text { panic("pending") }

// Edit changes the buffer. The span lies within Text. Measuring waits for Result.
func (d *Document) Edit(edit source.Edit) { panic("pending") }

// Result measures the segments that were edited. Call it after each batch of edits; a second call is free.
// Its Summary stays valid for good, and the rest until the next Edit.
func (d *Document) Result() *Result { panic("pending") }

// Pause takes a snapshot for the reparse of the whole buffer, or gives nil if nothing was edited since the last.
func (d *Document) Pause() *Reparse { panic("pending") }

// Reparse is the work of one pause in typing.
type Reparse struct{}

// Run does the work. It does not touch the Document, so it can run beside further edits.
func (r *Reparse) Run() { panic("pending") }

// Settle takes over a finished Reparse, unless the buffer was edited meanwhile.
// It reports whether it did. Every Reparse is handed back here, also after Close.
func (d *Document) Settle(r *Reparse) bool { panic("pending") }

// Close frees the parse trees.
func (d *Document) Close() { panic("pending") }

// Package names measures declared names: their length, their words and Java's conventions for them.
package names

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/internal/words"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is names.
var Topic = &measure.Topic{
	Heading:    "Names",
	Rationales: rationales,
	Features:   features,
	Habits:     []*measure.Habit{habit},
	Rules:      []*measure.Rule{Rule},
}

const variablesNotes = "Fields, locals and parameters count where they are declared, and not where they are used."

var features = []*measure.Feature{
	{
		ID: "variable-name-length-mean", Title: "mean length of variable names", Unit: measure.Characters, Source: measure.Biel,
		More: "long names", Less: "short names",
		About:     "The mean length of the names of variables.",
		Example:   "int i;\nint total;              // 3",
		Notes:     variablesNotes,
		Statistic: measure.MeanOf(variableLengths),
	},
	{
		ID: "variable-name-length-p80", Title: "length of the longer variable names", Unit: measure.Characters, Source: measure.Biel,
		More: "many long names", Less: "few long names",
		About:     "The length within which 80% of the names of variables stay.",
		Example:   "int i;\nint amount;             // 5",
		Notes:     variablesNotes + measure.P80Notes,
		Statistic: measure.P80Of(variableLengths),
	},
	English,
	naming,
	{
		ID: "vocabulary", Title: "vocabulary", Unit: measure.Share, Source: measure.Ours, FollowsTask: true,
		More: "varied words in names", Less: "repeated words in names",
		About: "The chance that two words drawn from declared names differ, as differing pairs over all pairs. " +
			"Unlike a count of different words, it does not grow with the file.",
		Example: "int rowCount;\nint row;                // 2 of 3 pairs",
		Statistic: measure.Statistic{Of: nameWords, Read: func(f *measure.File) measure.Value {
			pairs := func(n int) int { return n * (n - 1) / 2 }
			all, alike := pairs(f.Histogram(nameWords).N), 0
			for _, count := range f.Histogram(nameWords).All() {
				alike += pairs(count)
			}
			return measure.Ratio(all-alike, all)
		}},
	},
}

// English measures a mother tongue more than a style.
var English = &measure.Feature{
	ID: "english-names", Title: "English in names", Unit: measure.Share, Source: measure.Biel,
	More: "English names", Less: "names that are not English words",
	About:     "The share of the words in declared names that are English. Names are split at changes of case, digits and `_`.",
	Example:   "int rowCount;\nint nFilas;             // 2 of 4",
	Notes:     "English is SCOWL's American and British lists up to size 50. A single letter is not an English word.",
	Statistic: measure.ShareOf(englishWords),
}

var naming = &measure.Feature{
	ID: "naming", Title: "conventional names", Unit: measure.Share, Source: measure.Biel,
	More: "conventional names", Less: "unconventional names",
	LessExceptions: "exceptions in naming", Counts: "names follow Java's conventions",
	About: "The share of declared names that follow Java's conventions: `UpperCamel` for types, and `lowerCamel` " +
		"for methods and variables.",
	Example: "int rowCount;\nint Row_count;          // 1 of 2",
	Notes: "A `final` variable or an enum constant may also be in capitals, and a test method may have underscores. " +
		"Scripts without case, and `_`, pass.",
	Statistic: measure.Statistic{
		Of:      nameStyles,
		Counted: func(_ *measure.File, m measure.Mark) bool { return nameOf(m.Value).conventional },
		Read: func(f *measure.File) measure.Value {
			e := f.Votes(habit).For[conventional]
			return measure.Ratio(e.Count, e.Total)
		},
	},
}

var variableLengths, englishWords, nameWords = new(measure.Probe), new(measure.Probe), new(measure.Probe)

var englishMemo measure.Memo

var nameStyles = measure.OnNodes(syntax.SetOf(syntax.Name), func(s *measure.Scanner, n syntax.Node) {
	role := roleOf(n)
	if role == notDeclared {
		return
	}
	name := n.Text()
	s.Mark(n.Span(), judgeName(name, role, n).value())
	if role == variableRole {
		s.MarkFor(variableLengths, n.Span(), utf8.RuneCount(name))
	}
	var buffer [32]byte
	splitName(name, func(word source.Span) {
		lower := buffer[:0]
		for _, r := range string(name[word.Start:word.End]) {
			lower = utf8.AppendRune(lower, unicode.ToLower(r))
		}
		hash := xxhash.Sum64(lower)
		english := englishMemo.Answer(hash, func() bool { return words.IsEnglish(string(lower)) })
		s.MarkFor(englishWords, word.Shift(n.Start()), measure.OneIf(english))
		s.MarkFor(nameWords, word.Shift(n.Start()), int(hash))
	})
})

// role is what a name declares.
type role uint8

const (
	notDeclared role = iota
	typeRole
	methodRole
	variableRole
	enumConstantRole
)

func roleOf(name syntax.Node) role {
	declares := false
	switch parent := name.Parent(); parent.Kind() {
	case syntax.Class, syntax.Interface, syntax.Enum, syntax.Record, syntax.AnnotationType:
		return typeRole
	case syntax.Method, syntax.AnnotationElement:
		if name == parent.Child(syntax.Name) {
			return methodRole
		}
	case syntax.EnumConstant:
		return enumConstantRole
	case syntax.Parameter, syntax.LambdaParameters, syntax.Pattern:
		declares = true
	case syntax.Declarator, syntax.Lambda:
		declares = name == parent.First()
	case syntax.Resource:
		declares = name.Next().Kind() == syntax.Assign || name.Next().Kind() == syntax.Dimensions
	case syntax.ForEach:
		declares = name.Next().Kind() == syntax.Colon || name.Next().Kind() == syntax.Dimensions
	case syntax.InstanceOf:
		declares = name != parent.First()
	}
	if declares {
		return variableRole
	}
	return notDeclared
}

// splitName finds the words of a name: parseHTTPReply2 has parse, HTTP and Reply.
func splitName(name []byte, found func(source.Span)) {
	start, previous := 0, rune(0)
	end := func(at int) {
		if at > start {
			found(source.Span{Start: start, End: at})
		}
		start = at
	}
	for i, r := range string(name) {
		switch {
		case r == '_' || r == '$' || unicode.IsDigit(r):
			end(i)
			start += utf8.RuneLen(r)
		case unicode.IsUpper(r):
			next, _ := utf8.DecodeRune(name[i+utf8.RuneLen(r):])
			if unicode.IsLower(previous) || unicode.IsUpper(previous) && unicode.IsLower(next) {
				end(i)
			}
		}
		previous = r
	}
	end(len(name))
}

func hasLower(name []byte) bool { return bytes.ContainsFunc(name, unicode.IsLower) }

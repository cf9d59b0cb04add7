package feature

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/feature/words"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

const variablesGap = "Fields, locals and parameters count where they are declared, and not where they are used."

var nameFeatures = []*Feature{
	{
		ID: "variable-name-length-mean", Title: "mean length of variable names", Unit: Characters, Source: Biel,
		More: "long names", Less: "short names",
		About:   "The mean length of the names of variables.",
		Example: "int i;\nint total;              // 3",
		Gap:     variablesGap,
		measure: mean(variableLengths),
	},
	{
		ID: "variable-name-length-p80", Title: "length of the longer variable names", Unit: Characters, Source: Biel,
		More: "many long names", Less: "few long names",
		About:   "The length within which 80% of the names of variables stay.",
		Example: "int i;\nint amount;             // 5",
		Gap:     variablesGap + p80Gap,
		measure: p80(variableLengths),
	},
	{
		ID: "english-names", Title: "English in names", Unit: Share, Source: Biel,
		More: "English names", Less: "names that are not English words",
		About:   "The share of the words in declared names that are English. Names are split at changes of case, digits and `_`.",
		Example: "int rowCount;\nint nFilas;             // 2 of 4",
		Gap:     "English is SCOWL's American and British lists up to size 50. A single letter is not an English word.",
		measure: share(englishWords),
	},
	{
		ID: "naming", Title: "conventional names", Unit: Share, Source: Biel,
		More: "conventional names", Less: "unconventional names",
		About: "The share of declared names that follow Java's conventions: `UpperCamel` for types, and `lowerCamel` " +
			"for methods and variables.",
		Example: "int rowCount;\nint Row_count;          // 1 of 2",
		Gap: "A `final` variable or an enum constant may also be in capitals, and a test method may have underscores. " +
			"Scripts without case, and `_`, pass.",
		measure: measure{
			of:      nameStyles,
			counted: func(_ *File, m mark) bool { return nameOf(m.value).conventional },
			read: func(f *File) Value {
				e := f.digest.leaningOf(naming).ways[conventional]
				return ratio(e.count, e.total)
			},
		},
	},
	{
		ID: "vocabulary", Title: "vocabulary", Unit: Share, Source: Ours,
		More: "varied words in names", Less: "repeated words in names",
		About: "The chance that two words drawn from declared names differ, as differing pairs over all pairs. " +
			"Unlike a count of different words, it does not grow with the file.",
		Example: "int rowCount;\nint row;                // 2 of 3 pairs",
		measure: measure{of: nameWords, read: func(f *File) Value {
			pairs := func(n int) int { return n * (n - 1) / 2 }
			all, alike := pairs(f.histogram(nameWords).n), 0
			for _, count := range f.histogram(nameWords).all() {
				alike += pairs(count)
			}
			return ratio(all-alike, all)
		}},
	},
}

var variableLengths, englishWords, nameWords = tally(), tally(), tally()

var englishMemo memo

var nameStyles = onNodes(syntax.SetOf(syntax.Name), func(s *Scanner, n syntax.Node) {
	role := roleOf(n)
	if role == notDeclared {
		return
	}
	name := n.Text()
	s.note(n.Span(), judgeName(name, role, n).value())
	if role == variableRole {
		s.noteFor(variableLengths, n.Span(), utf8.RuneCount(name))
	}
	var buffer [32]byte
	splitName(name, func(word source.Span) {
		lower := buffer[:0]
		for _, r := range string(name[word.Start:word.End]) {
			lower = utf8.AppendRune(lower, unicode.ToLower(r))
		}
		hash := xxhash.Sum64(lower)
		english := englishMemo.answer(hash, func() bool { return words.IsEnglish(string(lower)) })
		s.noteFor(englishWords, word.Shift(n.Start()), oneIf(english))
		s.noteFor(nameWords, word.Shift(n.Start()), int(hash))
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

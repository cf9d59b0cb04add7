package names

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// spelling is the look of a name.
type spelling uint8

const (
	oneWord spelling = iota // also a script without case
	lowerCamel
	snake
	upperCamel
	capitals
	underscored // any other name with _ or $
)

// judgedName is what the naming feature keeps of a name. It packs into a mark's value.
type judgedName struct {
	role         role
	spelling     spelling
	conventional bool
}

func (n judgedName) value() int {
	return int(n.role)<<4 | int(n.spelling)<<1 | measure.OneIf(n.conventional)
}

func nameOf(value int64) judgedName {
	return judgedName{role(value >> 4), spelling(value >> 1 & 7), value&1 == 1}
}

func judgeName(name []byte, r role, n syntax.Node) judgedName {
	if r == methodRole && bytes.ContainsRune(name, '_') && isTest(n.Parent(), name) {
		return judgedName{r, oneWord, true} // like a name of one word, it shows no habit
	}
	first, _ := utf8.DecodeRune(name)
	joined := bytes.ContainsAny(name, "_$") && len(name) > 1
	judged := judgedName{role: r, spelling: oneWord}
	switch upper := bytes.ContainsFunc(name, unicode.IsUpper); {
	case upper && !hasLower(name) && first != '_':
		judged.spelling = capitals
	case joined && unicode.IsLower(first) && bytes.IndexByte(name, '_') > 0:
		judged.spelling = snake
	case joined && (upper || hasLower(name)):
		judged.spelling = underscored
	case unicode.IsUpper(first):
		judged.spelling = upperCamel
	case upper:
		judged.spelling = lowerCamel
	}
	switch judged.spelling {
	case oneWord, lowerCamel:
		judged.conventional = r != typeRole || !unicode.IsLower(first)
	case upperCamel:
		judged.conventional = r == typeRole
	case capitals:
		judged.conventional = r == typeRole && !joined || r == enumConstantRole || r == variableRole && isFinal(n)
	}
	return judged
}

// isTest reports whether a method is annotated as a test, or has the form of one in JUnit 3.
func isTest(method syntax.Node, name []byte) bool {
	return method.HasAnnotation(func(annotation string) bool {
		return strings.HasSuffix(annotation, "Test") || slices.Contains([]string{"TestFactory", "TestTemplate", "Theory", "Property"}, annotation)
	}) || bytes.HasPrefix(name, []byte("test")) && string(method.Child(syntax.Name).Prev().Text()) == "void" &&
		!method.Child(syntax.Parameters).Child(syntax.Parameter).Exists()
}

// isFinal reports whether a variable is declared final, or is a field of an interface.
func isFinal(name syntax.Node) bool {
	declaration := name.Parent()
	if declaration.Kind() == syntax.Declarator {
		declaration = declaration.Parent()
	}
	owner := declaration.Parent().Parent().Kind()
	return declaration.Child(syntax.Modifiers).Child(syntax.FinalWord).Exists() ||
		declaration.Kind() == syntax.Field && (owner == syntax.Interface || owner == syntax.AnnotationType)
}

const (
	conventional = iota
	snakeCase
)

var habit = &measure.Habit{
	ID: "naming", Places: nameStyles, PlacesAre: "names",
	Variants: []measure.Variant{
		conventional: {Name: "conventional", Words: "follows Java's naming conventions", Have: "follow Java's conventions"},
		snakeCase:    {Name: "snake_case", Words: "writes names in snake_case", Optional: true},
	},
	Has: func(value int64, variant int) bool { return variant == conventional && nameOf(value).conventional },
	// A name of one word fits both variants, so only longer ones can show a habit of snake_case.
	Recount: func(names *measure.Histogram, v *measure.Votes) {
		v.For[snakeCase] = among(names,
			func(n judgedName) bool {
				return n.role != typeRole && (n.spelling == snake || n.spelling == lowerCamel)
			},
			func(n judgedName) bool { return n.spelling == snake })
		v.Majority = measure.OneIf(v.For[snakeCase].Steady())
	},
	// Someone who starts every method with a capital has a habit too.
	Excuses: func(f *measure.File, m measure.Mark) bool {
		this := nameOf(m.Value)
		return among(f.Histogram(nameStyles),
			func(n judgedName) bool { return n.role == this.role },
			func(n judgedName) bool { return n.spelling == this.spelling && !n.conventional }).Steady()
	},
}

func among(names *measure.Histogram, included, counted func(judgedName) bool) (e measure.Evidence) {
	for value, count := range names.All() {
		if n := nameOf(value); included(n) {
			e.Total += count
			e.Count += count * measure.OneIf(counted(n))
		}
	}
	return e
}

// Rule points at names that break the conventions.
var Rule = habit.Rule(measure.Rule{
	About: "A name that breaks Java's conventions, where the habit is to follow them.", Feature: naming,
}, func(f *measure.File, m measure.Mark) string {
	this := nameOf(m.Value)
	var differs string
	switch name := f.Text.Slice(m.Span()); {
	case this.spelling == capitals && this.role == variableRole:
		differs = "is in capitals, like a constant, and is not final"
	case this.role == enumConstantRole:
		differs = "is an enum constant that is not in capitals"
	case this.role == variableRole && StartsWithCapital(name) && bytes.ContainsRune(name, '_'): // half a constant
		differs = "has both an underscore and small letters"
	case bytes.ContainsRune(name, '_'):
		differs = "has an underscore"
	case bytes.ContainsRune(name, '$'):
		differs = "has a dollar sign"
	case this.role == typeRole:
		differs = "is a type that starts with a small letter"
	default:
		differs = "starts with a capital, like a type"
	}
	return fmt.Sprintf("%s %s.", f.Text.Slice(m.Span()), differs)
})

// StartsWithCapital reports whether a name does.
func StartsWithCapital(name []byte) bool {
	first, _ := utf8.DecodeRune(name)
	return unicode.IsUpper(first)
}

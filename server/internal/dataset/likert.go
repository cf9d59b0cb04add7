package dataset

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// strength is how firmly an answer in words takes its side.
type strength int

const (
	plain  strength = iota // agree
	mild                   // slightly agree
	strong                 // strongly agree
)

// answer is one cell of a questionnaire. The zero value is no answer.
type answer struct {
	points   int // from 1 to 5, where the cell has a number or is neutral
	side     int // -1 or 1, where it has words that take one
	strength strength
	zero     bool // a 0, which stands for no answer
}

// A number alone, before words or after them: 4, 4.0, 4 - Agree, (4) Agree, Agree (4).
var (
	numberFirst = lazyPattern(`^\(?(\d+)(?:[.,]0+)?(?:[\s\pP=]*(\pL\D*)|[.)]?)$`)
	numberLast  = lazyPattern(`^(\pL\D*)(\d+)\)?$`)
)

var (
	errNoAnswer   = errors.New("is no answer from 1 to 5, nor words such as Agree or Very Accurate")
	errTurnedOver = errors.New("runs the wrong way: 1 must be the least agreement, and 5 the most")
)

func parseAnswer(cell string) (answer, error) {
	var digits, words string
	cell = norm.NFKC.String(cell) // East Asian keyboards give wide digits
	if match := numberFirst().FindStringSubmatch(cell); match != nil {
		digits, words = match[1], match[2]
	} else if match := numberLast().FindStringSubmatch(cell); match != nil {
		digits, words = match[2], match[1]
	} else if a, known := parseWords(cell); known && !strings.ContainsFunc(cell, unicode.IsDigit) {
		return a, nil
	} else {
		return a, errNoAnswer
	}
	said, _ := parseWords(words) // beside a number, words can be in any language
	switch points := number(digits); {
	case said.side != 0 && cmp.Compare(points, 3) != said.side && points >= 1 && points <= 5:
		return said, errTurnedOver
	case points >= 1 && points <= 5:
		return answer{points: points}, nil
	case strings.Trim(digits, "0") == "" && said.side == 0:
		return answer{zero: true}, nil
	}
	return said, errNoAnswer
}

func parseWords(cell string) (a answer, known bool) {
	if slices.Contains([]string{"", "na", "nan", "null", "none", "noanswer", "notapplicable", "skip", "skipped"}, lettersOf(cell)) ||
		strings.HasPrefix(lettersOf(cell), "prefernot") {
		return a, true
	}
	sides := 0 // more than one where several boxes were ticked
	for _, word := range strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch word {
		case "neither", "neutral", "undecided":
			return answer{points: 3}, sides == 0
		case "agree", "accurate":
			a.side, sides = 1, sides+1
		case "disagree", "inaccurate":
			a.side, sides = -1, sides+1
		case "strongly", "very", "completely", "totally", "fully":
			a.strength = strong
		case "slightly", "somewhat", "moderately", "little", "mildly", "partly":
			a.strength = mild
		case "i", "a":
		default:
			return answer{}, false
		}
	}
	return a, sides == 1
}

// answerScale is the answers that a form has, as only all of them tell what "agree" is worth.
type answerScale struct {
	strengths   [strong + 1]bool
	zero, fives bool
}

func (s *answerScale) add(a answer) {
	if a.side != 0 {
		s.strengths[a.strength] = true
	}
	s.zero, s.fives = s.zero || a.zero, s.fives || a.points == 5 || a.side > 0
}

func (s *answerScale) check() error {
	switch {
	case !slices.Contains(s.strengths[:], false):
		return errors.New("the answers have three strengths of agreement, as on a scale of seven; the questionnaire has five answers")
	case s.zero && !s.fives:
		return errors.New("the answers run from 0 to 4; they must run from 1 to 5, with 0 or an empty cell for none")
	}
	return nil
}

// points gives an answer from 1 to 5, or NaN.
func (s *answerScale) points(a answer) float64 {
	switch {
	case a.points != 0:
		return float64(a.points)
	case a.side == 0:
		return math.NaN()
	case a.strength == strong || a.strength == plain && s.strengths[mild]:
		return float64(3 + 2*a.side)
	}
	return float64(3 + a.side)
}

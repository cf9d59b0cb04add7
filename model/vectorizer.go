package model

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Vectorizer is a way to turn text into n-gram columns. Words, weights and norms are scikit-learn's defaults.
type Vectorizer struct {
	Name string
	// TFIDF weighs terms by their smoothed inverse document frequency and gives rows unit length.
	TFIDF bool
	// Sublinear counts a term as 1 + ln(count), and drops those in more than half the documents.
	Sublinear bool
	// MaxTerms keeps only so many of the most frequent terms, unless it is 0.
	MaxTerms int

	split             func(Program) units
	shortest, longest int
}

const tokenTrigrams = "token-trigrams"

// Vectorizers lists them all.
var Vectorizers = []Vectorizer{
	{Name: "tfidf-words", split: words, shortest: 1, longest: 4, TFIDF: true},
	{Name: "sublinear-1:4", split: words, shortest: 1, longest: 4, TFIDF: true, Sublinear: true},
	{Name: "sublinear-1:6", split: words, shortest: 1, longest: 6, TFIDF: true, Sublinear: true},
	{Name: "tfidf-chars", split: characters, shortest: 1, longest: 6, TFIDF: true},
	{Name: "word-counts", split: words, shortest: 1, longest: 1},
	{Name: "word-trigrams", split: words, shortest: 3, longest: 3},
	{Name: "char-trigrams", split: characters, shortest: 3, longest: 3, MaxTerms: 1000},
	{Name: tokenTrigrams, split: tokens, shortest: 3, longest: 3, MaxTerms: 500},
}

// VectorizerByName finds a vectorizer, or gives nil.
func VectorizerByName(name string) *Vectorizer {
	if i := slices.IndexFunc(Vectorizers, func(v Vectorizer) bool { return v.Name == name }); i >= 0 {
		return &Vectorizers[i]
	}
	return nil
}

// EachTerm visits every n-gram of a program.
func (v *Vectorizer) EachTerm(p Program, replaceConstructs bool, visit func(term string)) {
	if replaceConstructs {
		p = withConstructsReplaced(p)
	}
	u := v.split(p)
	for first := range u.starts {
		for last := first + v.shortest - 1; last < min(first+v.longest, len(u.starts)); last++ {
			visit(u.text[u.starts[first]:u.ends[last]])
		}
	}
}

// units is text laid out so that each run of words, characters or tokens is a substring, and costs no copy.
type units struct {
	text         string
	starts, ends []int32
}

type unitsBuilder struct {
	units
	buffer strings.Builder
}

func (b *unitsBuilder) add(unit, separator string) {
	b.starts = append(b.starts, int32(b.buffer.Len()))
	b.buffer.WriteString(unit)
	b.ends = append(b.ends, int32(b.buffer.Len()))
	b.buffer.WriteString(separator)
	b.text = b.buffer.String()
}

// words are runs of two or more letters, digits or underscores, in lower case.
func words(p Program) units {
	var b unitsBuilder
	outside := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(p.Text), outside) {
		if _, size := utf8.DecodeRuneInString(word); size < len(word) {
			b.add(word, " ")
		}
	}
	return b.units
}

// characters are in lower case, with each run of two or more white-space characters as one space.
func characters(p Program) units {
	var b unitsBuilder
	for text := strings.ToLower(plain(strings.TrimSpace(p.Text))); text != ""; {
		_, size := utf8.DecodeRuneInString(text)
		if rest := strings.TrimLeftFunc(text, unicode.IsSpace); len(text)-len(rest) > size {
			b.add(" ", "")
			text = rest
		} else {
			b.add(text[:size], "")
			text = text[size:]
		}
	}
	return b.units
}

func tokens(p Program) units {
	var b unitsBuilder
	for _, t := range p.Tokens {
		b.add(plain(p.Text[t.Start:t.End]), " ")
	}
	return b.units
}

// plain makes terms independent of line ends, and fit to be stored as JSON.
func plain(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\uFFFD")
}

// withConstructsReplaced writes each construct as its name. Comments and layout stay.
func withConstructsReplaced(p Program) Program {
	var text strings.Builder
	var replaced []Token
	var opening Token // the first token of the construct that is being skipped
	end := 0
	for _, t := range p.Tokens {
		word := p.Text[t.Start:t.End]
		// A repeat of the opening keyword starts a new construct, as in two loop headers in a row.
		if t.Construct != "" && t.Construct == opening.Construct && word != p.Text[opening.Start:opening.End] {
			end = t.End
			continue
		}
		text.WriteString(p.Text[end:t.Start])
		if t.Construct != "" {
			word = t.Construct
		}
		if t.Start == end && (t.Construct != "" || opening.Construct != "") {
			text.WriteByte(' ')
		}
		replaced = append(replaced, Token{Start: text.Len(), End: text.Len() + len(word)})
		text.WriteString(word)
		opening, end = t, t.End
	}
	text.WriteString(p.Text[end:])
	return Program{Text: text.String(), Tokens: replaced}
}

// Vocabulary is a vectorizer that was fitted to a corpus. Its terms are pieces of that corpus's code.
type Vocabulary struct {
	Vectorizer string    `json:"vectorizer"`
	Terms      []string  `json:"terms"`
	IDF        []float64 `json:"idf,omitempty"`

	indexed sync.Once
	columns map[string]int32
}

func (v *Vocabulary) count(s Sample, replaceConstructs bool) Row {
	v.indexed.Do(func() {
		v.columns = make(map[string]int32, len(v.Terms))
		for i, term := range v.Terms {
			v.columns[term] = int32(i)
		}
	})
	counts := map[int32]float64{}
	for _, p := range s.Programs {
		VectorizerByName(v.Vectorizer).EachTerm(p, replaceConstructs, func(term string) {
			if column, known := v.columns[term]; known {
				counts[column]++
			}
		})
	}
	return rowOf(counts)
}

// weigh appends the weights of counted terms to row, from the column offset on.
func (v *Vocabulary) weigh(row *Row, offset int, counts Row) {
	vectorizer := VectorizerByName(v.Vectorizer)
	from, squares := len(row.Value), 0.0
	for i, term := range counts.Index {
		weight := counts.Value[i]
		if vectorizer.Sublinear && weight > 1 {
			weight = 1 + math.Log(weight)
		}
		if vectorizer.TFIDF {
			weight *= v.IDF[term]
		}
		squares += float64(weight * weight)
		row.Add(offset+int(term), weight)
	}
	if vectorizer.TFIDF && squares > 0 {
		scale := 1 / math.Sqrt(squares)
		for i := from; i < len(row.Value); i++ {
			row.Value[i] *= scale
		}
	}
}

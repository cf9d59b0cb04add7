package analysis

import (
	"bytes"
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// Snippet is some lines that were cut out of a file, so that they need not parse.
type Snippet struct {
	Readability []measure.Input // as a method has them
	// Volume is Halstead's, and Posnett the formula of Posnett, Hindle and Devanbu (2011): what a model has to beat.
	Volume, Posnett float64
}

// MeasureSnippet measures text as one method. The error is a limit that it is over.
func MeasureSnippet(text []byte) (Snippet, error) {
	whole := text
	if before, _, closes := bytes.Cut(text, []byte("*/")); closes && !bytes.Contains(before, []byte("/*")) && !bytes.ContainsRune(before, '"') {
		whole = slices.Concat([]byte("/*"), text) // it starts inside a comment
	}
	tree, err := syntax.Parse(source.New(whole))
	if err != nil {
		return Snippet{}, err
	}
	defer tree.Release()
	volume, lines := halsteadVolume(tree), source.New(bytes.TrimRight(text, "\r\n")).Lines()
	return Snippet{methods.Fragment(tree), volume, 8.87 - float64(0.033*volume) + float64(0.40*float64(lines)) - float64(1.5*entropy(text))}, nil
}

func halsteadVolume(tree *syntax.Tree) float64 {
	length, vocabulary := 0, map[string]bool{}
	for i := range tree.Len() {
		if n := tree.Node(i); n.IsToken() {
			length++
			vocabulary[string(n.Text())] = true
		}
	}
	return float64(length) * math.Log2(float64(max(len(vocabulary), 1)))
}

// entropy is that of the bytes, in bits.
func entropy(text []byte) (bits float64) {
	var counts [256]int
	for _, c := range text {
		counts[c]++
	}
	for _, count := range counts {
		if p := float64(count) / float64(len(text)); count > 0 {
			bits -= float64(p * math.Log2(p))
		}
	}
	return bits
}

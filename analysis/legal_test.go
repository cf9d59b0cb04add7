package analysis_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
)

// legalForms gives each form of testdata/legal.txtar in four layouts. A snippet is legal within a class.
func legalForms(t *testing.T) (programs, snippets []sample) {
	// A literal or a comment is matched whole, so that only the gaps between tokens change.
	gaps := regexp.MustCompile(`["'].*["']|/[/*].*|[ (),;\[\]{}@]|\.\.\.|\pL\.\pL`)
	for _, section := range txtar.Parse(read(t, "testdata/legal.txtar")).Files {
		for form := range strings.Lines(string(section.Data)) {
			form = strings.TrimSpace(form)
			for _, gap := range []string{"", "\n", "\t \r\n", " /* case ( */ // , \"\n"} {
				text := gaps.ReplaceAllStringFunc(form, func(token string) string {
					switch {
					case strings.ContainsAny(token[:1], `"'/`) || strings.Contains(form, "^Z") || strings.Contains(form, "0x"):
						return token
					case len(token) > 1 && token != "...":
						return strings.Replace(token, ".", gap+"."+gap, 1)
					default:
						return gap + token + gap
					}
				})
				text = strings.NewReplacer("¶", "\n", "^Z", "\x1a").Replace(text)
				if name := fmt.Sprintf("%s, with the gap %q,", form, gap); section.Name == "snippet" {
					snippets = append(snippets, sample{name, []byte(text)})
				} else {
					programs = append(programs, sample{name, fmt.Appendf(nil, section.Name, text)})
				}
			}
		}
	}
	return programs, snippets
}

func TestLegalJavaIsRead(t *testing.T) {
	programs, snippets := legalForms(t)
	for _, s := range append(programs, snippets...) {
		if r := File(s.text, Options{}); r.Broken || r.Skipped != nil {
			t.Errorf("%s is not read", s.name)
		}
	}
}

func TestJavacParsesTheLegalForms(t *testing.T) {
	skipIfShort(t)
	programs, snippets := legalForms(t)
	for _, s := range snippets {
		programs = append(programs, sample{s.name, fmt.Appendf(nil, "class A { %s }", s.text)})
	}
	folder, unparsed := t.TempDir(), map[string]string{}
	for i, s := range programs {
		file := fmt.Sprintf("F%d.java", i)
		writeFile(t, filepath.Join(folder, file), s.text)
		unparsed[file] = s.name
	}
	for _, row := range runWith(t, "java25", "JavacCounts.java", folder) {
		delete(unparsed, strings.Fields(row)[0])
	}
	for _, name := range unparsed {
		t.Errorf("%s is not legal", name)
	}
}

// The check of an edit compares the tokens of two trees, so a workaround must keep every token in its tree.
func TestWorkaroundsLoseNoToken(t *testing.T) {
	programs, snippets := legalForms(t)
	ignored := regexp.MustCompile(`/\* case \( \*/ // , "|[\s\x1a]|\\u00(20|0a|1a)`)
	for _, s := range append(programs, snippets...) {
		if strings.Contains(s.name, " /* \\u") || strings.Contains(s.name, "; // ") || strings.Contains(s.name, "} // ") {
			continue // it has a comment of its own
		}
		var tokens []byte
		for _, token := range Tokens(s.text) {
			tokens = append(tokens, s.text[token.Start:token.End]...)
		}
		if !bytes.Equal(ignored.ReplaceAll(tokens, nil), ignored.ReplaceAll(s.text, nil)) {
			t.Errorf("%s has the tokens %s", s.name, tokens)
		}
	}
}

// No restyle is declined but for an escape, and each segment reads alone as it does in the file.
func TestLegalFormsAreRestyledAndEdited(t *testing.T) {
	skipIfShort(t)
	programs, snippets := legalForms(t)
	for _, s := range append(programs, snippets...) {
		for _, restyle := range style.Restyles {
			if _, err := Restyle(s.text, restyle); err != nil && !bytes.Contains(s.text, []byte(`\u00`)) {
				t.Errorf("%s in %v: %v", s.name, restyle, err)
			}
		}
		d := Open(bytes.Clone(s.text), Options{})
		for _, segment := range d.SegmentSpans() {
			d.Edit(source.Replace(segment.Start, segment.Start, ""))
		}
		if diff := differenceFromFresh(d); diff != "" || d.Result().Broken {
			t.Errorf("%s in segments:\n%s", s.name, diff)
		}
	}
}

// Workarounds also meet half-typed forms, and work together with error recovery.
func TestHalfTypedFormsKeepTheirTokensInOrder(t *testing.T) {
	skipIfShort(t)
	programs, snippets := legalForms(t)
	forms, random := append(programs, snippets...), rand.New(rand.NewPCG(1, 2))
	for range 8000 {
		text, other := forms[random.IntN(len(forms))].text, forms[random.IntN(len(forms))].text
		at, from := random.IntN(len(text)), random.IntN(len(other))
		text = slices.Concat(text[:at], other[from:min(from+random.IntN(20), len(other))], text[min(at+random.IntN(4), len(text)):])
		end := 0
		for _, token := range Tokens(text) {
			if token.Start < end || token.End > len(text) {
				t.Fatalf("a token at %v follows one that ends at %d in %q", token.Span, end, text)
			}
			end = token.End
		}
		shown(Program(text))
	}
}

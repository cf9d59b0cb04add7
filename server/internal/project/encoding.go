package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/traitlens/traitlens/analysis"
)

// Encoding is that of files without a byte-order mark. The zero value is UTF-8.
type Encoding struct {
	name  string            // empty where no setting names one
	codec encoding.Encoding // nil for UTF-8
}

func parseEncoding(name string) (Encoding, error) {
	name = strings.TrimSpace(name)
	codec, _ := htmlindex.Get(name)
	if codec == nil || codec == encoding.Replacement {
		codec, _ = ianaindex.IANA.Encoding(name)
	}
	switch codec {
	case nil:
		return Encoding{}, fmt.Errorf(`there is no encoding %q; use an IANA or WHATWG name, such as "windows-1252", "shift_jis", "gbk" or "big5"`, name)
	case unicode.UTF8:
		return Encoding{name: name}, nil
	}
	return Encoding{name, codec}, nil
}

// of gives a file's byte-order mark, and the codec of what follows it. That of UTF-8 passes any bytes through.
func (e Encoding) of(raw []byte) (mark string, codec encoding.Encoding) {
	switch {
	case bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")):
		return "\xef\xbb\xbf", encoding.Nop
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return "", cmp.Or(e.codec, encoding.Nop)
}

// Decode gives a file's bytes as UTF-8 text without a byte-order mark. What is not text becomes U+FFFD.
func (e Encoding) Decode(raw []byte) []byte {
	mark, codec := e.of(raw)
	if codec == encoding.Nop {
		codec = unicode.UTF8
	}
	text, _ := codec.NewDecoder().Bytes(raw[len(mark):]) // no decoder fails
	return text
}

// Mismatch says so where a file's bytes are not text in this encoding, and names the setting. Otherwise it is nil.
func (e Encoding) Mismatch(raw []byte) *analysis.Skip {
	replaced := []byte("\uFFFD")
	if mark, _ := e.of(raw); mark != "" || bytes.Count(e.Decode(raw), replaced) <= bytes.Count(raw, replaced) {
		return nil
	}
	return &analysis.Skip{Kind: WrongEncoding, Detail: fmt.Sprintf(`it is not %s; set encoding in %s to what it was saved in, such as "windows-1252" or "shift_jis"`,
		cmp.Or(e.name, "UTF-8"), ConfigName)}
}

// In Shift_JIS, Big5 and GBK, the second byte of a character can look like a backslash, a bracket or an operator.
var (
	hidesSyntax   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[^[:ascii:]](?:[]@[^`{|}~]|\\\\[^nt])") })
	hidesOperator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^[:ascii:]][|^]`) })
)

// breaksParsing is Mismatch for a file that does not parse, unless the encoding cannot be why, as in most of Latin-1.
func (e Encoding) breaksParsing(raw []byte) *analysis.Skip {
	if mismatch := e.Mismatch(raw); mismatch != nil && (e.codec != nil || hidesSyntax().Match(raw)) {
		return mismatch
	}
	return nil
}

// Rewrite changes the text in a file's bytes, and keeps its encoding and byte-order mark. Under UTF-8,
// bytes that are not text reach change as they are, so a file in Latin-1 loses nothing without the setting.
func (e Encoding) Rewrite(raw []byte, change func(text []byte) ([]byte, error)) ([]byte, error) {
	mark, codec := e.of(raw)
	body := raw[len(mark):]
	text, err := codec.NewDecoder().Bytes(body)
	if err != nil {
		return nil, err
	}
	if again, err := codec.NewEncoder().Bytes(text); err != nil || !bytes.Equal(again, body) {
		if mismatch := e.Mismatch(raw); mismatch != nil {
			return nil, mismatch
		}
		return nil, errors.New("saving it again in its encoding would change other bytes")
	}
	changed, err := change(text)
	if misread := e.breaksParsing(raw); misread != nil && (err != nil || splitsCharacter(text, changed)) {
		return nil, misread
	} else if err != nil {
		return nil, err
	}
	if body, err = codec.NewEncoder().Bytes(changed); err != nil {
		return nil, err
	}
	return append([]byte(mark), body...), nil
}

// splitsCharacter reports whether a change may have put a space into a double-byte character, taking it for an operator.
func splitsCharacter(before, after []byte) bool {
	return len(hidesOperator().FindAll(after, -1)) < len(hidesOperator().FindAll(before, -1))
}

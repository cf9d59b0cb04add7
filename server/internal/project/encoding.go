package project

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode gives a file's bytes as UTF-8 text without a byte-order mark. What is not text becomes U+FFFD.
func Decode(raw []byte) []byte {
	// After a UTF-8 mark BOMOverride decodes nothing, so the UTF-8 decoder comes behind it. Neither can fail.
	text, _, _ := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), raw)
	return text
}

// Rewrite changes the text in a file's bytes, and keeps its encoding and byte-order mark.
// Bytes that are not UTF-8 reach change as they are, so a file in a legacy encoding loses nothing.
func Rewrite(raw []byte, change func(text []byte) ([]byte, error)) ([]byte, error) {
	mark, codec := "", encoding.Nop
	for _, known := range []struct {
		mark  string
		codec encoding.Encoding
	}{
		{"\xef\xbb\xbf", encoding.Nop},
		{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	} {
		if bytes.HasPrefix(raw, []byte(known.mark)) {
			mark, codec = known.mark, known.codec
		}
	}
	body := raw[len(mark):]
	text, err := codec.NewDecoder().Bytes(body)
	if err != nil {
		return nil, err
	}
	if again, err := codec.NewEncoder().Bytes(text); err != nil || !bytes.Equal(again, body) {
		return nil, errors.New("it is not valid UTF-16, so saving it again would change other bytes")
	}
	if text, err = change(text); err != nil {
		return nil, err
	}
	if body, err = codec.NewEncoder().Bytes(text); err != nil {
		return nil, err
	}
	return append([]byte(mark), body...), nil
}

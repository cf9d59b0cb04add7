package project

import (
	"bytes"
	"errors"
	"testing"
	"unicode/utf8"
)

func FuzzDecodeAndRewrite(f *testing.F) {
	for _, raw := range encodings("// año\nclass A {}\n") {
		f.Add(raw)
	}
	f.Add([]byte("\xef\xbb\xbfenum \xd1"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		if text := (Encoding{}).Decode(raw); !utf8.Valid(text) {
			t.Errorf("decoded as %q", text)
		}
		if same, err := (Encoding{}).Rewrite(raw, func(text []byte) ([]byte, error) { return text, nil }); err == nil && !bytes.Equal(same, raw) {
			t.Errorf("rewritten as %q", same)
		}
	})
}

func FuzzSettings(f *testing.F) {
	f.Add([]byte("exclude = [\n  \"a/**\", '{b,c}'\n]\ndisable = [\"naming\"]\ntraits = false\n[table]\n"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		if bytes.Contains((Encoding{}).Decode(raw), []byte("starter")) {
			t.Skip("it would read any folder")
		}
		config, err := settingsFrom(t, raw)
		config.Excludes(config.Path)
		if mistake, ok := errors.AsType[*ConfigError](err); err != nil && (!ok || mistake.Line < 1) {
			t.Errorf("no line in: %v", err)
		}
	})
}

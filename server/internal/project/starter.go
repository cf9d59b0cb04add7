package project

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/analysis"
)

// A project's settings can name any folder as its starter code, so the work that this can cause is limited.
const (
	MaxStarterEntries = 20_000
	maxStarterBytes   = 16 << 20
)

// Starter is handed-out code as it was saved. Each project decodes it as its own files, unless the settings
// nearest to the starter code name an encoding.
type Starter struct {
	files    [][]byte
	encoding Encoding

	mu      sync.Mutex
	decoded map[string]*analysis.Starter // by the name of the encoding
}

// LoadStarter reads the handed-out code in a folder or a file.
func LoadStarter(path string) (*Starter, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !IsPlainFile(info.Mode()) {
		return nil, fmt.Errorf("%s: not a folder or a plain file", path) // a pipe or a terminal could block for ever
	}
	if strings.EqualFold(filepath.Ext(path), ".zip") { // as one file of text it would leave nothing out, and say nothing
		return nil, fmt.Errorf("%s: unpack the starter code, and name its folder", path)
	}
	files, err := Finder{MaxEntries: MaxStarterEntries, ignoreSettings: true}.Find(context.Background(), path)
	if err != nil {
		return nil, err
	}
	nearest, _ := parseConfig(ConfigPath(path)) // a mistake there is reported for the files that it governs
	starter := &Starter{encoding: nearest.Encoding, decoded: map[string]*analysis.Starter{}}
	size := 0
	for _, file := range files {
		if file.Skip != nil {
			continue
		}
		raw, err := file.Bytes()
		if err != nil {
			return nil, err
		}
		if size += len(raw); size > maxStarterBytes {
			return nil, fmt.Errorf("%s: more than %d MiB of starter code", path, maxStarterBytes>>20)
		}
		starter.files = append(starter.files, raw)
	}
	if len(starter.files) == 0 {
		return nil, fmt.Errorf("%s: no Java files to take as starter code", path)
	}
	return starter, nil
}

func (s *Starter) decode(ofProject Encoding) *analysis.Starter {
	s.mu.Lock()
	defer s.mu.Unlock()
	encoding := cmp.Or(s.encoding, ofProject)
	if s.decoded[encoding.name] == nil {
		texts := make([][]byte, len(s.files))
		for i, raw := range s.files {
			texts[i] = encoding.Decode(raw)
		}
		s.decoded[encoding.name] = analysis.NewStarter(texts...)
	}
	return s.decoded[encoding.name]
}

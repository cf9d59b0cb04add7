package project

import (
	"context"
	"fmt"
	"os"

	"github.com/traitlens/traitlens/analysis"
)

// A project's settings can name any folder as its starter code, so the work that this can cause is limited.
const (
	maxStarterEntries = 20_000
	maxStarterBytes   = 16 << 20
)

// LoadStarter reads the handed-out code in a folder or a file.
func LoadStarter(path string) (*analysis.Starter, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !IsPlainFile(info.Mode()) {
		return nil, fmt.Errorf("%s: not a folder or a plain file", path) // a pipe or a terminal could block for ever
	}
	files, err := Finder{MaxEntries: maxStarterEntries, ignoreSettings: true}.Find(context.Background(), path)
	if err != nil {
		return nil, err
	}
	var texts [][]byte
	size := 0
	for _, file := range files {
		if file.Skip != nil {
			continue
		}
		text, err := Read(file.Path)
		if err != nil {
			return nil, err
		}
		if size += len(text); size > maxStarterBytes {
			return nil, fmt.Errorf("%s: more than %d MiB of starter code", path, maxStarterBytes>>20)
		}
		texts = append(texts, text)
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("%s: no Java files to take as starter code", path)
	}
	return analysis.NewStarter(texts...), nil
}

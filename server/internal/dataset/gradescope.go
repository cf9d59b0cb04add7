package dataset

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	gradescopeMetadata = "submission_metadata.yml"
	maxMetadataBytes   = 256 << 20
	maxLineBytes       = 16 << 20
	maxSubmittersBytes = 2 << 20
)

// submitters gives the names of those who sent in each folder of a Gradescope export, or nothing if it does not say.
func submitters(export fs.FS) map[string]string {
	file, err := export.Open(gradescopeMetadata)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	var metadata map[string]struct {
		Submitters []struct {
			Name string `yaml:":name"`
		} `yaml:":submitters"`
	}
	if yaml.Unmarshal(onlySubmitters(io.LimitReader(file, maxMetadataBytes)), &metadata) != nil {
		return nil
	}
	byFolder := map[string]string{}
	for folder, submission := range metadata {
		var names []string
		for _, submitter := range submission.Submitters {
			names = append(names, submitter.Name)
		}
		byFolder[folder] = strings.TrimSpace(strings.Join(names, ", "))
	}
	return byFolder
}

// onlySubmitters drops the rest of the metadata: the autograder's output for every attempt would not fit in memory as a tree.
func onlySubmitters(metadata io.Reader) (kept []byte) {
	lines, inSubmitters := bufio.NewScanner(metadata), false
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() && len(kept) < maxSubmittersBytes {
		line := lines.Bytes()
		isFolder := bytes.HasPrefix(line, []byte("submission_"))
		if isFolder || bytes.HasPrefix(line, []byte("  :")) {
			inSubmitters = bytes.HasPrefix(line, []byte("  :submitters:"))
		}
		if isFolder || inSubmitters {
			kept = append(append(kept, line...), '\n')
		}
	}
	return kept
}

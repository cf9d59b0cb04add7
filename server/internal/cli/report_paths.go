package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render/page"
)

// makePagesFolder refuses a folder among the submissions, where it would pass for one, or lie in a student's clone.
func makePagesFolder(folder, submissions string) error {
	if folder == "-" {
		return errors.New("--each takes a folder, as each page is a file of its own")
	}
	class, err := os.Stat(submissions)
	if err != nil {
		return project.PathError(submissions, err)
	}
	at, err := filepath.Abs(folder)
	for ; err == nil && at != filepath.Dir(at); at = filepath.Dir(at) {
		if real, err := filepath.EvalSymlinks(at); err == nil {
			at = real
		}
		if info, err := os.Stat(at); err == nil && os.SameFile(info, class) {
			return fmt.Errorf("--each %s lies among the submissions; name a folder outside %s", folder, submissions)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("--each %w", project.PathError(folder, err))
	}
	return nil
}

// pagePaths gives each submission a file directly in folder, by its name. A name that is not safe on every system
// gets a tag from its hash, so that a page keeps its file from run to run. So does one whose file is in use.
func pagePaths(folder string, submissions []dataset.Submission) map[string]string {
	paths, taken := map[string]string{}, map[string]bool{}
	for _, s := range submissions {
		stem := safeStem(s.Name)
		for try := 0; paths[s.Name] == ""; try++ {
			file := stem + ".html"
			if try > 0 || stem != s.Name {
				file = fmt.Sprintf("%s~%06x.html", stem, (xxhash.Sum64String(s.Name)+uint64(try))%(1<<24))
			}
			// What a file system that ignores case and composition would make of it.
			key, path := cases.Fold().String(norm.NFKD.String(strings.ToUpper(file))), filepath.Join(folder, file)
			if !taken[key] && mayWrite(path, s.Name) {
				paths[s.Name], taken[key] = path, true
			}
		}
	}
	return paths
}

// mostStemBytes leaves room within the 255 of a name, also decomposed, and within the 260 of a path on Windows.
const mostStemBytes = 72

var reservedOnWindows = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])$`)
})

func safeStem(name string) string {
	var stem strings.Builder
	for _, r := range norm.NFC.String(name) {
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(" -_()',", r) {
			r = '_'
		}
		if stem.Len()+len(string(r)) > mostStemBytes {
			break
		}
		stem.WriteRune(r)
	}
	safe := strings.Trim(stem.String(), " -_")
	if safe == "" || reservedOnWindows().MatchString(safe) {
		return "submission" + strings.TrimSuffix(" "+safe, " ")
	}
	return safe
}

// mayWrite reports whether a path is free, or holds an earlier page of that very name. It follows no link.
// A path that cannot be looked at is left for the write to report.
func mayWrite(path, name string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return true
	}
	if !project.IsPlainFile(info.Mode()) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	const headBytes = 1 << 10
	head, _ := io.ReadAll(io.LimitReader(file, int64(headBytes+6*len(name))))
	return page.HasTitle(string(head), name)
}

package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/traitlens/traitlens/server/internal/lspclient"
)

// TestScripts runs each archive in testdata. Its files are the workspace, apart from those whose names start
// with @, and its comment is a script of the commands in (*script).run. @Shelf is testdata/Shelf.java.
func TestScripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	check(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		check(t, err)
		for _, client := range []struct {
			name, lineEnd string
			capabilities  object
		}{{"able", "\n", able}, {"bare with CRLF", "\r\n", bare}} {
			t.Run(filepath.Base(path)+"/"+client.name, func(t *testing.T) {
				t.Parallel()
				s := script{editor: start(t, client.capabilities), lineEnd: client.lineEnd, watches: client.name == "able"}
				s.load(archive)
				for line := range strings.Lines(string(archive.Comment)) {
					if words := split(line); len(words) > 0 && words[0] != "#" {
						t.Log(strings.TrimSpace(line))
						s.run(words[0], words[1:])
					}
				}
			})
		}
	}
}

func split(line string) []string {
	words := regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+").FindAllString(line, -1)
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil {
			words[i] = unquoted
		}
	}
	return words
}

type script struct {
	*editor
	lineEnd string
	watches bool
	texts   map[string]string
	buffers map[string]*lspclient.Buffer
	buffer  *lspclient.Buffer
}

func (s *script) lines(text string) string { return strings.ReplaceAll(text, "\n", s.lineEnd) }

func (s *script) load(archive *txtar.Archive) {
	s.texts, s.buffers = map[string]string{"@Shelf": s.lines(sample(s.t))}, map[string]*lspclient.Buffer{}
	for _, file := range archive.Files {
		text := s.lines(string(file.Data))
		if same, ok := s.texts[strings.TrimSpace(text)]; ok {
			text = same
		}
		if s.texts[file.Name] = text; !strings.HasPrefix(file.Name, "@") {
			s.write(file.Name, text)
		}
	}
}

// changed tells of a change on disk. A client that watches nothing can only save.
func (s *script) changed(name string) {
	if s.watches {
		s.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": s.uri(name), "type": 2}}})
	} else {
		s.Notify("textDocument/didSave", s.buffer.Params(nil))
	}
}

func (s *script) run(command string, args []string) {
	switch command {
	case "open": // NAME [TEXT'S NAME]
		s.buffer = s.open(args[0], s.texts[args[len(args)-1]])
		s.buffers[args[0]] = s.buffer
	case "focus":
		s.buffer = s.buffers[args[0]]
	case "close":
		s.buffers[args[0]].Close()
	case "replace":
		s.replace(s.buffer, s.lines(args[0]), s.lines(args[1]))
	case "choose": // AT TITLE
		s.choose(s.buffer, s.action(s.buffer, args[0], args[1]))
	case "write": // NAME TEXT'S NAME
		s.write(args[0], s.texts[args[1]])
		s.changed(args[0])
	case "write-untold":
		s.write(args[0], s.texts[args[1]])
	case "save":
		s.Notify("textDocument/didSave", object{"textDocument": object{"uri": s.uri(args[0])}})
	case "remove":
		check(s.t, os.RemoveAll(filepath.Join(s.folder, args[0])))
		s.changed(args[0])
	case "settings":
		s.configure(json.RawMessage(args[0]))
	case "text":
		if diff := cmp.Diff(s.texts[args[0]], string(s.buffer.Text.Bytes())); diff != "" {
			s.t.Fatalf("the buffer (-want +got):\n%s", diff)
		}
	case "findings": // all of them, as RULE:LINE or RULE:LINE>FILE:LINE
		want := strings.Join(args, " ")
		s.eventually(want, func() (string, bool) {
			seen, published := s.findings()
			return seen, published && seen == want
		})
	case "mistakes": // NAME, then the line of each
		want := strings.Join(args[1:], " ")
		s.eventually(want, func() (string, bool) {
			var lines []string
			diagnostics, published := s.diagnostics(&lspclient.Buffer{URI: s.uri(args[0])})
			for _, d := range diagnostics {
				lines = append(lines, fmt.Sprint(d.Range.Start.Line+1))
			}
			return fmt.Sprint(diagnostics), published && strings.Join(lines, " ") == want
		})
	case "lenses":
		s.match(args, func() string { return s.lenses(s.buffer) })
	case "hover":
		s.match(args[1:], func() string { return s.hover(s.buffer, args[0]) })
	case "messages":
		s.match(args, s.messages)
	case "ask": // METHOD FIELDS
		s.match(args[2:], func() string {
			var fields object
			check(s.t, json.Unmarshal([]byte(args[1]), &fields))
			response, err := s.Call(args[0], s.buffer.Params(fields))
			return fmt.Sprint(string(response.Body), err)
		})
	default:
		s.t.Fatalf("no command %q", command)
	}
}

// match waits until what is seen holds each text, and none of those that follow a !.
func (s *script) match(texts []string, see func() string) {
	s.eventually(fmt.Sprintf("%q", texts), func() (string, bool) {
		seen, wanted := see(), true
		for _, text := range texts {
			if text == "!" {
				wanted = false
			} else if strings.Contains(seen, text) != wanted {
				return seen, false
			}
		}
		return seen, true
	})
}

func (s *script) findings() (string, bool) {
	diagnostics, published := s.diagnostics(s.buffer)
	var words []string
	for _, d := range diagnostics {
		if d.Severity != 3 || d.Source != "traitlens" || d.Message == "" {
			s.t.Fatalf("not a finding of ours: %+v", d)
		}
		word := fmt.Sprintf("%s:%d", d.Code, d.Range.Start.Line+1)
		for _, related := range d.RelatedInformation {
			word += fmt.Sprintf(">%s:%d", filepath.Base(string(related.Location.URI)), related.Location.Range.Start.Line+1)
		}
		words = append(words, word)
	}
	return strings.Join(words, " "), published
}

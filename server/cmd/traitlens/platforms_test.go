//go:build platforms

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/lspclient"
)

// Each use gives what a user would get, with paths as Linux writes them.
var uses = map[string]func(*testing.T, platform) any{
	"analyze": func(t *testing.T, p platform) any { return analyze(t, p, course(t), ".") },
	"analyze a class": func(t *testing.T, p platform) any {
		return analyze(t, p, testenv.Data(t, "classroom"), "--starter", "starter", "submissions")
	},
	"wildcards":       wildcards,
	"restyle --write": restyle,
	"a closed pipe":   closedPipe,
	"editing":         editing,
}

func TestEachPlatformGivesLinuxsResults(t *testing.T) {
	linux := native(t)
	for name, start := range map[string]func(*testing.T) platform{"Windows": underWine, "arm64": underQemu} {
		t.Run(name, func(t *testing.T) {
			other := start(t)
			for name, use := range uses {
				t.Run(name, func(t *testing.T) {
					if diff := cmp.Diff(use(t, linux), use(t, other)); diff != "" {
						t.Errorf("-%s +%s:\n%.4000s", linux.name, other.name, diff)
					}
				})
			}
		})
	}
}

// course writes a project with settings and with copies, in folders whose order depends on the separator: / < 1 < \.
func course(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "Práctica 1")
	for _, folder := range []string{"hw", "hw1", "old/hw"} {
		must(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(testenv.Root("testdata", "styles"))))
	}
	// With more lines than its twin, this copy makes the count of copied lines depend on which comes first.
	spread := filepath.Join(dir, "hw1", "Library.java")
	text, err := os.ReadFile(spread)
	must(t, errors.Join(err, os.WriteFile(spread, []byte(strings.ReplaceAll(string(text), "= ", "=\n")), 0o644)))
	must(t, os.WriteFile(filepath.Join(dir, ".traitlens.toml"), []byte("exclude = ['old/*/']\nencoding = 'shift_jis'\n"), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "Table.java"), []byte("class Table {\r\n  String s=\"\x95\x5c\";\r\n}\r\n"), 0o644))
	return dir
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	must(t, json.Unmarshal([]byte(strings.ReplaceAll(text, `\\`, "/")), &value))
	return value
}

func analyze(t *testing.T, p platform, dir string, args ...string) any {
	return decode(t, mustRun(t, p.command(dir, append([]string{"analyze", "--format=json"}, args...)...)))
}

func wildcards(t *testing.T, p platform) any {
	dir := course(t)
	if p.windows {
		return analyze(t, p, dir, "*.java", `hw*\m*.JAVA`, `.\hw\Lib?ary.java`)
	}
	return analyze(t, p, dir, "Table.java", "hw/Maze.java", "hw1/Maze.java", "hw/Library.java")
}

func restyle(t *testing.T, p platform) any {
	dir := course(t)
	must(t, os.Link(filepath.Join(dir, "hw", "Maze.java"), filepath.Join(dir, "Linked.java")))
	saved := map[string]string{}
	for written, read := range map[string]string{"Table.java": "Table.java", "hw/Maze.java": "Linked.java", "hw1/Library.java": "hw1/Library.java"} {
		before, _ := os.ReadFile(filepath.Join(dir, read))
		said := mustRun(t, p.command(dir, "restyle", "--set=brace-use=always,indentation=tab,operator-spacing=spaced", "--diff", "--write", written))
		after, _ := os.ReadFile(filepath.Join(dir, read))
		left, _ := filepath.Glob(filepath.Join(dir, filepath.Dir(written), "*.tmp"))
		if string(before) == string(after) || left != nil {
			t.Errorf("on %s, %s did not change, or %v is left", p.name, read, left)
		}
		saved[read] = said + string(after)
	}
	return saved
}

func closedPipe(t *testing.T, p platform) any {
	reader, writer, err := os.Pipe()
	must(t, errors.Join(err, reader.Close()))
	var said strings.Builder
	cmd := p.command(course(t), "analyze", "--format=json", ".")
	cmd.Stdout, cmd.Stderr = writer, &said
	failed := cmd.Run() != nil
	must(t, writer.Close())
	return []any{failed, said.String()}
}

// editing opens a file of a project, types in it, and gives the answers that an editor would show.
func editing(t *testing.T, p platform) any {
	dir := course(t)
	address := url.URL{Scheme: "file", Path: dir}
	if p.windows {
		address.Path = "/z:" + dir
	}
	root := address.String()

	server := p.command(dir, "lsp")
	toServer, err := server.StdinPipe()
	must(t, err)
	fromServer, serverOut, err := os.Pipe()
	must(t, err)
	server.Stdout = serverOut
	must(t, errors.Join(server.Start(), serverOut.Close()))
	t.Cleanup(func() { _, _ = toServer.Close(), fromServer.Close() })
	client := lspclient.New(fromServer, toServer)
	client.Patience = 2 * time.Minute
	call := func(method string, params any) string {
		answer, err := client.Call(method, params)
		must(t, err)
		return string(answer.Body)
	}
	call("initialize", lspclient.Object{"rootUri": root, "capabilities": json.RawMessage(`{
		"textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
		"experimental": {"traitlens": {"commands": true}}}`)})
	client.Notify("initialized", lspclient.Object{})

	text, err := os.ReadFile(filepath.Join(dir, "hw", "Library.java"))
	must(t, err)
	buffer := client.Open(root+"/hw/Library.java", string(text))
	const typed = "    void größe(int x) { if (x>1) return; }\n"
	at := strings.LastIndex(string(text), "}")
	for offset, letter := range typed {
		buffer.Edit(source.Edit{Span: source.Span{Start: at + offset, End: at + offset}, Text: string(letter)})
	}

	// The project's profile is whole once it has the lines of the files on disk, and the one that was typed.
	lines := analyze(t, p, dir, ".").(map[string]any)["project"].(map[string]any)["code_lines"].(float64) + 1
	projectProfile := func() string { return call("traitlens/profile", buffer.Params(lspclient.Object{"project": true})) }
	for !strings.Contains(projectProfile(), fmt.Sprintf(" %.0f code lines", lines)) {
		_, err := client.Await(func(m lspclient.Message) bool { return m.Method == "traitlens/changed" })
		must(t, err)
	}
	whole := buffer.Range(source.Span{End: len(buffer.Text.Bytes())})
	answers := []string{
		projectProfile(),
		call("textDocument/codeLens", buffer.Params(lspclient.Object{})),
		call("textDocument/hover", buffer.Params(lspclient.Object{"position": buffer.Position(at + strings.Index(typed, "größe"))})),
		call("textDocument/codeAction", buffer.Params(lspclient.Object{"range": whole, "context": lspclient.Object{"diagnostics": []any{}}})),
	}
	for _, answer := range answers {
		if answer == "null" || answer == "[]" {
			t.Errorf("on %s, an answer is empty: %.200q", p.name, answers)
		}
	}
	call("shutdown", nil)
	client.Notify("exit", nil)
	must(t, errors.Join(client.Flush(), server.Wait()))
	// The folder's address, as a URI and as a link's path, differs from run to run.
	return decode(t, regexp.MustCompile(`(file:/|z:%2F|%2F)[^")]*?ctica%201`).ReplaceAllString("["+strings.Join(answers, ",")+"]", ""))
}

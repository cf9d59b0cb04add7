package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/lspclient"
	"github.com/traitlens/traitlens/server/internal/render"
)

// TestTheEditorUsesAModelFromTrain holds the lenses of a file and a project to what analyze says with the same model.
func TestTheEditorUsesAModelFromTrain(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	command := func(args ...string) string {
		t.Helper()
		var out, problems strings.Builder
		if Main(args, nil, &out, &problems) != 0 {
			t.Fatalf("%v: %s", args, problems.String())
		}
		return out.String()
	}
	styles, class := testenv.Root("testdata", "styles"), t.TempDir()
	labels := "id,openness,conscientiousness,extroversion,agreeableness,neuroticism\n"
	for i := range 16 {
		text, err := os.ReadFile(filepath.Join(styles, []string{"Library", "Maze", "Payroll", "Weather"}[i%4]+".java"))
		must(err)
		must(os.Mkdir(filepath.Join(class, fmt.Sprint(i)), 0o755))
		must(os.WriteFile(filepath.Join(class, fmt.Sprint(i), "Work.java"), text, 0o644))
		labels += fmt.Sprintf("%d,%d,%d,%d,%d,%d\n", i, 30+i%4*10, 60-i%4*9, 40+i, 45+i%3, 50+i%2*7)
	}
	must(os.WriteFile(filepath.Join(class, "personality.csv"), []byte(labels), 0o644))

	serverIn, clientOut, err := os.Pipe()
	must(err)
	clientIn, serverOut, err := os.Pipe()
	must(err)
	status := make(chan int)
	go func() {
		status <- Main([]string{"lsp", "--stdio", fmt.Sprint("--clientProcessId=", os.Getpid())}, serverIn, serverOut, io.Discard)
	}()
	client := lspclient.New(clientIn, clientOut)
	_, err = client.Call("initialize", lspclient.Object{
		"rootUri":      uri.File(styles),
		"capabilities": json.RawMessage(`{"experimental": {"traitlens": {"commands": true}}}`),
	})
	must(err)
	path := filepath.Join(styles, "Library.java")
	text, err := os.ReadFile(path)
	must(err)
	buffer := client.Open(string(uri.File(path)), string(text))

	// use sets a model, and waits for the lenses that analyze gives with the one that should then hold.
	use := func(set, holds string) {
		t.Helper()
		var analyzed struct {
			Files []struct {
				Traits map[string]model.Estimate
			}
			Project struct {
				Traits map[string]model.Estimate
			}
		}
		must(json.Unmarshal([]byte(command("analyze", "--format", "json", "--model", holds, styles)), &analyzed))
		client.Notify("workspace/didChangeConfiguration", lspclient.Object{"settings": lspclient.Object{"model": set}})
		for {
			profile := func(project bool) string {
				answer, err := client.Call("traitlens/profile", buffer.Params(lspclient.Object{"project": project}))
				must(err)
				return string(answer.Body)
			}
			if strings.Contains(profile(true), `"title":"styles"`) {
				for project, traits := range map[bool]map[string]model.Estimate{false: analyzed.Files[0].Traits, true: analyzed.Project.Traits} {
					for _, e := range traits {
						if got, want := profile(project), fmt.Sprintf(" %.1f\\n", e.Score); !strings.Contains(got, want) || !strings.Contains(got, render.Margin(e)) {
							t.Fatalf("with %q the profile lacks the score %s:\n%s", set, want, got)
						}
					}
				}
				return
			}
			_, err = client.Await(func(m lspclient.Message) bool { return m.Method == "traitlens/changed" })
			must(err)
		}
	}
	train := func(name string, flags ...string) string {
		out := filepath.Join(t.TempDir(), name)
		command(append([]string{"train", "--corpus", class, "--repeats", "1", "--out", out}, flags...)...)
		return out
	}
	use("", "")
	for _, trained := range []string{train("words.json", "--recipe", "prhlt-1"), train("forest.json", "--features", "biel", "--learner", "forest")} {
		use(trained, trained)
	}
	use(train("classes.json", "--recipe", "prhlt-4"), "")
	if heard := fmt.Sprintf("%s", client.Heard); !strings.Contains(heard, "classes.json cannot explain its estimates: it picks one score as a class") {
		t.Errorf("no reason for refusing the model among %s", heard)
	}

	_, err = client.Call("shutdown", nil)
	must(err)
	client.Notify("exit", nil)
	must(client.Flush())
	if got := <-status; got != 0 {
		t.Errorf("the status is %d", got)
	}
}

package cli

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

func TestSARIFIsValid(t *testing.T) {
	validator := testenv.Program(t, "check-jsonschema")
	schema := filepath.Join(validator, "..", "..", "sarif-2.1.0.json")
	if _, err := os.Stat(schema); err != nil {
		testenv.Missing(t, "it needs the schema that .ci/tools puts in %s", schema)
	}
	validate := func(log string) ([]byte, error) {
		cmd := exec.Command(validator, "--regex-variant=python", "--schemafile", schema, "-") // two of its patterns are not Unicode-mode ECMAScript
		cmd.Stdin = strings.NewReader(log)
		return cmd.CombinedOutput()
	}
	dir := folderOf(t, map[string]string{
		"año 1/#50%.java": sampleText(t, "Library"), "Flat.java": flatJava, "Broken.java": "class B { void f() { if (x } }\n", "tidy/Tidy.java": tidyJava,
	})
	log := invoke("", "check", "--format=sarif", dir).stdout
	for _, log := range []string{log, succeeds(t, "check", "--format=sarif", filepath.Join(dir, "tidy"))} {
		if output, err := validate(log); err != nil {
			t.Errorf("%s", output)
		}
	}
	if output, _ := validate(strings.Replace(log, `"startLine"`, `"line"`, 1)); !strings.Contains(string(output), "'line' was unexpected") {
		t.Errorf("a wrong field passes: %s", output)
	}
}

func TestSARIFPointsAtTheCode(t *testing.T) {
	const path = "año 1/#50%.java"
	t.Chdir(folderOf(t, map[string]string{".traitlens.toml": "[style]\noperator-spacing = 'spaced'", path: "class A {\n    boolean é = \"😀\"==b;\n}\n"}))
	var log struct {
		Runs []struct {
			Results []struct {
				Locations []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn, EndColumn int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(succeeds(t, "check", "--exit-zero", "--format=sarif")), &log); err != nil {
		t.Fatal(err)
	}
	at := log.Runs[0].Results[0].Locations[0].PhysicalLocation
	if uri, err := url.Parse(at.ArtifactLocation.URI); err != nil || uri.Path != path || at.Region.StartLine != 2 || at.Region.StartColumn != 20 || at.Region.EndColumn != 22 {
		t.Errorf("%+v", at)
	}
}

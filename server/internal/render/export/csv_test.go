package export

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestAPathStaysTextInASpreadsheet(t *testing.T) {
	p := profile.New(model.Default(), false).File(analysis.Program([]byte("class A {}")))
	for path, want := range map[string]string{
		"=1+1.java": "'=1+1.java", " @x": "' @x", "-": "'-", "\t=x": "'\ufffd=x", `a,"b";=c`: `a,"b";=c`, "año.java": "año.java",
	} {
		rows, err := csv.NewReader(strings.NewReader(string(CSVHeader(p.Profiler)) + string(CSVRow(path, p)))).ReadAll()
		if err != nil || rows[1][0] != want {
			t.Errorf("%q: %v, %v", path, rows, err)
		}
	}
}

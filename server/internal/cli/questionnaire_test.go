package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

func TestAFormsExportLabelsACorpus(t *testing.T) {
	answers, err := os.ReadFile(testenv.Data(t, "ipip50", "answers.csv"))
	if err != nil {
		t.Fatal(err)
	}
	files := inventedClass(false)
	delete(files, "personality.csv")
	files["Survey (Responses).csv"] = string(answers)
	dir := folderOf(t, files)
	trained := onCorpus(t, "train", dir, "--repeats", "1", "--out", filepath.Join(t.TempDir(), "model.json"))
	for _, text := range []string{trained, onCorpus(t, "evaluate", dir)} {
		expectPhrases(t, strings.Join(strings.Fields(text), " "), "3,000 respondents", "Openness 0.80", "13 authors with code can detect a correlation of 0.71")
	}
	expectPhrases(t, onCorpus(t, "evaluate", dir, "--format", "json"), `"alpha": 0.8018`, `"detectable_correlation": 0.70`)
}

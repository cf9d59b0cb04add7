package editors

import (
	"os"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// The tests are in vscode/test, since the browser's driver is a Node.js library.
func TestVSCode(t *testing.T) {
	needEditor(t, "code-server")
	testenv.Program(t, "chromium")
	extension := testenv.Root("editors", "vscode")
	if _, err := os.Stat(extension + "/node_modules"); err != nil {
		testenv.Missing(t, "it needs `npm ci` in editors/vscode")
	}
	t.Setenv("TRAITLENS_VSIX", run(t, testenv.Root(), "go", "run", "./internal/release", "-vsix-only", "-out", t.TempDir()))
	t.Log(run(t, extension, "node", "--test", "--test-reporter=spec", "test/extension.test.mjs"))
}

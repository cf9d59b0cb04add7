package editors

import (
	"os"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

func needNodeModules(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(testenv.Root("editors", "vscode", "node_modules")); err != nil {
		testenv.Missing(t, "it needs `npm ci` in editors/vscode")
	}
}

// The tests are in vscode/test, since the browser's driver is a Node.js library.
func TestVSCode(t *testing.T) {
	needEditor(t, "code-server")
	testenv.Program(t, "chromium")
	needNodeModules(t)
	extension := testenv.Root("editors", "vscode")
	t.Setenv("TRAITLENS_VSIX", run(t, extension, "npm", "run", "--silent", "package", "--", "-out", t.TempDir()))
	t.Setenv("TRAITLENS_COURSEWORK", coursework(t))
	t.Log(run(t, extension, "node", "--test", "--test-concurrency=1", "--test-reporter=spec", "test/extension.test.mjs", "test/panel.test.mjs", "test/course.test.mjs"))
}

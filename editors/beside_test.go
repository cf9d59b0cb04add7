//go:build beside

// These need jdtls, a 1 GB server, so they run on request: go test -tags beside ./editors -run Beside

package editors

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/traitlens/traitlens/internal/testenv"
)

func TestNeovimBesideJdtls(t *testing.T) {
	jdtls := needEditor(t, "jdtls")
	project := t.TempDir()
	file := write(t, filepath.Join(project, "Library.java"), sample(t, "Library.java"))
	n := startNeovim(t, neovimOptions{path: filepath.Dir(server(t)) + ":" + os.Getenv("PATH"), init: fmt.Sprintf(`
		vim.lsp.config("jdtls", { cmd = { %q, "-data", %q }, filetypes = { "java" }, root_dir = %q,
			settings = { java = { referencesCodeLens = { enabled = true } } } })
		vim.lsp.enable("jdtls")
		if vim.lsp.codelens.enable then
			vim.lsp.codelens.enable(true)
		else
			vim.fn.timer_start(1000, function() vim.lsp.codelens.refresh() end, { ["repeat"] = -1 })
		end`, jdtls, t.TempDir(), project)}, file)
	defer n.lua(`for _, client in ipairs(vim.lsp.get_clients()) do client:stop(true) end`)

	n.waitToSee(profileLens)
	screen := n.waitToSee(`2 references`)
	if strings.Count(screen, "nesting 1 · complexity 3") == 0 || strings.Count(screen, "Big Five") != 1 {
		t.Errorf("traitlens's lenses are missing or doubled:\n%s", screen)
	}
	t.Log(screen)

	n.goTo("Library {")
	n.press("K")
	both := n.waitFor(n.floating, `Keeps track of who`)
	if !strings.Contains(both, "Openness") {
		t.Errorf("the hover on the class has only jdtls's part:\n%s", both)
	}
	n.goTo("LOAN_DAYS));")
	n.waitFor(n.floating, `\A\z`)
	n.press("K")
	if hover := n.waitFor(n.floating, `int LOAN_DAYS`); strings.Contains(hover, "traitlens") {
		t.Errorf("the hover on a constant is not jdtls's alone:\n%s", hover)
	}
}

// The configuration is read from the docs, so that what they say is what was tried.
func TestHelixBesideJdtls(t *testing.T) {
	helix, tmux := needEditor(t, "hx"), testenv.Program(t, "tmux")
	testenv.Program(t, "jdtls")
	home := t.TempDir()
	blocks := regexp.MustCompile("(?s)```toml\n# ~/.config/(helix/\\w+.toml)\n(.*?)```")
	for _, block := range blocks.FindAllStringSubmatch(read(t, testenv.Root("docs", "editors.md")), -1) {
		write(t, filepath.Join(home, block[1]), block[2])
	}
	file := write(t, filepath.Join(home, "work", "Library.java"), sample(t, "Library.java"))
	t.Setenv("PATH", filepath.Dir(server(t))+":"+os.Getenv("PATH"))
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)

	terminal := []string{"-u", "-S", filepath.Join(scratch, "tmux")}
	send := func(args ...string) string { return run(t, filepath.Dir(file), tmux, append(terminal, args...)...) }
	send("new-session", "-d", "-x", "120", "-y", "70", helix, file)
	t.Cleanup(func() { _ = exec.Command(tmux, append(terminal, "kill-server")...).Run() })
	see := func(pattern string) {
		t.Helper()
		for deadline := time.Now().Add(patience); ; time.Sleep(200 * time.Millisecond) {
			if screen := send("capture-pane", "-p"); regexp.MustCompile(pattern).MatchString(screen) {
				t.Log(screen)
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("nothing matches %s:\n%s", pattern, screen)
			}
		}
	}

	see(`(?s)` + profileLens + `.*boolean lend.*nesting 1`)
	time.Sleep(45 * time.Second) // Helix does not show when jdtls is ready
	send("send-keys", "/", "Library", "Enter", "Space", "k")
	see(`(?s)\[1/2\] traitlens.*Style profile`)
	send("send-keys", "M-n")
	see(`(?s)\[2/2\] jdtls.*Keeps track of who`)
	send("send-keys", "Escape", "")
	time.Sleep(200 * time.Millisecond) // or the next key would be read as Alt and that key
	send("send-keys", "/", "return true", "Enter", "O", "while (today > 0) { if (today > 9) { today--; } }")
	see(`boolean lend.*nesting 2`)
}

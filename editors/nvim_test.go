package editors

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testenv"
)

const (
	profileLens = `O \S+ C \S+ E \S+ A \S+ N \S+ \(?±\d+`
	lendLens    = `nesting 1 · complexity 3.*\n +public boolean lend`
)

func TestNeovimLensesAndHoversFollowTyping(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	n.waitToSee(profileLens + `.* by .*\npublic class Library`)
	n.waitToSee(lendLens)

	n.goTo("Library {")
	n.press("K")
	n.waitFor(n.floating, `(?s)Agreeableness.*±.*guessing the average`)

	n.goTo("return true;")
	n.press("Owhile (today > 0) { if (today > 9) { today--; } }")
	n.waitToSee(`nesting 2 · complexity 5.*\n +public boolean lend`) // still in insert mode
	if errors := n.complaints(); errors != "" {
		t.Errorf("Neovim said %q", errors)
	}
}

func TestNeovimProfileOfAStudentsFileMoves(t *testing.T) {
	needNeovim(t)
	found, _ := filepath.Glob(filepath.Join(testenv.Data(t, "classroom", "submissions"), "*", "Simulator.java"))
	if found == nil {
		t.Fatal("the classroom data has no Simulator.java")
	}
	n := openInNeovim(t, "Simulator.java", read(t, found[0]))
	estimates := func() string {
		return regexp.MustCompile(profileLens).FindString(n.screen())
	}
	before := estimates()
	n.press(`:silent g/^\s*\(\/\*\|\*\|\/\/\)/d<CR>gg`) // every comment
	n.waitUntil("the estimates differ from "+before, func() bool {
		now := estimates()
		return now != "" && now != before
	})
}

func TestNeovimShowsTheLensesOfLineOne(t *testing.T) {
	_, class, _ := strings.Cut(sample(t, "Library.java"), "public class")
	n := openInNeovim(t, "Library.java", "public class"+class+strings.Repeat("\n", 200))
	const onTop = `\A[^\n]*` + profileLens
	n.waitToSee(onTop)
	n.press("G")
	n.waitToSee(`\A\s*\z`)
	n.press("gg")
	n.waitToSee(onTop)
}

func TestNeovimWrapsLensesToTheWindow(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	whole := strings.Fields(regexp.MustCompile(`Big Five.*`).FindString(n.waitToSee(profileLens)))
	n.press(":set columns=44<CR>")
	n.waitToSee(`(?s)Big Five.*\n.*` + regexp.QuoteMeta(whole[len(whole)-1]) + `\npublic class`)
}

func TestNeovimLensesHoldStillWhileAMethodIsTyped(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	methodLens := regexp.MustCompile(`(?m)^ +\d+ lines? · nesting.*\n +(public|private) .*$`)
	before := methodLens.FindAllString(n.waitToSee(lendLens), -1)
	if len(before) < 5 {
		t.Fatalf("the file starts with the lenses %q", before)
	}
	check := func(typed string) {
		t.Helper()
		screen := n.screen()
		if now := methodLens.FindAllString(screen, -1); !slices.Equal(now, before) || !regexp.MustCompile(profileLens).MatchString(screen) {
			t.Fatalf("after %q the lenses have changed:\n%s\n%s", typed, cmp.Diff(before, now), screen)
		}
	}

	n.goTo("/** The books that")
	n.press("O<Esc>O")
	const method = "int owed(String who) {\nif (who.equals(\"me\")) {\nreturn 0;\n}\nreturn fineOf(who);\n}"
	for i, key := range method {
		n.press(strings.ReplaceAll(string(key), "\n", "<CR>"))
		check(method[:i+1])
		if strings.ContainsRune(`({"`, key) {
			time.Sleep(500 * time.Millisecond) // a pause, in which the server parses the whole broken file
			check(method[:i+1])
		}
	}
	n.waitToSee(`6 lines · nesting 1 · complexity 2.*\n +int owed`)
}

func TestNeovimProfileWindow(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	for _, open := range []struct{ at, keys, want string }{
		{"import", ":TraitLens<CR>", `(?s)Openness.*guessing the average.*Brace`},
		{"boolean lend", ":lua vim.lsp.codelens.run()<CR>", `lend\(\)`},
		{"titlesHeldBy(String", ":TraitLens method<CR>", `titlesHeldBy\(\)`},
	} {
		n.goTo(open.at)
		n.press(open.keys)
		n.waitFor(n.floating, open.want)
		n.press("q")
		n.waitFor(n.floating, `\A\z`)
	}
}

func TestNeovimProfileShowsNamesAsTheyAreWritten(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	n.press(":TraitLens<CR>")
	n.waitToSee(`days_late has an underscore`)
}

func TestNeovimProfileLeadsToFindingsAndMistakes(t *testing.T) {
	needNeovim(t)
	project := filepath.Join(t.TempDir(), "my (école)")
	settings := write(t, filepath.Join(project, ".traitlens.toml"), "traits = false\nexclud = []\n")
	text := strings.Replace(sample(t, "Library.java"), "return true;", "today=1;\n        return true;", 1)
	n := startNeovim(t, neovimOptions{path: filepath.Dir(server(t))}, write(t, filepath.Join(project, "Library.java"), text))
	if screen := n.waitToSee(`Mistake in .traitlens.toml:2`); strings.Contains(screen, "Big Five") {
		t.Errorf("the traits are back:\n%s", screen)
	}
	follow := func(row, want string) {
		t.Helper()
		n.press(":TraitLens<CR>")
		n.waitFor(n.floating, row)
		n.press("/" + row + "<CR><CR>")
		n.waitFor(func() string { return n.lua(`return vim.api.nvim_get_current_line()`) }, want)
	}
	follow("This = has", "today=1")
	n.lua(`vim.ui.select = function(items) offered = vim.inspect(vim.tbl_map(function(item) return item.action.title end, items)) end`)
	n.press("gra")
	if offered := n.waitFor(func() string { return n.lua("return offered") }, "space"); strings.Contains(offered, "What if") {
		t.Errorf("restyles stand among the fixes: %s", offered)
	}

	follow("toml:2", "exclud")
	marks := func() string { return n.lua(`return #vim.diagnostic.get(0, { lnum = 1 })`) }
	n.waitFor(marks, "1")
	write(t, settings, "traits = false\nexclude = []\n")
	n.lua(`vim.cmd("set autoread | doautocmd FocusGained")`)
	n.waitFor(marks, "0")
}

func TestNeovimProject(t *testing.T) {
	needNeovim(t)
	project := t.TempDir()
	write(t, filepath.Join(project, "pom.xml"), "")
	write(t, filepath.Join(project, "src", "maze", "Maze.java"), sample(t, "Maze.java"))
	file := write(t, filepath.Join(project, "src", "Library.java"), sample(t, "Library.java"))
	n := startNeovim(t, neovimOptions{path: filepath.Dir(server(t))}, file)
	n.waitToSee(`Project, 2 files`)
	n.press(":TraitLens project<CR>")
	n.waitFor(n.floating, `2 files`)

	n.press("q:split " + filepath.Join(project, ".traitlens.toml") + "<CR>itraits = false<Esc>:wq<CR>")
	n.waitUntil("the project's settings hide the traits", func() bool {
		screen := n.screen()
		return strings.Contains(screen, "nesting") && !strings.Contains(screen, "Big Five")
	})
}

// pickNextLine answers the picker as a user would who wants braces on their own line.
const pickNextLine = `vim.ui.select = function(items, _, choose)
	choose(vim.iter(items):find(function(item) return vim.inspect(item):find("next-line", 1, true) end))
end`

func TestNeovimRestyleIsOneEditAndOneUndo(t *testing.T) {
	original := sample(t, "Library.java")
	n := openInNeovim(t, "Library.java", original)
	want := run(t, ".", server(t), "restyle", "--set", "brace-placement=next-line", testenv.Root("testdata", "styles", "Library.java")) + "\n"
	n.lua(pickNextLine)
	for _, keys := range []string{":TraitLens restyle<CR>", "gra"} {
		n.press(keys)
		n.waitFor(n.floating, `(?s)Openness.*\n-public class Library \{\n\+public class Library\n\+\{`)
		if n.text() != original {
			t.Fatal("the preview changed the file")
		}
		n.press("<CR>")
		n.waitUntil("the file is restyled", func() bool { return n.text() == want })
		n.press("u")
		n.waitUntil("one undo has restored it", func() bool { return n.text() == original })
	}
}

func TestNeovimRestyleKeepsTheFilesForm(t *testing.T) {
	accented := strings.Replace(sample(t, "Library.java"), "(find(title) != null)", `(find("é😀" + title) != null)`, 1)
	for name, text := range map[string]string{
		"CRLF and a byte-order mark": "\ufeff" + strings.ReplaceAll(accented, "\n", "\r\n"),
		"Latin-1":                    strings.Replace(accented, "é😀", "\xe9", 1),
	} {
		t.Run(name, func(t *testing.T) {
			n := openInNeovim(t, "Library.java", text)
			file := n.lua(`return vim.fn.expand("%:p")`)
			twin := write(t, filepath.Join(t.TempDir(), "Library.java"), text)
			run(t, ".", server(t), "restyle", "--set", "operator-spacing=tight", "--write", twin)
			n.press(":TraitLens restyle operator-spacing=tight<CR>")
			n.waitFor(n.floating, `title\)!=null`)
			n.press("<CR>:silent write<CR>")
			n.waitUntil("the file equals the command line's", func() bool {
				saved, _ := os.ReadFile(file) // it is gone for a moment while it is written
				return string(saved) == read(t, twin)
			})
		})
	}
}

func TestNeovimLeavesAChangedOrBrokenFileAlone(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	n.press(":TraitLens restyle indentation=2<CR>")
	n.waitFor(n.floating, `\n\+  private`)
	n.lua(`vim.fn.appendbufline(1, 17, "    void broken( {")`)
	changed := n.text()
	n.press("<CR>")
	n.waitFor(n.notices, `has changed since`)

	n.press(":TraitLens restyle indentation=2<CR>")
	n.waitFor(n.floating, `syntax error`)
	n.press("<CR>q")
	if n.text() != changed {
		t.Errorf("the file became:\n%s", n.text())
	}
}

func TestNeovimSettingsApplyAtOnce(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	gone := func(text string) {
		t.Helper()
		n.waitUntil(text+" is gone", func() bool { return !strings.Contains(n.screen(), text) })
	}
	n.lua(`require("traitlens").setup({ traits = false })`)
	gone("Big Five")
	n.waitToSee(lendLens)
	n.press(":TraitLens toggle<CR>")
	gone("nesting")
	n.press(":TraitLens toggle inlayHints<CR>")
	n.waitToSee(`public boolean lend.*nesting 1`)
}

func TestNeovimDrawsEachLensOnceWhenItDrawsLensesItself(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	before := n.waitToSee(lendLens)
	n.lua(`
		if vim.lsp.codelens.enable then vim.lsp.codelens.enable(true) else vim.lsp.codelens.refresh() end
		vim.lsp.buf_request_sync(0, "traitlens/status", { textDocument = vim.lsp.util.make_text_document_params() }, 60000)`)
	if after := n.screen(); strings.Count(after, "nesting") != strings.Count(before, "nesting") {
		t.Errorf("the lenses are drawn twice:\n%s", after)
	}
}

func TestNeovimTellsOnceOfAMissingOrCrashedServer(t *testing.T) {
	for _, c := range []struct{ name, script, want, starts string }{
		{"missing", "", "not installed. Run :TraitLens build", ""},
		{"crashed", "#!/bin/sh\nprintf x >>\"$0.starts\"\nexit 2\n", "stopped. Run :TraitLens restart", "x"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			program := filepath.Join(dir, "traitlens")
			write(t, program+".starts", "")
			if c.script != "" {
				write(t, program, c.script)
			}
			n := startNeovim(t, neovimOptions{path: dir}, write(t, filepath.Join(dir, "A.java"), "class A {}"))
			n.waitFor(n.notices, c.want)
			n.press(":edit " + write(t, filepath.Join(dir, "Library.java"), sample(t, "Library.java")) + "<CR>")
			n.waitToSee("class Library")
			if starts := read(t, program+".starts"); starts != c.starts {
				t.Errorf("the server was started %d times", len(starts))
			}

			_ = os.Remove(program)
			if err := os.Symlink(server(t), program); err != nil {
				t.Fatal(err)
			}
			n.press(":TraitLens restart<CR>")
			n.waitToSee(profileLens)
			if notices := n.notices(); strings.Contains(notices, "\n") {
				t.Errorf("there was more than one message:\n%s", notices)
			}
		})
	}
}

func TestNeovimRestartsAndReloads(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	for _, command := range []string{"TraitLens restart", "edit!", "saveas! %:h/Other.java"} {
		n.lua(`vim.cmd([[silent ` + command + `]])`)
		n.goTo("return true;")
		n.press("Oif (today > 9) { today--; }<Esc>")
		n.waitToSee(`complexity 4.*\n +public boolean lend`)
		n.press("u")
		n.waitToSee(lendLens)
	}
	if said := n.complaints(); said != "" {
		t.Errorf("Neovim said %q", said)
	}
}

func TestNeovimHealthAndHelp(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	n.lua(`vim.cmd("silent checkhealth traitlens")`)
	n.waitToSee(`(?s)OK traitlens version.*OK Running for files outside a project`)
	n.lua(`vim.cmd.help("traitlens")`)
	n.waitToSee(`Open a Java file`)

	plugin := pluginCopy(t)
	n.lua(`vim.cmd.helptags([[` + plugin + `/doc]])`)
	if read(t, filepath.Join(plugin, "doc", "tags")) != read(t, testenv.Root("editors", "nvim", "doc", "tags")) {
		t.Error("doc/tags is stale: run :helptags editors/nvim/doc")
	}
}

func TestNeovimRestartsQuietlyOnWindows(t *testing.T) {
	n := openInNeovim(t, "Library.java", sample(t, "Library.java"))
	// On Windows, libuv reports a process that it ended with the exit code 1.
	n.lua(`
		local start = vim.lsp.rpc.start
		vim.lsp.rpc.start = function(command, dispatchers)
			return start(command, vim.tbl_extend("force", dispatchers, { on_exit = function(_, signal)
				dispatchers.on_exit(1, signal)
				vim.schedule(function() ended = true end)
			end }))
		end`)
	for range 2 {
		n.lua(`vim.cmd("TraitLens restart")`)
		n.waitToSee(profileLens)
	}
	n.waitUntil("a server has ended", func() bool { return n.lua("return ended") == "true" })
	if said := n.complaints(); said != "" {
		t.Errorf("Neovim said %q", said)
	}
}

package editors

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
)

// checkInstalled does the main job with only what lies in top: on the command line, and in Neovim.
func checkInstalled(t *testing.T, top, plugin string) {
	t.Helper()
	file := filepath.Join(top, "testdata", "styles", "Library.java")
	if report := run(t, t.TempDir(), filepath.Join(top, "traitlens"), "analyze", file); !strings.Contains(report, "Openness") {
		t.Errorf("analyze printed:\n%s", report)
	}
	startNeovim(t, neovimOptions{plugin: plugin, path: t.TempDir()}, file).waitToSee(profileLens)
}

func TestInstallFromAClone(t *testing.T) {
	nvim := needNeovim(t)
	if _, err := os.Stat(testenv.Root(".git")); err != nil {
		testenv.Missing(t, "it needs to run in a clone")
	}
	top := filepath.Join(t.TempDir(), "my tools", "traitlens")
	run(t, ".", testenv.Program(t, "git"), "clone", "--quiet", "file://"+testenv.Root(), top)
	// As in a folder of packages, the plugin is reached through a link.
	plugin := filepath.Join(t.TempDir(), "traitlens")
	if err := os.Symlink(filepath.Join(top, "editors", "nvim"), plugin); err != nil {
		t.Fatal(err)
	}
	run(t, plugin, nvim, "--clean", "-l", "build.lua")
	checkInstalled(t, top, plugin)
}

func TestInstallFromAnArchive(t *testing.T) {
	needNeovim(t)
	testenv.Program(t, "zig")
	needNodeModules(t)
	if runtime.GOOS != "linux" {
		t.Skip("it installs the archive for Linux")
	}
	platform := "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	out, home := t.TempDir(), t.TempDir()
	built := strings.Split(run(t, testenv.Root(), "go", "run", "./internal/release", "-only", platform, "-out", out), "\n")
	if checked := run(t, out, "sha256sum", "--check", "SHA256SUMS"); strings.Count(checked, ": OK") != 2 {
		t.Errorf("the checksums cover:\n%s", checked)
	}
	run(t, home, "tar", "-xzf", built[0])

	name := strings.TrimSuffix(filepath.Base(built[0]), ".tar.gz")
	top := filepath.Join(home, name)
	version := strings.TrimPrefix(run(t, top, "./traitlens", "--version"), "traitlens version ")
	if name != "traitlens-"+version+"-"+platform {
		t.Errorf("%s holds version %s", name, version)
	}
	notices := read(t, filepath.Join(top, "THIRD-PARTY-NOTICES.txt"))
	for _, credit := range []string{"The Go Authors", "Max Brunsfeld", "Ayman Nadeem", "Gonum Authors", "Kevin Atkinson"} {
		if !strings.Contains(notices, credit) {
			t.Errorf("the notices leave out %s", credit)
		}
	}
	for _, module := range regexp.MustCompile(`(?m)^\tdep\t(\S+)\t(\S+)`).FindAllStringSubmatch(run(t, top, "go", "version", "-m", "traitlens"), -1) {
		if !strings.Contains(notices, "\n"+module[1]+" "+module[2]+"\n") {
			t.Errorf("the notices leave out %s, which is in the program", module[1])
		}
	}
	checkInstalled(t, top, filepath.Join(top, "editors", "nvim"))
}

// lazyNvim does to the runtime path and to the loading of plugins what lazy.nvim's setup does.
const lazyNvim = `
vim.opt.runtimepath = { vim.env.VIMRUNTIME, vim.fn.fnamemodify(vim.v.progpath, ":p:h:h") .. "/lib/nvim" }
vim.o.loadplugins = false
`

func TestTheReadmesNeovimLines(t *testing.T) {
	needNeovim(t)
	readme, plugin := read(t, testenv.Root("README.md")), pluginCopy(t)
	find := func(pattern string) string {
		match := regexp.MustCompile(pattern).FindStringSubmatch(readme)
		if match == nil {
			t.Fatalf("nothing in the README matches %s", pattern)
		}
		return regexp.MustCompile(`(~/traitlens/)?editors/nvim`).ReplaceAllLiteralString(match[1], plugin)
	}
	line, flags := find("put `(.*)` in your `init.lua`")+"\n", strings.Fields(find(`(?m)^nvim (.*) \S+\.java$`))
	for name, options := range map[string]neovimOptions{
		"the command":                {load: "--", flags: flags},
		"the command with lazy.nvim": {load: lazyNvim, flags: flags},
		"the line":                   {load: line + `require("traitlens").setup()`},
		"the line before lazy.nvim":  {load: line + lazyNvim},
		"the line after lazy.nvim":   {load: lazyNvim + line},
	} {
		t.Run(name, func(t *testing.T) {
			options.path = filepath.Dir(server(t))
			n := startNeovim(t, options, write(t, filepath.Join(t.TempDir(), "Library.java"), sample(t, "Library.java")))
			n.waitToSee(profileLens)
			n.press(":TraitLens<CR>")
			n.waitFor(n.floating, "guessing the average")
			if said := n.complaints(); said != "" {
				t.Errorf("Neovim said %q", said)
			}
		})
	}
}

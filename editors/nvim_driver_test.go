package editors

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/traitlens/traitlens/internal/testenv"
)

// patience is long because it is only ever used up by a test that fails.
const patience = 90 * time.Second

// neovim is a headless Neovim, driven by keys and read from its screen.
type neovim struct {
	t               *testing.T
	program, socket string
}

type neovimOptions struct {
	plugin string // the folder to put on the runtime path; by default this clone's
	path   string // the only folder on PATH
	load   string // the lines of init.lua that load the plugin, in place of the runtime path
	init   string // more of the user's init.lua
	flags  []string
}

func needNeovim(t *testing.T) string {
	t.Helper()
	program := needEditor(t, "nvim")
	if run(t, ".", program, "--clean", "--headless", "+echo has('nvim-0.11')", "+quit") != "1" {
		testenv.Missing(t, "it needs Neovim 0.11 or later")
	}
	return program
}

// pluginCopy is the plugin away from the clone, where it cannot find a program that a developer built.
func pluginCopy(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "editors", "nvim")
	if err := os.CopyFS(dir, os.DirFS(testenv.Root("editors", "nvim"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// openInNeovim opens a lone file as a user with the plugin and the server installed would, and waits for lenses.
func openInNeovim(t *testing.T, name, text string) *neovim {
	t.Helper()
	needNeovim(t)
	file := write(t, filepath.Join(t.TempDir(), "mes devoirs d'été", name), text)
	n := startNeovim(t, neovimOptions{path: filepath.Dir(server(t))}, file)
	n.waitToSee(profileLens)
	return n
}

func startNeovim(t *testing.T, options neovimOptions, file string) *neovim {
	t.Helper()
	program := needNeovim(t)
	if options.plugin == "" {
		options.plugin = pluginCopy(t)
	}
	if options.load == "" {
		options.load = "vim.opt.runtimepath:append([[" + options.plugin + "]])"
	}
	// A socket's path must be short.
	home, err := os.MkdirTemp(scratch, "") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	init := write(t, filepath.Join(home, "init.lua"), fmt.Sprintf(`
		vim.o.lines, vim.o.columns, vim.o.swapfile = 130, 100, false
		vim.o.statusline = "status"
		notices = {}
		vim.notify = function(message) table.insert(notices, message) end
		%s
		%s`, options.load, options.init))

	n := &neovim{t, program, filepath.Join(home, "socket")}
	cmd := exec.CommandContext(t.Context(), program, append(options.flags, "--headless", "-i", "NONE", "-u", init, "--listen", n.socket, file)...)
	cmd.Env = append(os.Environ(), "PATH="+options.path, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 100 * time.Millisecond
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	n.waitUntil("Neovim has started", func() bool {
		entered, _ := n.remote("--remote-expr", "v:vim_did_enter")
		return entered == "1"
	})
	return n
}

func (n *neovim) remote(flag, argument string) (string, error) {
	ctx, cancel := context.WithTimeout(n.t.Context(), patience)
	defer cancel()
	output, err := exec.CommandContext(ctx, n.program, "--clean", "--headless", "--server", n.socket, flag, argument).CombinedOutput()
	return string(output), err
}

func (n *neovim) press(keys string) {
	n.t.Helper()
	if output, err := n.remote("--remote-send", keys); err != nil {
		n.t.Fatalf("pressing %s: %v\n%s", keys, err, output)
	}
}

// lua runs the body of a function, and gives what it returns as text.
func (n *neovim) lua(body string) string {
	n.t.Helper()
	chunk := "vim.json.encode(tostring((function() " + body + " end)() or nil))"
	output, err := n.remote("--remote-expr", "luaeval('"+strings.ReplaceAll(chunk, "'", "''")+"')")
	var result string
	if err != nil || json.Unmarshal([]byte(output), &result) != nil {
		n.t.Fatalf("%s: %v\n%s", body, err, output)
	}
	return result
}

func (n *neovim) screen() string {
	n.t.Helper()
	return n.lua(`
		vim.cmd.redraw()
		local rows = {}
		for row = 1, vim.o.lines - 2 do
			local cells = {}
			for column = 1, vim.o.columns do cells[column] = vim.fn.screenstring(row, column) end
			rows[row] = table.concat(cells):gsub(" +$", "")
		end
		return table.concat(rows, "\n")`)
}

// floating is the text of the floating windows, which a screen with no UI attached leaves out.
func (n *neovim) floating() string {
	n.t.Helper()
	return n.lua(`
		local lines = {}
		for _, win in ipairs(vim.api.nvim_list_wins()) do
			if vim.fn.win_gettype(win) == "popup" then vim.list_extend(lines, vim.fn.getbufline(vim.fn.winbufnr(win), 1, "$")) end
		end
		return table.concat(lines, "\n")`)
}

func (n *neovim) text() string {
	n.t.Helper()
	return n.lua(`return table.concat(vim.fn.getbufline(1, 1, "$"), "\n") .. "\n"`)
}

func (n *neovim) notices() string {
	n.t.Helper()
	return n.lua(`return table.concat(notices, "\n")`)
}

// complaints are the notices, and any error in Neovim's messages.
func (n *neovim) complaints() string {
	n.t.Helper()
	return n.notices() + regexp.MustCompile(`(?s)(E\d+:|[Ee]rror).*`).FindString(n.lua(`return vim.fn.execute("messages")`))
}

func (n *neovim) goTo(text string) {
	n.t.Helper()
	if n.lua(`vim.fn.cursor(1, 1) return vim.fn.search("\\V" .. `+strconv.Quote(text)+`, "c")`) == "0" {
		n.t.Fatalf("the file has no %q", text)
	}
}

func (n *neovim) waitUntil(what string, holds func() bool) {
	n.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			n.t.Fatalf("waited in vain until %s\n%s\nfloating: %s\nnotices: %s", what, n.screen(), n.floating(), n.notices())
		}
	}
}

// waitFor gives the whole text, once it matches.
func (n *neovim) waitFor(text func() string, pattern string) (last string) {
	n.t.Helper()
	wanted := regexp.MustCompile(pattern)
	n.waitUntil("something matches "+pattern, func() bool {
		last = text()
		return wanted.MatchString(last)
	})
	return last
}

func (n *neovim) waitToSee(pattern string) string {
	n.t.Helper()
	return n.waitFor(n.screen, pattern)
}

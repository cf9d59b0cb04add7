package editors

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Java and LSP end a line at a lone CR. Neovim shows ^M and goes on.
func TestNeovimFixesTheRightLineWhateverTheLineEnds(t *testing.T) {
	const clean = `class A {
    // note
    // more
    int f(int n) {
        int a = 1;
        int b = 2;
        int c = 3;
        int e = 3;
        int d=4;
        return a + b + c + d;
    }
}
`
	loneCR := strings.Replace(clean, "note\n", "note\r", 1)
	for name, c := range map[string]struct{ text, keys, typed string }{
		"in a comment":      {text: loneCR},
		"on the fixed line": {text: strings.Replace(loneCR, "e = 3;\n", "e = 3;\r", 1)},
		"among CRLFs":       {text: strings.ReplaceAll(loneCR, "\n", "\r\n")},
		"before a CRLF":     {text: strings.ReplaceAll(strings.Replace(clean, "note", "note\r", 1), "\n", "\r\n")},
		"all CRs":           {text: strings.ReplaceAll(clean, "\n", "\r"), keys: ":set nofixeol<CR>"},
		"fileformat mac":    {text: strings.ReplaceAll(clean, "\n", "\r"), keys: ":edit ++ff=mac<CR>:call append(2, '// new')<CR>", typed: "note\r// new"},
		"typed":             {text: clean, keys: "jA<C-v><CR>// new<Esc>", typed: "note\r// new"},
		"typed after a ^M":  {text: strings.Replace(clean, "note", "note\r", 1), keys: "jA// new<Esc>", typed: "note\r// new"},
	} {
		t.Run(name, func(t *testing.T) {
			needNeovim(t)
			file := write(t, filepath.Join(t.TempDir(), "A.java"), c.text)
			n := startNeovim(t, neovimOptions{path: filepath.Dir(server(t))}, file)
			n.waitToSee("nesting")
			n.lua(`vim.o.formatoptions, vim.bo.indentexpr, vim.o.autoindent = "", "", false`)
			n.press(c.keys + "<Esc>")
			want := strings.Replace(c.text, "d=4", "d = 4", 1)
			if c.typed != "" {
				want = strings.Replace(strings.Replace(want, "note\r\n", "note\n", 1), "note", c.typed, 1)
			}
			n.waitUntil("the finding is on its code", func() bool {
				return n.lua(`
					local d = vim.diagnostic.get(0, { lnum = vim.fn.search("d=4", "nw") - 1 })[1]
					return d and vim.fn.getline(d.lnum + 1):sub(d.col + 1, d.end_col)`) == "="
			})
			saved := func(want string) {
				t.Helper()
				n.waitUntil("the file is "+want, func() bool {
					n.lua(`vim.cmd("silent update")`)
					text, _ := os.ReadFile(file)
					return string(text) == want
				})
			}
			n.goTo("d=4")
			n.lua(`vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })`)
			saved(want)

			twin := write(t, filepath.Join(t.TempDir(), "A.java"), want)
			run(t, ".", server(t), "restyle", "--set", "indentation=2", "--write", twin)
			n.press(":TraitLens restyle indentation=2<CR>")
			n.waitFor(n.floating, "int f")
			n.press("<CR>")
			saved(read(t, twin))
		})
	}
}

package editors

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/internal/testrepo"
)

// coursework is a student's repository in a course with a cohort and a style of its own. It has two commits,
// and since the last one a name in Library.java was put right.
func coursework(t *testing.T) string {
	t.Helper()
	repo, class := testrepo.New(t), t.TempDir()
	for i := range 12 {
		for _, name := range []string{"Library.java", "Payroll.java", "Weather.java"}[:1+i%3] {
			write(t, filepath.Join(class, fmt.Sprint("student", i), name), sample(t, name))
		}
	}
	run(t, repo.Dir, server(t), "cohort", "--who", "CS 101", "--out", "cs101.json", class)
	library := sample(t, "Library.java")
	repo.Commit("Lend books", "Library.java", library, ".traitlens.toml", "against = \"cs101.json\"\n[style]\nbrace-use = \"always\"\n")
	repo.Commit("Solve the maze", "Maze.java", sample(t, "Maze.java"))
	repo.Write("Library.java", strings.ReplaceAll(library, "days_late", "daysLate"))
	return repo.Dir
}

func TestNeovimInACourse(t *testing.T) {
	needNeovim(t)
	dir := coursework(t)
	git := filepath.Dir(testenv.Program(t, "git"))
	n := startNeovim(t, neovimOptions{path: filepath.Dir(server(t)) + string(filepath.ListSeparator) + git}, filepath.Join(dir, "Maze.java"))
	n.waitToSee(`harder to read than all of CS 101.*\n.*void main`)
	follow := func(command, row, want string) {
		t.Helper()
		n.press(command + "<CR>")
		n.waitFor(n.floating, row)
		n.press("/" + row + "<CR><CR>")
		n.waitFor(func() string { return n.lua(`return vim.fn.expand("%:t") .. ":" .. vim.fn.line(".")`) }, `^`+want+`$`)
	}
	n.press(":TraitLens project<CR>") // the history is measured once it is asked for, and joins the open window
	n.waitFor(n.floating, `(?s)How it has changed.*2 commits.*Code lines`)
	n.press("q")
	n.goTo("void main")
	follow(":TraitLens method", "Nested branches", "Maze.java:17")
	follow(":TraitLens", "Flatten main", "Maze.java:7")
	follow(":TraitLens project", "Merge readersOf", "Library.java:56")

	n.press(":TraitLens<CR>")
	n.waitFor(n.floating, `(?s)last commit.*1 finding fixed`)
	n.waitFor(n.floating, `course's style`)
}

package lsp

import (
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testrepo"
	"github.com/traitlens/traitlens/server/internal/lspclient"
)

const (
	unbraced = "        if (late)\n            hurry();\n"
	braced   = "        if (late) {\n            hurry();\n        }\n"
)

func runner(last string) string {
	return "class Runner {\n    void run() {\n" + strings.Repeat("        if (tired) {\n            rest();\n        }\n", 6) + last + "    }\n}\n"
}

// inRepository starts a server on a project of two commits, and opens a file of it.
func inRepository(t *testing.T, settings object) (*editor, testrepo.Repo, *lspclient.Buffer) {
	r := testrepo.New(t)
	r.Commit("start", "Runner.java", runner(braced), "Other.java", "class Other {}")
	r.Commit("<b>hurry</b>", "Runner.java", runner(unbraced))
	e := launch(t, quickDebounce)
	e.folder = r.Dir
	e.initialize(able).configure(settings)
	return e, r, e.open("Runner.java", runner(unbraced))
}

func (e *editor) profileIn(format string, b *lspclient.Buffer, ofProject bool) string {
	var answer detail
	e.call("traitlens/profile", b.Params(object{"format": format, "project": ofProject}), &answer)
	return answer.Content
}

func TestAFileSaysWhatChangedSinceTheLastCommit(t *testing.T) {
	e, r, b := inRepository(t, object{})
	hover := func() string { return e.hover(b, "Runner") }
	e.awaitText("No finding fixed, and none new", hover)
	e.replace(b, unbraced, braced)
	e.awaitText("Since the last commit**\n\n- 1 finding fixed, 0 new", hover)
	e.awaitText("## Since the last commit\n\n- 1 finding fixed", func() string { return e.profileIn("markdown", b, false) })
	r.Commit("braces", "Runner.java", runner(braced))
	if got := hover(); strings.Contains(got, "1 finding fixed") {
		t.Errorf("the commit before the last still shows:\n%s", got)
	}
	e.awaitText("No finding fixed, and none new", hover)
}

func TestTheProjectsPanelFollowsItsCommits(t *testing.T) {
	e, r, b := inRepository(t, object{})
	panel := func() string { return e.profileIn("html", b, true) }
	e.awaitText("&lt;b&gt;hurry", panel)
	r.Commit("braces", "Runner.java", runner(braced))
	e.awaitText("3 commits", panel)
	e.awaitText("What the model guessed", panel)
	e.configure(object{"traits": false})
	if strings.Contains(panel(), "What the model guessed") {
		t.Error("the traits still show")
	}
	e.awaitText("3 commits", panel)
}

func TestAnUntrustedWorkspaceGetsNoHistory(t *testing.T) {
	e, _, b := inRepository(t, object{"trusted": false})
	shown := func() string { return e.hover(b, "Runner") + e.profileIn("html", b, true) }
	expectNone := func() {
		if got := shown(); strings.Contains(got, "Since the last commit") || strings.Contains(got, "How it has changed") {
			t.Error("an untrusted workspace shows its history")
		}
	}
	e.awaitText("2 files", shown)
	expectNone()
	e.configure(object{"trusted": true})
	e.awaitText("Since the last commit", shown)
	e.awaitText("How it has changed", shown)
	e.configure(object{"trusted": false})
	expectNone()
}

package javadoc_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, javadoc.Topic) }

// review gives a project's documented share and one rule's findings.
func review(rule string, files map[string]string) (share string, findings []string) {
	var summaries []analysis.ProjectFile
	results := map[string]*analysis.Result{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		results[path] = analysis.File([]byte(files[path]), analysis.Options{})
		summaries = append(summaries, analysis.ProjectFile{Path: path, Summary: results[path].Summary})
	}
	project := analysis.NewProject(summaries)
	for _, file := range summaries {
		options := styletest.Only(rule)
		options.Project, options.Path = project, file.Path
		for _, f := range results[file.Path].Findings(options) {
			findings = append(findings, f.Message)
		}
	}
	value := project.Values[javadoc.Documented.Index]
	return fmt.Sprint(value.Count, "/", value.Total), findings
}

func TestAProjectKnowsOverridesAndLendsItsHabit(t *testing.T) {
	share, findings := review("doc-missing", map[string]string{
		"Card.java":  "public class Card extends Piece {\n public void show(int x) { }\n public void show() { }\n}",
		"Piece.java": "/** A. */ public abstract class Piece implements Shown {\n /** B. */ public Piece() { }\n /** C. */ public void lift() { }\n}",
		"Shown.java": "/** D. */ public interface Shown {\n /** E. */ void show(int where);\n}",
	})
	want := []string{
		"Card is not documented. 5 of your 7 public types and methods in this project have a doc comment.",
		"show() is not documented. 5 of your 7 public types and methods in this project have a doc comment.",
	}
	if diff := cmp.Diff(want, findings); diff != "" || share != "5/7" {
		t.Errorf("%s are documented, and (-want +got):\n%s", share, diff)
	}
}

func TestStarterCodeLendsItsHabit(t *testing.T) {
	const handedOut = "%s public class Pile {\n %[1]s public void a() { }\n %[1]s public void b() { }\n %[1]s public void c() { }\n}"
	for comment, want := range map[string][]string{
		"/** Words. */": {"Card is not documented. In the starter code, 4 of 4 public types and methods have a doc comment."},
		"":              nil,
	} {
		options := analysis.Options{Starter: analysis.NewStarter(fmt.Appendf(nil, handedOut, comment))}
		var got []string
		for _, f := range analysis.File([]byte("public class Card { }"), options).Findings(styletest.Only("doc-missing")) {
			got = append(got, f.Message)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %q in the starter code: %q", comment, got)
		}
	}
}

func TestPastedCommentsInAProject(t *testing.T) {
	_, findings := review("doc-copied", map[string]string{
		"Person.java":  "abstract class Person { }",
		"Lodger.java":  "class Lodger extends Person {\n // The rent on the owner's flat.\n // Sent to the owner each month.\n int rent;\n}",
		"Owner.java":   "class Owner extends Person {\n // The rent on the owner's flat.\n int rent;\n}",
		"Goat.java":    "class Goat {\n // The worth of one goat.\n // Goats run from wolves, and from lynxes.\n int worth;\n}",
		"Wolf.java":    "class Wolf {\n // The worth of one goat.\n Goat meal;\n}",
		"Squiddo.java": "class Squiddo extends Animal {\n // The squid's age. Based on\n // code that was adapted from Fox.\n int age;\n}",
		"RedLynx.java": "class RedLynx {\n // It hunts rabbits.\n int hunger;\n}",
	})
	want := []string{
		"This comment in Lodger says “owner”. The same line stands in Owner.java, so it looks pasted from there.",
		"This comment in RedLynx says “rabbits”, but the project has no such class. It looks pasted from older code.",
	}
	if diff := cmp.Diff(want, findings); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAProjectsHabitFollowsEachChangeToAHeader(t *testing.T) {
	const base = "/** A. */ public class Animal {\n/** Acts. */ public void act() { }\n}\n"
	file := func(path, text string) analysis.ProjectFile {
		return analysis.ProjectFile{Path: path, Summary: analysis.File([]byte(text), analysis.Options{}).Summary}
	}
	fox := file("Fox.java", "/** F. */ public class Fox extends Animal {\npublic void act() { }\n}\n")
	before := analysis.NewProject([]analysis.ProjectFile{file("Animal.java", base), fox})
	for _, edit := range []struct{ old, new, want string }{
		{"{ }", "{ rest(); }", "3/3"},
		{"/** Acts. */", "// Acts.\n", "2/3"},
		{"act()", "run()", "3/4"},
		{"act()", "act(int times)", "3/4"},
		{"public void", "public static void", "3/4"},
		{"Animal", "Plant", "3/4"},
	} {
		after := before.Next([]analysis.ProjectFile{file("Animal.java", strings.Replace(base, edit.old, edit.new, 1)), fox})
		if v := after.Values[javadoc.Documented.Index]; fmt.Sprint(v.Count, "/", v.Total) != edit.want {
			t.Errorf("with %q for %q, %d of %d are documented, want %s", edit.new, edit.old, v.Count, v.Total, edit.want)
		}
	}
}

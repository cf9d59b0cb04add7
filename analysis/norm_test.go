package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/styletest"
)

// fields is a class with so many fields, each indented alike.
func fields(indent string, n int) string {
	return "class A {\n" + strings.Repeat(indent+"int handedOut;\n", n) + "}\n"
}

func TestWhoseHabitAFileIsHeldTo(t *testing.T) {
	const flat = "class B {\nint b;\n}\n"
	byTwo, byFour, byTab := fields("  ", 5), fields("    ", 6), fields("\t", 7)
	for name, c := range map[string]struct {
		file, starter, course string
		others                []string
		cites, indent         string // of the first finding, and of the first field after the fixes
	}{
		"nobody's": {file: flat},
		"its own, over the project's": {file: "class B {\nint b;\n  int c;\n  int d;\n  int e;\n}\n", others: []string{byTab},
			cites: "3 of your 4 statements and members in this file are indented by 2 spaces a level.", indent: "  "},
		"the project's, over the starter's": {file: flat, others: []string{byTab}, starter: byFour,
			cites: "Elsewhere in your project, 7 of 7 statements and members are indented by 1 tab a level.", indent: "\t"},
		"that of small files together":             {file: flat, others: []string{fields("  ", 2), fields("  ", 2)}, cites: "project, 4 of 4", indent: "  "},
		"the project's, though most of it is flat": {file: fields("", 50), others: []string{fields("", 50), byTwo}, cites: "project, 5 of 5", indent: "  "},
		"not a divided project's":                  {file: flat, others: []string{byTwo, byTab}},
		"the starter's, in a divided project": {file: flat, others: []string{"class C {\n  int a;\n  int b;\n\tint c;\n\tint d;\n}"}, starter: byFour,
			cites: "In the starter code, 6 of 6 statements and members are indented by 4 spaces a level.", indent: "    "},
		"the course's, over a steady file's": {file: byTwo, others: []string{byTwo}, course: "indentation=tab",
			cites: "The course's style, in .traitlens.toml, indents with tabs.", indent: "\t"},
	} {
		t.Run(name, func(t *testing.T) {
			var options Options
			if c.starter != "" {
				options.Starter = NewStarter([]byte(c.starter))
			}
			result := File([]byte(c.file), options)
			files := []ProjectFile{{Path: "0", Summary: result.Summary}}
			for i, other := range c.others {
				files = append(files, ProjectFile{Path: fmt.Sprint(i + 1), Summary: Program([]byte(other)).Summary})
			}
			finding := styletest.Only("indentation")
			finding.Project, finding.Path = NewProject(files), "0"
			finding.Style, _ = styletest.ParseRestyles(c.course)
			found := result.Findings(finding)
			if (len(found) == 0) != (c.cites == "") || len(found) > 0 && !strings.Contains(found[0].Message, c.cites) {
				t.Fatalf("got %v", found)
			}
			if field := strings.Split(string(result.FixAll(finding)), "\n")[1]; !strings.HasPrefix(field, c.indent+"int") {
				t.Errorf("fixed to %q", field)
			}
		})
	}
}

func TestFixesFollowTheCourse(t *testing.T) {
	const given = "class A {\n  void a() {\n    if (p) b = 1;\n    while (q) {\n      if (r) {\n        c();\n      }\n    }\n  }\n}\n"
	for course, want := range map[string]string{
		"brace-use=always brace-placement=next-line indentation=tab": "class A\n{\n\tvoid a()\n\t{\n\t\tif (p)\n\t\t{\n\t\t\tb = 1;\n\t\t}\n" +
			"\t\twhile (q)\n\t\t{\n\t\t\tif (r)\n\t\t\t{\n\t\t\t\tc();\n\t\t\t}\n\t\t}\n\t}\n}\n",
		"brace-use=never brace-placement=bluej operator-spacing=tight": "class A\n{\n  void a()\n  {\n    if (p) b=1;\n    while (q) {\n      if (r)\n        c();\n    }\n  }\n}\n",
	} {
		options := styletest.Only(styletest.LabelledRules...)
		options.Style, _ = styletest.ParseRestyles(course)
		buffer := Open([]byte(given), Options{})
		if err := styletest.FixOneByOne(buffer, options); err != nil {
			t.Error(course, err)
		}
		for _, got := range [][]byte{Program([]byte(given)).FixAll(options), buffer.Text().Bytes()} {
			if diff := cmp.Diff(want, string(got)); diff != "" {
				t.Error(course, diff)
			}
		}
	}
}

func TestACourseDoesNotRuleOutBracesThatAnElseNeeds(t *testing.T) {
	options := styletest.Only("brace-use")
	options.Style, _ = styletest.ParseRestyles("brace-use=never")
	found := Program([]byte("if (a) { if (b) c(); }\nelse { d(); }\n")).Findings(options)
	if len(found) != 1 || !strings.HasPrefix(found[0].Message, "This else has braces") || found[0].FixTitle() != "Remove the braces" {
		t.Errorf("got %v", found)
	}
}

func TestFixingAllConvertsTheLinesThatHaveNoFindingToo(t *testing.T) {
	const byTwo = "class A {\n  // Fields.\n\n  int a;\n\n  /* a\n   * b */\n\n  int b;\n}\n"
	options := styletest.Only("indentation")
	options.Style, _ = styletest.ParseRestyles("indentation=4")
	if got := string(Program([]byte(byTwo)).FixAll(options)); got != strings.ReplaceAll(byTwo, "\n  ", "\n    ") {
		t.Errorf("got\n%s", got)
	}
	exempt := strings.Replace(byTwo, "int a;", "int a; // traitlens:ignore indentation", 1)
	if got := string(Program([]byte(exempt)).FixAll(options)); !strings.Contains(got, "\n  int a;") || !strings.Contains(got, "\n    int b;") {
		t.Errorf("with an exempt line, got\n%s", got)
	}
}

//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/traitlens/traitlens/model/learn"
)

func (b *bench) command(args ...string) []string { return append([]string{b.traitlens}, args...) }

func (b *bench) analyze(path string) []string { return b.command("analyze", "--format", "csv", path) }

func bareParse(folder string) []string { return []string{must(os.Executable()), "child-parse", folder} }

func onCores(cores string, command []string) []string {
	return append([]string{"taskset", "-c", cores}, command...)
}

func (b *bench) corpus() {
	folder := b.programsFolder()
	used := b.sideBySide(bareParse(folder), b.analyze(folder), onCores("0", b.analyze(folder)), onCores("0,1", b.analyze(folder)))
	parsing, ours, one, two := used[0], used[1], used[2], used[3]
	header(fmt.Sprintf("%d programs", len(javaFiles(folder))), "time", "ratio", "peak memory")
	row("tree-sitter, parsing alone, CPU", span(parsing.CPU), "", megabytes(parsing.PeakMB))
	row("`analyze --format csv`, CPU", span(ours.CPU), b.atMost(ratio(ours.CPU, parsing.CPU), 1.6, "x"), b.atMost(ours.PeakMB, 100, " MB"))
	row("the same on one core, elapsed", span(one.Wall), "", "")
	row("the same on two cores, elapsed", span(two.Wall), b.atLeast(ratio(one.Wall, two.Wall), 1.8, "x"), "")
}

// fiveChecks are those of Checkstyle that come nearest to what traitlens measures.
const fiveChecks = `<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">
<module name="Checker">
  <property name="haltOnException" value="false"/>
  <module name="TreeWalker">
    <module name="NeedBraces"/>
    <module name="LeftCurly"/>
    <module name="Indentation"/>
    <module name="MethodLength"/>
    <module name="CyclomaticComplexity"/>
  </module>
</module>
`

func (b *bench) batchPeers() {
	folder := b.programsFolder()
	ours := b.sideBySide(b.analyze(folder))[0]
	header("program", "CPU time", "over traitlens's", "peak memory")
	show := func(name string, u usage) {
		row(name, span(u.CPU), digits(ratio(u.CPU, ours.CPU))+"x", megabytes(u.PeakMB))
	}
	show("`traitlens analyze --format csv`", ours)
	show("lizard", measure("lizard", "--csv", "--languages", "java", folder))
	report := b.path("checkstyle.txt")
	theirs, complaint := measureAnyStatus("checkstyle", "-c", b.saved("checks.xml", []byte(fiveChecks)), "-o", report, folder)
	if text, _ := os.ReadFile(report); !strings.Contains(string(text), "Audit done") {
		failf("Checkstyle did not finish: %s", complaint)
	}
	show("Checkstyle, five checks", theirs)
}

func (b *bench) scaling() {
	programs := javaFiles(b.programsFolder())
	tenth := b.path("tenth")
	for i := 0; i < len(programs); i += 10 {
		write(filepath.Join(tenth, filepath.Base(programs[i])), must(os.ReadFile(programs[i])))
	}
	header("`analyze --format json`, CPU time", "once", "ten times", "bytes grew by", "time grew by")
	size := func(path string) (bytes float64) {
		for _, file := range javaFiles(path) {
			bytes += float64(must(os.Stat(file)).Size())
		}
		return bytes
	}
	for _, pair := range [][3]string{
		{"files, from 219", tenth, b.programsFolder()},
		{"lines in a file, from 6,000", b.saved("Small.java", b.joinedJDK(6000)), b.saved("Large.java", b.joinedJDK(60_000))},
		{"lines in one method, from 4,000", b.saved("Short.java", longMethod(4000)), b.saved("Long.java", longMethod(40_000))},
		{"copies, from 500", b.saved("Few.java", copies(500)), b.saved("Many.java", copies(5000))},
	} {
		used := b.sideBySide(b.command("analyze", "--format", "json", pair[1]), b.command("analyze", "--format", "json", pair[2]))
		row(pair[0], span(used[0].CPU), span(used[1].CPU), digits(size(pair[2])/size(pair[1]))+"x",
			b.atMost(ratio(used[1].CPU, used[0].CPU), 12, "x"))
	}
}

func (b *bench) commands() {
	files := b.typingFiles()
	small, large := b.saved(files[0].name, files[0].text), b.saved(files[2].name, files[2].text)
	submissions, starter := filepath.Join(b.data, "classroom", "submissions"), filepath.Join(b.data, "classroom", "starter")
	student, jdk, page, trained := filepath.Join(submissions, "273"), b.jdkFolder(1000), b.path("page.html"), b.path("model.json")
	header("command", "input", "elapsed", "CPU time", "peak memory")
	show := func(command, input string, args ...string) {
		u := b.sideBySide(b.command(append(strings.Fields(command), args...)...))[0]
		row("`"+command+"`", input, span(u.Wall), span(u.CPU), megabytes(u.PeakMB))
	}
	show("explain", "one feature", "brace-use")
	for _, command := range []string{"analyze", "analyze --format json", "analyze --format csv", "check --exit-zero", "report --out"} {
		var out []string
		if strings.HasSuffix(command, "--out") {
			out = []string{page}
		}
		show(command, files[0].String(), append(out, small)...)
		show(command, files[2].String(), append(out, large)...)
		show(command, "one submission", append(out, student)...)
		show(command, "1,000 files of the JDK", append(out, jdk)...)
	}
	show("compare", "the starter code and one submission", starter, student)
	show("compare", "30 submissions and 1,000 files of the JDK", submissions, jdk)
	for _, command := range []string{"restyle --set brace-placement=next-line", "restyle --diff --set indentation=2"} {
		show(command, files[0].String(), small)
		show(command, files[2].String(), large)
	}
	show("train", "PR-SOCO, 49 authors", "--corpus", b.labelled("training"), "--out", trained)
	show("predict", "PR-SOCO, 21 authors", "--corpus", b.labelled("test"), "--model", trained)
}

func (b *bench) recipes() {
	header("`evaluate --recipe`", "elapsed", "CPU time", "peak memory")
	for _, recipe := range learn.RecipeNames() {
		u := measure(b.command("evaluate", "--corpus", b.labelled("training"), "--recipe", recipe)...)
		row(recipe, span(u.Wall), span(u.CPU), megabytes(u.PeakMB))
	}
}

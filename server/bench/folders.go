//go:build linux

package main

import (
	"fmt"
	"path/filepath"
)

// cost is a command, with the most that it may take. A target of 0 is none.
type cost struct {
	name    string
	command []string
	// against is the place, from 1, of an earlier command that it is set against. With 0 it is the bare parse.
	against int
	times   float64
	peakMB  float64
}

// costs times commands beside a bare parse of the files in a folder.
func (b *bench) costs(input, folder string, costs ...cost) {
	commands, names := [][]string{bareParse(folder)}, []string{"a bare parse"}
	for _, c := range costs {
		commands, names = append(commands, c.command), append(names, c.name)
	}
	used := b.sideBySide(commands...)
	for i, c := range costs {
		u := used[i+1]
		row(c.name, input, span(u.CPU), b.atMost(ratio(u.CPU, used[c.against].CPU), c.times, "x")+" "+names[c.against], b.atMost(u.PeakMB, c.peakMB, " MB"))
	}
}

func (b *bench) folders() {
	header("command", "input", "CPU time", "which is", "peak memory")
	out, jdk := b.path("out"), b.utilAndTime()
	b.costs(fmt.Sprintf("`java.util` and `java.time`, %d files", len(javaFiles(jdk))), jdk,
		cost{name: "`analyze --format json`", command: b.command("analyze", "--format", "json", jdk), times: 1.6},
		cost{name: "`check`", command: b.command("check", "--exit-zero", jdk)},
		cost{name: "`report`", command: b.command("report", "--out", out, jdk), against: 1, times: 3, peakMB: 200})

	student := filepath.Join(b.data, "classroom", "submissions", "273")
	b.costs("one submission", student, cost{name: "`check`", command: b.command("check", "--exit-zero", student)})
	repository, versions := b.repository("term", inTurn(javaFiles(student), 100, 3), true)
	b.costs("100 commits of it", versions, cost{name: "`history`", command: b.command("history", repository), times: 2.5})

	for _, class := range []struct {
		size  int
		times float64
	}{{12, 0}, {120, 1.3}} {
		folder, zipped := b.class(class.size)
		onClass := func(args ...string) []string {
			return b.command(append(args, "--starter", filepath.Join(b.data, "classroom", "starter"), "--out", out)...)
		}
		b.costs(fmt.Sprint(class.size, " submissions"), folder,
			cost{name: "`report --class`", command: onClass("report", "--class", folder), times: class.times},
			cost{name: "the same from a zip", command: onClass("report", "--class", zipped), against: 1},
			cost{name: "`cohort`", command: onClass("cohort", folder)},
			cost{name: "`report --class --each`", command: onClass("report", "--class", "--each", folder+"-pages", folder)})
	}
}

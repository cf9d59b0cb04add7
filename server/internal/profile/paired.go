package profile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// contextLines is how many unchanged lines a unified diff shows round a change.
const contextLines = 3

// pairedDiff gives a unified diff that puts each line right above its new form. The usual one shows a re-indented
// block as all its old lines and then all its new ones. It is ok where the lines differ only in white space.
func pairedDiff(name string, before, after []byte) (unified string, ok bool) {
	if bytes.Equal(before, after) || lineCount(before) != lineCount(after) {
		return "", false
	}
	old, now := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	if !slices.EqualFunc(old, now, func(a, b string) bool { return a == b || withoutSpace(a) == withoutSpace(b) }) {
		return "", false
	}
	var out strings.Builder
	write := func(sign, line string) {
		out.WriteString(sign + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	fmt.Fprintf(&out, "--- %s\n+++ %[1]s\n", name)
	for first := 0; first < len(old); first++ {
		if old[first] == now[first] {
			continue
		}
		last := first
		for next := first; next < len(old) && next <= last+2*contextLines+1; next++ {
			if old[next] != now[next] {
				last = next
			}
		}
		from, to := max(first-contextLines, 0), min(last+1+contextLines, len(old))
		fmt.Fprintf(&out, "@@ -%d,%d +%[1]d,%[2]d @@\n", from+1, to-from)
		for i := from; i < to; i++ {
			if old[i] == now[i] {
				write(" ", old[i])
			} else {
				write("-", old[i])
				write("+", now[i])
			}
		}
		first = last
	}
	return out.String(), true
}

func lineCount(text []byte) int {
	return 1 + bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"))
}

func withoutSpace(line string) string { return strings.Join(strings.Fields(line), "") }

package markdown

import "testing"

func TestPlainTextKeepsTheUsersText(t *testing.T) {
	for _, text := range []string{"a_b$c", "/** x */", `"\n" \\ <T>`, "a `b` ``c``", "**"} {
		hover := bold("In") + " " + escape(text) + ", " + code(text) + "\n\n" + codeBlock("text", "  "+text) + "\n\n- end"
		if got, want := PlainText(hover), "In "+text+", "+text+"\n\n  "+text+"\n\n- end"; got != want {
			t.Errorf("%q gives %q, want %q", hover, got, want)
		}
	}
}

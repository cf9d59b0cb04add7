package markdown

import (
	"regexp"
	"strings"
	"sync"
)

// markup matches an escaped character, the marks of bold text, and the opening of code.
var markup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\\\\[[:punct:]]|\\*\\*|`+") })

// PlainText takes the markup out of one of this package's hovers. Lists read well as they are.
func PlainText(hover string) string {
	var plain strings.Builder
	for {
		at := markup().FindStringIndex(hover)
		if at == nil {
			return plain.String() + hover
		}
		mark := hover[at[0]:at[1]]
		plain.WriteString(hover[:at[0]])
		hover = hover[at[1]:]
		switch mark[0] {
		case '\\':
			plain.WriteString(mark[1:])
		case '`':
			var code string
			code, hover, _ = strings.Cut(hover, mark)
			if _, lines, isBlock := strings.Cut(code, "\n"); isBlock { // the first line names the language
				code = strings.TrimSuffix(lines, "\n")
			} else if len(mark) > 1 {
				code = strings.TrimSpace(code)
			}
			plain.WriteString(code)
		}
	}
}

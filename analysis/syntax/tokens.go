package syntax

import "github.com/traitlens/traitlens/analysis/source"

// tokens lists what the lexer reads in a text, with each number as one token.
type tokens struct {
	code     []token
	comments []source.Span

	braces   []int32 // the open ones
	inNumber bool
}

type token struct {
	edges  [2]int32 // its start and its end
	closer int32    // of an opening brace, the index of the token that closes it
}

// reset makes room for the tokens of so many bytes of dense code.
func (t *tokens) reset(bytes int) {
	*t = tokens{code: WithRoom(t.code, min(bytes/3, MaxTokens)), comments: t.comments[:0], braces: t.braces[:0]}
}

// add takes the lexer's present token, whose first byte is c.
func (t *tokens) add(l *lexer, c byte) {
	if l.comment {
		t.comments = append(t.comments, source.Span{Start: l.start, End: l.end})
		return
	}
	index := int32(len(t.code))
	if t.inNumber {
		if number := &t.code[index-1].edges; int(number[1]) == l.start && continuesNumber(l.text, l.start) {
			number[1] = int32(l.end)
			return
		}
	}
	t.code, t.inNumber = append(t.code, token{edges: [2]int32{int32(l.start), int32(l.end)}}), isDigit(c)
	if open := len(t.braces) - 1; c == '}' && open >= 0 {
		t.code[t.braces[open]].closer, t.braces = index, t.braces[:open]
	} else if c == '{' {
		t.braces = append(t.braces, index)
	}
}

// continuesNumber reports whether the token at an offset belongs to the number that it touches, since the lexer splits 0x1.8p-3 into five.
func continuesNumber(text []byte, at int) bool {
	if at+1 < len(text) && (text[at] == '+' || text[at] == '-') {
		return (text[at-1]|0x20 == 'e' || text[at-1]|0x20 == 'p') && isDigit(text[at+1])
	}
	return at < len(text) && (isWordByte[text[at]] || text[at] == '.')
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

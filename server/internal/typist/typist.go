// Package typist types into Java as people do, for tests and benchmarks: key by key, with no bracket closed for them.
package typist

import "github.com/traitlens/traitlens/analysis/source"

// Key is one change of the buffer.
type Key struct {
	source.Edit
	// Parses is set where a thought is finished, and the text is valid Java again.
	Parses bool
}

const pasted = `        for (int step = 0; step < 10; step++) {
            if (step % 2 == 0 && step > 3) {
                System.out.println("even " + step);
            }
        }
`

// Session types at the start of a line between two statements: a branch with a call, a typo and its backspaces,
// a string, a block comment, a paste and its undo. It ends by undoing it all, so it can be repeated.
func Session(at int) []Key {
	s := session{cursor: at}
	s.insert("        \n")
	s.cursor--
	s.finish()
	s.press("if (Math.max(1, 2) > 0) {")
	s.insert("\n            ")
	s.press("System.out.pirn")
	for range len("irn") {
		s.remove(1)
	}
	s.press(`rintln("too large, try again");`)
	s.insert("\n        ")
	s.press("}")
	s.finish()
	s.insert("\n        ")
	s.press("/* keep the larger of the two */")
	s.finish()
	s.insert("\n" + pasted)
	s.finish()
	s.remove(len("\n" + pasted))
	s.finish()
	s.cursor++
	s.remove(s.cursor - at)
	s.finish()
	return s.keys
}

type session struct {
	cursor int
	keys   []Key
}

func (s *session) insert(text string) {
	s.keys = append(s.keys, Key{Edit: source.Replace(s.cursor, s.cursor, text)})
	s.cursor += len(text)
}

func (s *session) press(keys string) {
	for _, key := range keys {
		s.insert(string(key))
	}
}

func (s *session) remove(size int) {
	s.keys = append(s.keys, Key{Edit: source.Replace(s.cursor-size, s.cursor, "")})
	s.cursor -= size
}

func (s *session) finish() { s.keys[len(s.keys)-1].Parses = true }

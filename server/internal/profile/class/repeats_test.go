package class

import (
	"strings"
	"testing"

	"github.com/traitlens/traitlens/server/internal/project"
)

func fileOf(path, text string) project.File {
	return project.File{Path: path, Config: &project.Config{}, Load: func() ([]byte, error) { return []byte(text), nil }}
}

func TestARepeatedFileIsParsedTwiceAtMost(t *testing.T) {
	r := newRepeats()
	r.measure(fileOf("A.java", "class A {}\n"))
	second, third := r.measure(fileOf("B.java", "class A {}\n")), r.measure(fileOf("C.java", "class A {}\n"))
	if third.Result != second.Result || second.Path != "B.java" || third.Path != "C.java" {
		t.Errorf("the second is %+v, and the third %+v", second, third)
	}
	if other := r.measure(fileOf("C.java", "class A { }\n")); other.Result == third.Result {
		t.Error("another text has the same result")
	}
}

func TestRepeatsKeepOnlySoMuch(t *testing.T) {
	r, large := newRepeats(), fileOf("A.java", "class A {}"+strings.Repeat(" ", mostRepeatedBytes))
	r.measure(large)
	if second, third := r.measure(large), r.measure(large); second.Result == third.Result {
		t.Error("a text over the limit was kept")
	}
}

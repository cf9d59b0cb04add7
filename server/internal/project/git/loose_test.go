package git

import (
	"os"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testrepo"
)

func TestALooseObjectIsReadWholeOrLeftToGit(t *testing.T) {
	made := testrepo.New(t)
	made.Commit("start", "A.java", "class A {}")
	r, err := Open(t.Context(), made.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	loose := r.objects.loose
	store := func(text string) string { return made.Pipe(text, "hash-object", "-w", "--stdin") }
	for _, text := range []string{"", "blob 3\x00abc", strings.Repeat("int é;\r\n", 20_000)} {
		if got, ok := loose.read(store(text), len(text)); !ok || string(got) != text {
			t.Errorf("%d bytes were read as %d", len(text), len(got))
		}
	}
	if got, err := r.objects.read(store("over the limit"), 4); err != nil || string(got) != "over" {
		t.Errorf("got %q: %v", got, err)
	}

	for name, damage := range map[string]func([]byte) []byte{
		"emptied":     func([]byte) []byte { return nil },
		"cut short":   func(file []byte) []byte { return file[:len(file)/2] },
		"a wrong sum": func(file []byte) []byte { return append(file[:len(file)-1], ^file[len(file)-1]) },
	} {
		id := store("// " + name + "\n" + strings.Repeat("class B {}\n", 50))
		file, _ := os.ReadFile(loose.path(id))
		_ = os.Chmod(loose.path(id), 0o644) // else the next call fails
		if err := os.WriteFile(loose.path(id), damage(file), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, ok := loose.read(id, 1000); ok {
			t.Errorf("an object with the fault %q was read", name)
		}
		again, _ := Open(t.Context(), made.Dir)
		if _, err := again.ReadBlob(id); err == nil || again.Err() == nil {
			t.Errorf("git did not refuse an object with the fault %q", name)
		}
		again.Close()
	}
}

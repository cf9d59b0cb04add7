package workspace

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
)

// These test the threading model. What an editor sees of the workspace is tested through the protocol, in lsp.

// observer blocks until the test takes each snapshot. Closing sends nil.
type observer chan *Snapshot

func (o observer) Published(s *Snapshot)  { o <- s }
func (observer) OverLimit(*analysis.Skip) {}
func (o observer) Closed()                { o <- nil }

func (o observer) await(t *testing.T, wanted func(*Snapshot) bool) *Snapshot {
	t.Helper()
	for timeout := time.After(20 * time.Second); ; {
		select {
		case s := <-o:
			if wanted(s) {
				return s
			}
		case <-timeout:
			t.Fatal("the snapshot was not published")
		}
	}
}

func start(t *testing.T) *Workspace {
	w := New(Options{Debounce: time.Millisecond, Recover: func(*error) {}})
	t.Cleanup(w.Close)
	return w
}

const box = "class Box { int size; }"

func prepend(text string) Change {
	return Change{Find: func(*source.Text) source.Span { return source.Span{} }, Text: text}
}

func TestASnapshotOutlastsEdits(t *testing.T) {
	d := start(t).Open("", 1, []byte(box), make(observer, 9))
	first := d.Snapshot()
	d.Edit(2, prepend("class Bag {}\n"))
	if got := string(first.Result.Text.Bytes()); got != box || len(first.Result.Declarations) != 1 || first.IsCurrent() {
		t.Errorf("after an edit the snapshot has %q and %v, and current is %v", got, first.Result.Declarations, first.IsCurrent())
	}
	second := d.Snapshot()
	if len(second.Result.Declarations) != 2 || second.Version != 2 || !second.IsCurrent() {
		t.Errorf("the next snapshot is %+v", second)
	}
	if d.Close(); second.IsCurrent() {
		t.Error("the snapshot of a closed document is current")
	}
}

func TestABlockedObserverHoldsUpNoWork(t *testing.T) {
	w, root, events := start(t), t.TempDir(), make(observer)
	if err := os.WriteFile(filepath.Join(root, "Bag.java"), []byte("class Bag { int size; }"), 0o644); err != nil {
		t.Fatal(err)
	}
	w.ChangeFolders(nil, []string{root})
	d := w.Open(filepath.Join(root, "Box.java"), 1, []byte(box), events)
	for deadline := time.Now().Add(20 * time.Second); d.Snapshot().Project == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the project was not indexed")
		}
	}
	d.Edit(2, prepend("\n"))
	events.await(t, func(s *Snapshot) bool { return s.Version == 2 && s.Project.Files() == 2 })
	d.Close()
	events.await(t, func(s *Snapshot) bool { return s == nil })
}

func TestAPanicReleasesTheLock(t *testing.T) {
	d := start(t).Open("", 1, []byte(box), make(observer, 9))
	func() {
		defer func() { _ = recover() }()
		d.Borrow(func(Measurement) { panic("in a reader") })
	}()
	if got := d.Snapshot().Result.CodeLines; got != 1 {
		t.Errorf("it has %d code lines", got)
	}
}

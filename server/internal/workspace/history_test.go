package workspace

import (
	"testing"

	"github.com/traitlens/traitlens/internal/testrepo"
)

func TestGitIsNotAskedAboutAnUntrustedWorkspace(t *testing.T) {
	r := testrepo.New(t)
	r.Commit("start", "Box.java", box)
	for _, untrusted := range []bool{false, true} {
		w := start(t)
		w.Configure(Settings{Untrusted: untrusted})
		d := w.Open(r.Path("Box.java"), 1, []byte(box), make(observer, 9))
		w.updateCommitted()
		w.locked(func() {
			if asked := d.committed != nil; asked == untrusted {
				t.Errorf("untrusted is %v, and git was asked: %v", untrusted, asked)
			}
		})
	}
}

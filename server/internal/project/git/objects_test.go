package git

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/traitlens/traitlens/internal/testrepo"
)

func TestExpectedBlobsCanBeReadInAnyOrder(t *testing.T) {
	var files []string
	for i := range 3 * readAhead {
		files = append(files, fmt.Sprint(i, ".java"), fmt.Sprint("class C", i%40, " {}")) // some twice
	}
	made := testrepo.New(t)
	made.Commit("start", files[:2*35]...)
	made.Pack()
	made.Commit("with a few loose ones", files...)
	r, err := Open(t.Context(), made.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	head, err := r.Resolve(t.Context(), "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	tree := r.Tree(head, nil)
	for file := range slices.Chunk(files, 2) {
		ids = append(ids, tree.Blob(file[0]))
	}
	r.ExpectBlobs(ids)
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(ids)) {
		if text, err := r.ReadBlob(ids[i]); err != nil || string(text) != files[2*i+1] {
			t.Errorf("%s is %q: %v", files[2*i], text, err)
		}
	}
	if len(r.objects.answers) > 0 {
		t.Errorf("%d blobs are still held", len(r.objects.answers))
	}
}

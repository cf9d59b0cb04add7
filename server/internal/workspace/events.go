package workspace

import (
	"sync"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Listener hears of the workspace as a whole. Its methods, and those of each Observer, are called one at a time and
// in order, with no lock held. They may block, and may call the workspace.
type Listener interface {
	// ConfigMistakes gives all the mistakes in a settings file, and none once it has changed or gone.
	ConfigMistakes(path string, mistakes []*project.ConfigError)
	// ModelRefused says why the built-in model stands in for the user's.
	ModelRefused(error)
	// IndexFailed says why a folder gets no profile.
	IndexFailed(error)
	// Indexing follows a run over many files, from done == 0 to done == total.
	Indexing(root string, done, total int)
}

// Observer hears of one document.
type Observer interface {
	// Published follows the opening, each debounce, and a change to the settings, the project or the last commit.
	Published(*Snapshot)
	// OverLimit is called each time that the text passes a limit.
	OverLimit(*analysis.Skip)
	// Closed is the last call.
	Closed()
}

// queue runs functions in order on a goroutine of its own. Posting never waits, so it is safe under a lock.
type queue struct {
	recover func(*error)

	mu      sync.Mutex
	waiting []func() // the first is running
}

func (q *queue) post(event func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting = append(q.waiting, event); len(q.waiting) == 1 {
		go q.run(event)
	}
}

func (q *queue) run(event func()) {
	defer q.next()
	defer q.recover(nil)
	event()
}

func (q *queue) next() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting[0] = nil
	if q.waiting = q.waiting[1:]; len(q.waiting) > 0 {
		go q.run(q.waiting[0])
	}
}

package cli

import (
	"sync"
	"time"

	"github.com/cheggaaa/pb/v3"
	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/profile"
)

// progress is a bar on standard error. It shows only on a terminal, and only once the job has proved slow.
type progress struct {
	bar   *pb.ProgressBar // nil where there is no terminal
	start time.Time
	show  sync.Once
}

const (
	progressDelay = 300 * time.Millisecond
	progressLook  = `{{string . "label"}} {{bar . "│" "█" "█" "·" "│"}} {{counters . "%s of %s"}}`
)

// newProgress gives a bar of so many steps. Without a label it stays hidden.
func newProgress(cmd *cobra.Command, label string, total int) *progress {
	p := &progress{start: time.Now()}
	if label != "" && total > 1 && isTerminal(cmd.ErrOrStderr()) {
		p.bar = pb.ProgressBarTemplate(progressLook).New(total).
			SetWriter(cmd.ErrOrStderr()).SetMaxWidth(72).Set("label", label).Set(pb.CleanOnFinish, true)
	}
	return p
}

// Set says how many steps are done. Any goroutine may call it.
func (p *progress) Set(done int) {
	if p.bar != nil && time.Since(p.start) > progressDelay {
		p.bar.SetCurrent(int64(done))
		p.show.Do(func() { p.bar.Start() })
	}
}

// Close wipes the bar. Call it before printing results.
func (p *progress) Close() {
	if p.bar != nil && p.bar.IsStarted() {
		p.bar.Finish()
	}
}

// showProgress draws a bar for a job.
func showProgress(cmd *cobra.Command, label string) profile.Progress {
	return func(steps int) (advance func(done int), finish func()) {
		bar := newProgress(cmd, label, steps)
		return bar.Set, bar.Close
	}
}

// stepBar shows a bar, and gives the calls that advance it from any goroutine and wipe it.
// One fold can take a minute, so the bar does not wait for one: reading the corpus counts as a first step.
func stepBar(cmd *cobra.Command, label string, steps int) (step, wipe func()) {
	var lock sync.Mutex
	bar, done, wiped := newProgress(cmd, label, 1+steps), 1, false
	advance := func(by int) {
		lock.Lock()
		defer lock.Unlock()
		if done += by; !wiped {
			bar.Set(done)
		}
	}
	time.AfterFunc(2*progressDelay, func() { advance(0) })
	return func() { advance(1) }, func() {
		lock.Lock()
		defer lock.Unlock()
		wiped = true
		bar.Close()
	}
}

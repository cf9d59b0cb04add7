package cli

import (
	"sync"
	"time"

	"github.com/cheggaaa/pb/v3"
	"github.com/spf13/cobra"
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

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"github.com/fatih/color"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// output is standard output. It remembers a failed write, so that no command can end well with its results lost.
type output struct {
	to     io.Writer
	failed atomic.Pointer[error]
}

func (o *output) Write(data []byte) (int, error) {
	n, err := o.to.Write(data)
	if err != nil {
		cause := err
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			cause = failed.Err
		}
		o.failed.CompareAndSwap(nil, &cause)
	}
	return n, err
}

func (o *output) failure() error {
	if cause := o.failed.Load(); cause != nil {
		return fmt.Errorf("cannot write the results: %w", *cause)
	}
	return nil
}

func isTerminal(w io.Writer) bool {
	if wrapped, ok := w.(*output); ok {
		w = wrapped.to
	}
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// inColour reports whether results go to a terminal whose user has not turned colour off.
func inColour(cmd *cobra.Command) bool { return isTerminal(cmd.OutOrStdout()) && !color.NoColor }

// progress is a bar on standard error. It shows only on a terminal, and only once the job has proved slow.
type progress struct {
	bar   *progressbar.ProgressBar // nil where there is no terminal
	start time.Time
}

const progressDelay = 300 * time.Millisecond

// newProgress gives a bar of so many steps. Without a label it stays hidden.
func newProgress(cmd *cobra.Command, label string, total int) *progress {
	p := &progress{start: time.Now()}
	if label != "" && total > 1 && isTerminal(cmd.ErrOrStderr()) {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(cmd.ErrOrStderr()),
			progressbar.OptionSetDescription(label),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	return p
}

// Set says how many steps are done. Any goroutine may call it.
func (p *progress) Set(done int) {
	if p.bar != nil && time.Since(p.start) > progressDelay {
		_ = p.bar.Set(done)
	}
}

// Close wipes the bar. Call it before printing results.
func (p *progress) Close() {
	if p.bar != nil && p.bar.State().CurrentNum > 0 {
		_ = p.bar.Finish()
	}
}

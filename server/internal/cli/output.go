package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"

	"github.com/fatih/color"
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

func isClosedPipe(err error) bool {
	const brokenPipe, noData, pipeNotConnected = 109, 232, 233 // Windows' codes
	code, _ := errors.AsType[syscall.Errno](err)
	return code == syscall.EPIPE || runtime.GOOS == "windows" && (code == brokenPipe || code == noData || code == pipeNotConnected)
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

package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render/terminal"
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
		o.failed.CompareAndSwap(nil, new(project.PathError("cannot write the results", err)))
	}
	return n, err
}

func (o *output) failure() error {
	if err := o.failed.Load(); err != nil {
		return *err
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

func show(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// buffered lets write make many small writes to standard output. The writer keeps its first error.
func buffered(cmd *cobra.Command, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

// formatter uses colour where results go to a terminal whose user has not turned it off.
func formatter(cmd *cobra.Command, all bool) terminal.Formatter {
	return terminal.Formatter{Colour: isTerminal(cmd.OutOrStdout()) && !color.NoColor, All: all}
}

//go:build unix

package cli

import (
	"io"
	"os"
	"syscall"
)

// polled hands a pipe on standard input to Go's poller. While a goroutine waits in a plain read, the runtime keeps
// a thread checking on it, and on its return interrupts it as having run too long: a seventh of each keystroke.
func polled(in io.Reader) (_ io.Reader, restore func()) {
	input, inErr := os.Stdin.Stat()
	output, outErr := os.Stdout.Stat()
	// One socket for both would leave standard output unable to wait.
	if in != os.Stdin || inErr != nil || outErr != nil || input.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 ||
		os.SameFile(input, output) || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return in, func() {}
	}
	return os.NewFile(uintptr(syscall.Stdin), os.Stdin.Name()), func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
}

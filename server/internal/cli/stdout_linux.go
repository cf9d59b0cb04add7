package cli

import "golang.org/x/sys/unix"

// widenPipe lets a large file's lenses go out in one write, which else waits for the editor after each 64 KB.
// Standard output need not be a pipe, and then nothing happens.
func widenPipe() { _, _ = unix.FcntlInt(uintptr(unix.Stdout), unix.F_SETPIPE_SZ, 256<<10) }

//go:build linux || darwin

package project

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// copyIdentity gives a new file the owner, group and mode of an old one, and reports whether it can now pass for it.
// It cannot where the old one has hard links, or extended attributes such as an access list.
func copyIdentity(to, from *os.File) bool {
	info, err := from.Stat()
	if err != nil {
		return false
	}
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Nlink == 1 && !hasAttributes(from) && !hasAttributes(to) &&
		to.Chown(int(stat.Uid), int(stat.Gid)) == nil && to.Chmod(info.Mode()) == nil
}

func hasAttributes(file *os.File) bool {
	size, err := unix.Flistxattr(int(file.Fd()), nil)
	return err == nil && size > 0
}

//go:build linux || darwin

package project

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestWriteFileKeepsOwnerAndGroup(t *testing.T) {
	path := filepath.Join(unpack(t, "-- A.java --\nold\n"), "A.java")
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skipf("only root can give a file away: %v", err)
	}
	mustWrite(t, path, "new")
	info, _ := os.Stat(path)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("it belongs to %d:%d", stat.Uid, stat.Gid)
	}
}

func TestWriteFileKeepsExtendedAttributes(t *testing.T) {
	path := filepath.Join(unpack(t, "-- A.java --\nold\n"), "A.java")
	if err := unix.Setxattr(path, "user.tag", []byte("red"), 0); err != nil {
		t.Skipf("no extended attributes here: %v", err)
	}
	mustWrite(t, path, "new")
	if _, err := unix.Getxattr(path, "user.tag", nil); err != nil {
		t.Error(err)
	}
}

func TestWriteFileReplacesAnOrdinaryFileInOneStep(t *testing.T) {
	path := filepath.Join(unpack(t, "-- A.java --\nold\n"), "A.java")
	if size, _ := unix.Listxattr(path, nil); size > 0 {
		t.Skip("this system gives every file extended attributes")
	}
	before, _ := os.Stat(path)
	mustWrite(t, path, "new")
	if after, _ := os.Stat(path); os.SameFile(before, after) {
		t.Error("it was written in place, so a crash could have cut it short")
	}
}

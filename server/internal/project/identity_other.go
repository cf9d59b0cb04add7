//go:build !linux && !darwin

package project

import "os"

// copyIdentity declines: on Windows a new file would lose the old one's links, owner and access list.
func copyIdentity(_, _ *os.File) bool { return false }

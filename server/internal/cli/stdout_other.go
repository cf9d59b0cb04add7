//go:build !linux

package cli

func widenPipe() {}

package cli

import (
	"runtime/debug"
	"strings"
)

// version is set by the release build.
var version string

const developmentVersion = "0.2.0-dev"

func programVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		return versionOfModule(build.Main.Version)
	}
	return developmentVersion
}

// versionOfModule gives the tag that go install or go build recorded. Between tags they record a pseudo-version,
// as in v0.1.1-0.20260102150405-abcdef123456, and with uncommitted changes they add +dirty.
func versionOfModule(recorded string) string {
	tag, ok := strings.CutPrefix(recorded, "v")
	if !ok || strings.Count(tag, "-") > 1 || strings.Contains(tag, "+") {
		return developmentVersion
	}
	return tag
}

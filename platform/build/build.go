// Package build says which Ogive this is, and where it runs.
package build

import (
	"os"
	"runtime/debug"
)

// version is set by the linker in a release.
var version string

// Version returns the release, or else what Go knows of the commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// Node returns the name of this computer.
func Node() string {
	name, _ := os.Hostname() // It is only a label.
	return name
}

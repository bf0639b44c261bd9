// Package reference finds the third-party data sets that some tests compare
// against. They are not part of the repository.
package reference

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a file under OGIVE_REFERENCE_DATA, or skips the test.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("OGIVE_REFERENCE_DATA")
	if root == "" {
		tb.Skip("skipped: set OGIVE_REFERENCE_DATA to compare with " + name)
	}
	return filepath.Join(root, name)
}

// Read returns the bytes of a file under OGIVE_REFERENCE_DATA, or skips the test.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Package frontend embeds the built web interface.
package frontend

import "embed"

// Files holds the folder dist.
//
//go:embed dist
var Files embed.FS

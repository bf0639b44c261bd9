package main

import (
	"fmt"
	"io"
	"runtime"

	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/platform/db"
)

type versionCommand struct{ Output }

func (cmd versionCommand) Run(c console) error {
	v := struct {
		Version  string `json:"version"`
		Schema   int64  `json:"schema"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{build.Version(), db.LatestSchema(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	return cmd.print(c, v, func(w io.Writer) {
		fmt.Fprintf(w, "Ogive %s (schema %d, %s, %s)\n", v.Version, v.Schema, v.Go, v.Platform)
	})
}

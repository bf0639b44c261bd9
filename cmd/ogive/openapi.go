package main

import (
	"encoding/json"

	"github.com/ogive/ogive/api"
)

type openAPICommand struct{}

func (openAPICommand) Run(c console) error { return json.NewEncoder(c.out).Encode(api.OpenAPI()) }

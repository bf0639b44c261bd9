package apitest

import "github.com/ogive/ogive/platform/db"

// Config says where the school's database is, for a command or another process.
func (s *School) Config() db.Config { return s.config }

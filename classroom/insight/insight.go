// Package insight turns attempts into what teachers and students want to know.
package insight

import (
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	db       *db.DB
	delivery *delivery.Service
}

// New returns the service.
func New(database *db.DB, attempts *delivery.Service) *Service {
	return &Service{database, attempts}
}

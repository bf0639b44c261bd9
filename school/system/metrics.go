package system

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/platform/disk"
)

var (
	buildInfo    = prometheus.NewDesc("ogive_build_info", "Always 1, labelled with the version.", []string{"version"}, nil)
	databaseUp   = prometheus.NewDesc("ogive_database_up", "Whether the database answers.", nil, nil)
	databaseSize = prometheus.NewDesc("ogive_database_bytes", "The size of the database.", nil, nil)
	diskFree     = prometheus.NewDesc("ogive_disk_free_bytes", "The room left for SQLite's data, and for backups.", []string{"disk"}, nil)
	jobCount     = prometheus.NewDesc("ogive_jobs", "The school's jobs that are queued or running, or failed in the last seven days.", []string{"state"}, nil)
	lastBackup   = prometheus.NewDesc("ogive_last_backup_timestamp_seconds", "When any node last took a backup, or 0.", nil, nil)
)

// Metrics returns a registry with the state of the school, its connections and this process.
func (s *Service) Metrics() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{s}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for name, pool := range s.db.Pools() {
		registry.MustRegister(collectors.NewDBStatsCollector(pool, name))
	}
	return registry
}

type collector struct{ *Service }

func (collector) Describe(out chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{buildInfo, databaseUp, databaseSize, diskFree, jobCount, lastBackup} {
		out <- description
	}
}

func (c collector) Collect(out chan<- prometheus.Metric) {
	gauge := func(description *prometheus.Desc, value int64, labels ...string) {
		out <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), labels...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	status, err := c.measure(ctx)
	gauge(buildInfo, 1, build.Version())
	for name, space := range map[string]*disk.Space{"data": status.Storage.DataDisk, "backups": status.Storage.BackupDisk} {
		if space != nil {
			gauge(diskFree, space.Free, name)
		}
	}
	if err != nil {
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	gauge(databaseSize, status.Storage.Bytes)
	gauge(jobCount, int64(status.Jobs.Queued), "queued")
	gauge(jobCount, int64(status.Jobs.Running), "running")
	gauge(jobCount, int64(status.Jobs.Failed), "failed")
	var takenAt int64
	if last := status.Backups.Last; last != nil {
		takenAt = last.TakenAt.Unix()
	}
	gauge(lastBackup, takenAt)
}

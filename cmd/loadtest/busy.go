package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// The gradebook that is imported.
const importedStudents, importedColumns = 5000, 200

// keepBusy imports one large gradebook, and calibrates the bank again and again
// until the end. It returns how many jobs ran.
func (sch school) keepBusy(ctx context.Context, end time.Time) (jobs int, err error) {
	s := &script{ctx: ctx, client: sch.teacher}
	var class, term, calibration identified
	calibrate := func() { s.call(nil, &calibration, "POST /banks/%d/calibration", sch.bankID); jobs++ }
	s.call(object{"name": "Imported"}, &class, "POST /classes")
	s.call(object{"name": "Term"}, &term, "POST /classes/%d/terms", class.ID)
	upload := object{"file": gradebook()}
	// A calibration needs some answers first.
	time.Sleep(time.Until(end) / 4)

	var preview struct{ Fingerprint string }
	s.call(upload, &preview, "POST /terms/%d/import-preview", term.ID)
	upload["fingerprint"] = preview.Fingerprint
	var imported struct {
		JobID int64 `json:"job_id"`
	}
	s.call(upload, &imported, "POST /terms/%d/imports", term.ID)
	calibrate()
	s.await(imported.JobID)
	for s.await(calibration.ID); s.err == nil && time.Now().Before(end); s.await(calibration.ID) {
		calibrate()
	}
	return jobs + 1, s.err
}

func (s *script) await(jobID int64) {
	for job := (struct{ State string }{}); s.err == nil && jobID != 0 && job.State != "done"; time.Sleep(200 * time.Millisecond) {
		if s.call(nil, &job, "GET /jobs/%d", jobID); job.State == "failed" {
			s.err = fmt.Errorf("job %d failed", jobID)
		}
	}
}

func gradebook() []byte {
	var csv strings.Builder
	csv.WriteString("Name,Student ID")
	for column := range importedColumns {
		fmt.Fprintf(&csv, ",Quiz %d", column+1)
	}
	for row := range importedStudents {
		fmt.Fprintf(&csv, "\nPupil %c%c%c,P%05d", 'A'+row%26, 'a'+row/26%26, 'a'+row/676, row)
		for column := range importedColumns {
			fmt.Fprintf(&csv, ",%d", (row*row+column*(row+7))%21)
		}
	}
	return []byte(csv.String())
}

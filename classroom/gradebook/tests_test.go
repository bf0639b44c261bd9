package gradebook

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
)

func TestTooLittleEvidenceIsIncomplete(t *testing.T) {
	markOf := func(finished *time.Time, profile insight.Profile) string {
		return testMark(insight.StudentResult{ShownID: 1, Attempts: []delivery.Attempt{{ID: 1, FinishedAt: finished}}, Profile: profile}, blueprint.Diagnostic).String()
	}
	done, banded := new(time.Now()), insight.Profile{Overall: insight.Standing{Mastery: new(0.826), Band: insight.Secure}}
	assert.Equal(t, "83", markOf(done, banded))
	assert.Equal(t, "INC", markOf(nil, banded))
	assert.Equal(t, "INC", markOf(done, insight.Profile{Overall: insight.Standing{Mastery: new(0.9), Coverage: 0.2}}))
	assert.Equal(t, "64", markOf(done, insight.Profile{Ability: &delivery.Ability{Expected: 0.64, SE: 0.4}}))
	assert.Equal(t, "EX", markOf(done, insight.Profile{Points: &delivery.Points{}}), "every item was dropped")
	assert.Equal(t, "66.7", markOf(done, insight.Profile{Points: &delivery.Points{Earned: 2, Possible: 3}}))
	assert.Equal(t, "INC", markOf(done, insight.Profile{Points: &delivery.Points{Earned: 2, Possible: 3, Waiting: 1}}))
	assert.Equal(t, "INC", markOf(done, insight.Profile{Ability: &delivery.Ability{Expected: 0.64, SE: 0.9}}))
}

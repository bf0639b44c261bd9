package irt_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/engine/irt"
)

func TestFlagsNameWhatIsWrong(t *testing.T) {
	const miskeyed, flat, wavy, lopsided = 0, 1, 2, 3
	rng := seeded(9)
	bank := drawBank(rng, 25, irt.Normal{SD: 0.7})
	d := unknown(bank)
	for range 1500 {
		theta := rng.NormFloat64()
		var answers []irt.Response
		for j, it := range bank {
			d.Items[j].Options, d.Items[j].Key = 4, 1
			p, wrongOptions := it.Expected(theta), 3
			switch j {
			case miskeyed:
				d.Items[j].Key = 2
			case flat:
				p = 0.5
			case wavy:
				p = 0.2 + 0.7*math.Min(1, math.Abs(theta+0.6)/1.2)
			case lopsided:
				wrongOptions = 2
			}
			r := irt.Response{Item: uint16(j), Option: 1}
			if rng.Float64() > p {
				r.Option = uint8(2 + rng.IntN(wrongOptions))
			}
			if int(r.Option) == d.Items[j].Key {
				r.Score = 1
			}
			answers = append(answers, r)
		}
		d.Students = append(d.Students, answers)
	}
	result := calibrate(t, d, irt.Options{})
	assert.Equal(t, []int{miskeyed}, flagged(result, irt.SuspectKey))
	assert.Equal(t, 1, result.Items[miskeyed].LikelyKey)
	assert.Equal(t, []int{flat}, flagged(result, irt.NoDiscrimination))
	assert.Contains(t, flagged(result, irt.Misfit), wavy, "RMSD %g, p %g", result.Items[wavy].RMSD, result.Items[wavy].FitP)
	assert.LessOrEqual(t, len(flagged(result, irt.Misfit)), 2)
	assert.Equal(t, []int{lopsided}, flagged(result, irt.UnusedOption))
}

func TestAWrongKeyShowsInOneClass(t *testing.T) {
	for students, least := range map[int]int{30: 30, 100: 80} {
		rng := seeded(11)
		found, alarms := 0, 0
		for range 100 {
			bank := drawBank(rng, 20, standard)
			d := unknown(bank)
			for j := range bank {
				bank[j].C, d.Items[j] = 0.25, irt.Spec{Authored: irt.Dichotomous(1.2, 0, 0.25, 0), Options: 4, Key: 1}
			}
			d.Items[0].Key = 2
			for _, answers := range sit(rng, bank, students, 20, standard).Students {
				for j, r := range answers {
					r.Option = 1 + (1-r.Score)*uint8(1+rng.IntN(3))
					if r.Score = 0; int(r.Option) == d.Items[j].Key {
						r.Score = 1
					}
					answers[j] = r
				}
				d.Students = append(d.Students, answers)
			}
			suspects := flagged(calibrate(t, d, irt.Options{}), irt.SuspectKey)
			if alarms += len(suspects); slices.Contains(suspects, 0) {
				found, alarms = found+1, alarms-1
			}
		}
		t.Logf("%d students: %d of 100 wrong keys found, and %d of 1900 right ones suspected", students, found, alarms)
		assert.GreaterOrEqual(t, found, least)
		assert.Less(t, alarms, 19)
	}
}

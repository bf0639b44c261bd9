package bench

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// Bar is the 95th percentile that an interactive request must stay under.
const Bar = 100 * time.Millisecond

// Times are those of one case.
type Times []time.Duration

// Repeat gathers 20 times, or as many as fit in two seconds. It stops sooner the further all are below the bar.
func Repeat(once func(turn int) time.Duration) (times Times) {
	for spent := time.Duration(0); len(times) < 20 && spent < 2*time.Second; {
		took := once(len(times))
		times, spent = append(times, took), spent+took
		if slowest := slices.Max(times); len(times) == 5 && slowest < Bar/5 || len(times) == 10 && slowest < Bar/2 {
			break
		}
	}
	return times
}

// Percentile is by nearest rank, so the 95th of fewer than 20 times is the slowest.
func (t Times) Percentile(percent float64) time.Duration {
	return slices.Sorted(slices.Values(t))[int(math.Ceil(percent*float64(len(t))/100))-1]
}

// Heading stands above rows that begin with Times.
const Heading = "  median       p95   slowest  runs"

func (t Times) String() string {
	ms := func(percent float64) float64 { return t.Percentile(percent).Seconds() * 1000 }
	return fmt.Sprintf("%8.1f  %8.1f  %8.1f  %4d", ms(50), ms(95), ms(100), len(t))
}

package netplay

import (
	"slices"
	"time"

	"tankarena/shared/tank"
)

const (
	// A steeredOffset judges by the worst sample of each of the last windows.
	windowLength = 250 * time.Millisecond
	windows      = 12
	// outliers is how many of those it passes over. A stall's burst falls in one or two,
	// and is better ridden out than paid for with lasting delay.
	outliers = 2
	// safety is added for the timers at both ends.
	safety = 4 * time.Millisecond

	// The offset moves by at most one part in so many of the time that passes: up before more
	// is late, and down too gently to notice.
	riseEvery, fallEvery = 6, 25
	// leap is a change that is taken at once, because the link or the other clock is a new one.
	leap = 300 * time.Millisecond
)

// steeredOffset is a difference between the two ends' clocks that is just large enough
// for nearly every message. It follows both the link's delay and the clocks' drift.
type steeredOffset struct {
	worst    []time.Duration // by window, the newest last
	windowAt time.Duration
	target   time.Duration
	value    time.Duration
	readAt   time.Duration
	known    bool
}

// assume sets the offset until the first sample comes.
func (s *steeredOffset) assume(now, offset time.Duration) {
	*s = steeredOffset{worst: s.worst[:0], target: offset, value: offset, readAt: now, known: true}
}

// add takes the offset that one message needed.
func (s *steeredOffset) add(now, sample time.Duration) {
	if len(s.worst) > 0 && sample < slices.Min(s.worst)-leap {
		s.worst = s.worst[:0]
	}
	if last := len(s.worst) - 1; last >= 0 && now-s.windowAt < windowLength {
		s.worst[last] = max(s.worst[last], sample)
	} else {
		if len(s.worst) == windows {
			s.worst = slices.Delete(s.worst, 0, 1)
		}
		s.worst, s.windowAt = append(s.worst, sample), now
	}

	var buffer [windows]time.Duration
	sorted := append(buffer[:0], s.worst...)
	slices.Sort(sorted)
	high := sorted[len(sorted)-1-min(outliers, (len(sorted)-1)/2)]
	// The more the windows differ, the further the next may stray.
	s.target = high + min((high-sorted[(len(sorted)-1)/4])/2, 50*time.Millisecond) + safety
	if !s.known {
		s.value, s.readAt, s.known = s.target, now, true
	}
}

func (s *steeredOffset) read(now time.Duration) time.Duration {
	elapsed := max(now-s.readAt, 0)
	s.readAt = now
	if gap := s.target - s.value; gap.Abs() > leap {
		s.value = s.target
	} else {
		s.value += min(max(gap, -elapsed/fallEvery), elapsed/riseEvery)
	}
	return s.value
}

func ticksIn(d time.Duration) float64 { return d.Seconds() * tank.TickRate }

func timeOf(ticks float64) time.Duration {
	return time.Duration(ticks / tank.TickRate * float64(time.Second))
}

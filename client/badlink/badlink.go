// Package badlink imitates TCP over a poor network: nothing is lost or reordered,
// but it comes late, unevenly, or in a burst after a stall.
package badlink

import (
	"math/rand/v2"
	"time"
)

// StallEvery is the time from the start of one stall to the next.
const StallEvery = 10 * time.Second

// Link describes the trouble. Its zero value is a perfect link.
type Link struct {
	RTT    time.Duration
	Jitter time.Duration // each direction's delay varies evenly by this much, up or down
	Stall  time.Duration // for which nothing gets through either way, at the end of every StallEvery
}

// Lane is one direction of a link.
type Lane struct {
	Link
	random *rand.Rand
	last   time.Duration
}

// Lane returns one direction, with its own random jitter.
func (l Link) Lane(seed uint64) *Lane {
	return &Lane{Link: l, random: rand.New(rand.NewPCG(seed, 0))}
}

// Arrival returns when something sent now comes out at the other end.
func (l *Lane) Arrival(now time.Duration) time.Duration {
	jitter := time.Duration((2*l.random.Float64() - 1) * float64(l.Jitter))
	arrival := now + max(l.RTT/2+jitter, 0)
	if untilEnd := StallEvery - arrival%StallEvery; untilEnd <= l.Stall {
		arrival += untilEnd
	}
	l.last = max(l.last, arrival)
	return l.last
}

package match

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/address"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// Clients have no accounts, so whatever must outlast a visit is held against its address.

// trace is what a match remembers of a household, so that leaving and coming back gains nothing.
// Its times are the hub's, as an empty match's ticks stand still.
type trace struct {
	notedAt     time.Duration
	barredUntil time.Duration // by a vote
	nextVote    time.Duration // when it may call one
	nextRequest time.Duration // of the clients that have left

	tank       *tank.State // as it was given up; nil once another has been taken
	tankLeftAt time.Duration
}

// traceOf returns a copy, which is zero for a stranger.
func (m *Match) traceOf(from netip.Addr) trace {
	if t := m.traces[address.Household(from)]; t != nil {
		return *t
	}
	return trace{}
}

// note returns a trace to write in, and forgets those in which everything has run out.
func (m *Match) note(from netip.Addr) *trace {
	now, household := m.options.Now(), address.Household(from)
	if m.traces[household] == nil {
		maps.DeleteFunc(m.traces, func(_ netip.Prefix, t *trace) bool { return now-t.notedAt > barredFor })
		m.traces[household] = new(trace)
	}
	m.traces[household].notedAt = now
	return m.traces[household]
}

func (m *Match) checkBar(from netip.Addr) *wire.Goodbye {
	if m.options.Now() < m.traceOf(from).barredUntil {
		return wire.Refuse(pb.Cause_CAUSE_KICKED, "you were voted out of this match a moment ago")
	}
	return nil
}

// seatCount is how many seats each household has in all of a hub's matches. Held seats count
// too, or one client could fill a server by joining and vanishing.
type seatCount struct {
	limit int // 0 is none

	mu   sync.Mutex
	held map[netip.Prefix]int
}

func (s *seatCount) check(from netip.Addr) *wire.Goodbye {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.limit > 0 && s.held[address.Household(from)] >= s.limit {
		return wire.Refuse(pb.Cause_CAUSE_FULL, "your address has its limit of %d seats on this server", s.limit)
	}
	return nil
}

func (s *seatCount) add(household netip.Prefix, seats int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held[household] += seats; s.held[household] == 0 {
		delete(s.held, household)
	}
}

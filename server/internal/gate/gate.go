// Package gate decides who gets as far as a hello: it limits connections, and wrong passwords.
package gate

import (
	"net/netip"
	"sync"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/address"
	"tankarena/shared/wire"
)

// Gate counts connections, in all and by household.
type Gate struct {
	maxTotal, maxPerAddress int
	arrivals                *buckets // nil unless they are limited

	mu    sync.Mutex
	total int
	open  map[netip.Prefix]int
}

// New returns a gate. A maxPerAddress of 0 lifts the limits on a single address.
func New(maxTotal, maxPerAddress int) *Gate {
	return &Gate{maxTotal: maxTotal, maxPerAddress: maxPerAddress, open: map[netip.Prefix]int{}}
}

// LimitArrivals lets a whole household come twice at once, and then four a second.
// Each arrival is sent the map, so coming and going costs more than staying.
func (g *Gate) LimitArrivals(now func() time.Duration) {
	if g.maxPerAddress > 0 {
		g.arrivals = newBuckets(time.Second/4, 2*g.maxPerAddress, now)
	}
}

// Enter counts a connection until Exit, or refuses it.
func (g *Gate) Enter(from netip.Addr) *wire.Goodbye {
	household := address.Household(from)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.total >= g.maxTotal:
		return wire.Refuse(pb.Cause_CAUSE_FULL, "the server is full: it has its limit of %d connections", g.maxTotal)
	case g.maxPerAddress > 0 && g.open[household] >= g.maxPerAddress:
		return wire.Refuse(pb.Cause_CAUSE_FULL, "your address has its limit of %d connections to this server", g.maxPerAddress)
	case g.arrivals != nil && !g.arrivals.take(household):
		return wire.Refuse(pb.Cause_CAUSE_FLOOD, "your address connects too often: wait a few seconds")
	}
	g.total++
	g.open[household]++
	return nil
}

// Exit ends what Enter began.
func (g *Gate) Exit(from netip.Addr) {
	household := address.Household(from)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.total--
	if g.open[household]--; g.open[household] == 0 {
		delete(g.open, household)
	}
}

// Connections returns how many are open.
func (g *Gate) Connections() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.total
}

// Guesses slows down the guessing of passwords: a household gets 10 wrong ones, then one every 6 s.
type Guesses struct{ wrong *buckets }

// NewGuesses returns a limiter with nothing counted.
func NewGuesses(now func() time.Duration) *Guesses {
	return &Guesses{newBuckets(6*time.Second, 10, now)}
}

// Check refuses an address that has used up its guesses. Call it before looking at a password.
func (g *Guesses) Check(from netip.Addr) *wire.Goodbye {
	if g.wrong.empty(address.Household(from)) {
		return wire.Refuse(pb.Cause_CAUSE_FLOOD, "too many wrong passwords came from your address: wait a few seconds")
	}
	return nil
}

// Wrong counts a wrong password.
func (g *Guesses) Wrong(from netip.Addr) { g.wrong.take(address.Household(from)) }

package match

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/shared/wire"
)

// Shutdown is the goodbye of a server that stops.
var Shutdown = wire.Refuse(pb.Cause_CAUSE_SHUTDOWN, "the server is shutting down")

var faultGoodbye = wire.Refuse(pb.Cause_CAUSE_FAULT, "a fault in the server ended this match")

// Options are a hub's settings.
type Options struct {
	Default        Plan // for the matches that open on demand; the hub names them
	Standing       []Plan
	MaxMatches     int
	MaxPerAddress  int // seats that one household may hold; 0 is no limit
	SpectatorDelay time.Duration
	Host           string                      // the name of a player who cannot be voted out, or empty
	Record         func(match string) Recorder // nil records nothing
	FrameTook      func(time.Duration)         // nil, or told how long each frame of all the matches took
	Now            func() time.Duration
	Log            *slog.Logger
}

// Hub is all the matches of one server. It is a feed.Host.
type Hub struct {
	options Options
	wake    chan struct{}
	seats   seatCount
	running atomic.Bool // Run has been called

	drained     chan struct{}
	drainedOnce sync.Once

	// listed is replaced under mu and never changed in place, so the tick need not wait for a crowd of joins.
	listed atomic.Pointer[[]*Match]

	mu       sync.Mutex // taken before a match's, never after
	opened   uint64
	draining bool

	// These belong to whoever calls Step.
	dueAt   time.Duration
	resting bool
}

// NewHub returns a hub with its standing matches open.
func NewHub(options Options) *Hub {
	h := &Hub{options: options, wake: make(chan struct{}, 1), drained: make(chan struct{}), resting: true}
	h.seats = seatCount{limit: options.MaxPerAddress, held: map[netip.Prefix]int{}}
	var standing []*Match
	for _, plan := range options.Standing {
		standing = append(standing, h.newMatch(plan, true))
	}
	h.setMatches(standing)
	return h
}

func (h *Hub) matches() []*Match { return *h.listed.Load() }

func (h *Hub) setMatches(matches []*Match) { h.listed.Store(&matches) }

// Join seats a client in the match that it names, the one that holds its token's seat,
// or the fullest with room.
func (h *Hub) Join(link feed.Link, hello wire.Hello, from netip.Addr) (feed.Guest, *wire.Goodbye) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forgetEnded()
	guest, refusal := h.join(link, hello, from)
	if guest == nil {
		// With no refusal either, the match has just met a fault.
		return nil, cmp.Or(refusal, faultGoodbye)
	}
	select {
	case h.wake <- struct{}{}:
	default:
	}
	return guest, nil
}

func (h *Hub) join(link feed.Link, hello wire.Hello, from netip.Addr) (*visit, *wire.Goodbye) {
	if hello.Token != "" {
		for _, m := range h.matches() {
			if hello.Match != "" && hello.Match != m.plan.Name {
				continue
			}
			if guest := m.readmit(link, hello.Token, from); guest != nil {
				return guest, nil
			}
		}
		return nil, wire.Refuse(pb.Cause_CAUSE_EXPIRED, "the link was lost, and the server no longer holds the seat")
	}
	if h.draining {
		return nil, Shutdown
	}
	if refusal := h.seats.check(from); refusal != nil && !hello.Spectate {
		return nil, refusal
	}
	if hello.Match == "" {
		return h.joinAny(link, hello, from)
	}
	m := h.find(hello.Match)
	if m == nil {
		return nil, wire.Refuse(pb.Cause_CAUSE_NO_MATCH, "the server has no match named %s", hello.Match)
	}
	if refusal := feed.CheckPassword(m.plan.Password, hello.Password); refusal != nil {
		return nil, refusal
	}
	return m.admit(link, hello, from)
}

// joinAny passes over the matches that have a password of their own: those are joined by name.
func (h *Hub) joinAny(link feed.Link, hello wire.Hello, from netip.Addr) (*visit, *wire.Goodbye) {
	if refusal := feed.CheckPassword(h.options.Default.Password, hello.Password); refusal != nil {
		return nil, refusal
	}
	type choice struct {
		match *Match
		seats int32
	}
	var choices []choice
	for _, m := range h.matches() {
		if m.plan.Password == h.options.Default.Password && (hello.Spectate || !m.full()) {
			choices = append(choices, choice{m, m.seated.Load()})
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.seats, a.seats) })
	for _, c := range choices {
		if guest, _ := c.match.admit(link, hello, from); guest != nil {
			return guest, nil
		}
	}
	if len(h.matches()) >= h.options.MaxMatches {
		return nil, wire.Refuse(pb.Cause_CAUSE_FULL, "the server is full: no match has a seat for you")
	}
	// It is listed only once it has its client, as the tick ends an empty match.
	m := h.open()
	guest, refusal := m.admit(link, hello, from)
	h.setMatches(append(slices.Clip(h.matches()), m))
	return guest, refusal
}

func (h *Hub) open() *Match {
	plan := h.options.Default
	for number := 1; plan.Name == "" || h.find(plan.Name) != nil; number++ {
		plan.Name = fmt.Sprintf("arena-%d", number)
	}
	plan.Seed += h.opened
	h.opened++
	return h.newMatch(plan, false)
}

func (h *Hub) find(name string) *Match {
	for _, m := range h.matches() {
		if m.plan.Name == name {
			return m
		}
	}
	return nil
}

// Channels returns what spectators may see of each match.
func (h *Hub) Channels() (channels []*feed.Channel) {
	for _, m := range h.matches() {
		channels = append(channels, m.channel)
	}
	return channels
}

// Channel returns what spectators may see of one match, or nil.
func (h *Hub) Channel(name string) *feed.Channel {
	if m := h.find(name); m != nil {
		return m.channel
	}
	return nil
}

// locked calls do with the match's lock, unless the match has ended.
func (m *Match) locked(do func()) {
	m.mu.Lock()
	defer m.unlock()
	if !m.ended {
		do()
	}
}

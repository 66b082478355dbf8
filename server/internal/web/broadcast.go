package web

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"tankarena/server/internal/feed"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const (
	framesPerEdition = 3 // of the match's; the page blends between 10 editions a second
	killsShown       = 6
	killTicks        = 8 * tank.TickRate // for which a kill stays in the feed
)

// edition is one moment of a match as events, which all its viewers share. It never changes.
type edition struct {
	setup, scores, frame []byte
	outdated             chan struct{} // closed once there is a newer one
}

// broadcast encodes one match for its viewers. It exists only while there are any.
type broadcast struct {
	onAir   context.Context // ends with the match
	stop    context.CancelFunc
	viewers int // guarded by broadcasts.mu
	latest  atomic.Pointer[edition]

	// The match only copies into these, and another goroutine encodes.
	due    chan struct{}
	mu     sync.Mutex
	frames int
	taken  moment
}

// moment is a snapshot with all that happened since the last one.
type moment struct {
	setup    *game.Setup
	snapshot game.Snapshot
	events   game.Events
}

// tap runs in the match's own time.
func (b *broadcast) tap(_ []byte, after *wire.Stream) {
	b.mu.Lock()
	defer b.mu.Unlock()
	events := &b.taken.events
	events.Launches = append(events.Launches, after.Events.Launches...)
	events.Impacts = append(events.Impacts, after.Events.Impacts...)
	b.taken.setup = after.Setup
	b.taken.snapshot.CopyFrom(&after.Snapshot)
	if b.frames++; b.frames%framesPerEdition == 1 {
		select {
		case b.due <- struct{}{}:
		default:
		}
	}
}

// take swaps a spent moment for the one that is due.
func (b *broadcast) take(spent *moment) {
	spent.events.Clear()
	b.mu.Lock()
	defer b.mu.Unlock()
	*spent, b.taken = b.taken, *spent
	select {
	case <-b.due: // for the moment just taken
	default:
	}
}

func (b *broadcast) run(channel *feed.Channel) {
	defer b.stop()
	defer channel.Watch(b.tap)()
	var now moment
	var kills []kill
	var shown *game.Setup
	for {
		select {
		case <-b.onAir.Done():
			return
		case <-channel.Ended():
			return
		case <-b.due:
		}
		b.take(&now)
		kills = now.recentKills(kills)
		last := b.latest.Load()
		next := &edition{last.setup, scoresEvent(now.setup, &now.snapshot, kills), frameEvent(&now.setup.Tuning, &now.snapshot, &now.events), make(chan struct{})}
		if now.setup != shown {
			shown, next.setup = now.setup, setupEvent(now.setup)
		}
		if bytes.Equal(next.scores, last.scores) {
			next.scores = last.scores // so that each viewer's comparison is of pointers
		}
		b.latest.Store(next)
		close(last.outdated)
	}
}

// recentKills adds the moment's kills to the earlier ones, and drops the old.
func (m *moment) recentKills(earlier []kill) []kill {
	kills := append([]kill{}, earlier...)
	for _, impact := range m.events.Impacts {
		by, victim := m.snapshot.Member(impact.Shell.Owner), m.snapshot.Member(impact.Victim)
		if impact.Fatal && by != nil && victim != nil {
			kills = append(kills, kill{m.snapshot.Tick, identify(&by.Profile), identify(&victim.Profile)})
		}
	}
	kills = slices.DeleteFunc(kills, func(k kill) bool { return k.Tick < m.snapshot.Tick-killTicks || k.Tick > m.snapshot.Tick })
	return kills[max(len(kills)-killsShown, 0):]
}

// broadcasts are those that have viewers.
type broadcasts struct {
	mu        sync.Mutex
	byChannel map[*feed.Channel]*broadcast
}

// join returns a channel's broadcast, which the first viewer starts and the last to leave stops.
func (all *broadcasts) join(channel *feed.Channel) (b *broadcast, leave func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if b = all.byChannel[channel]; b == nil {
		b = &broadcast{due: make(chan struct{}, 1)}
		b.onAir, b.stop = context.WithCancel(context.Background())
		b.latest.Store(&edition{outdated: make(chan struct{})})
		all.byChannel[channel] = b
		go b.run(channel)
	}
	b.viewers++
	return b, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if b.viewers--; b.viewers == 0 {
			b.stop()
			delete(all.byChannel, channel)
		}
	}
}

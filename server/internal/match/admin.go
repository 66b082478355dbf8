package match

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// What a host can see and do. Where a method takes the name of a match, an empty one means all.

// Status is a match as its host sees it: live, and with addresses.
type Status struct {
	Name    string
	Map     string
	Rules   game.Rules
	Round   int32
	Clients []ClientStatus // by name
}

// ClientStatus is a player or a spectator.
type ClientStatus struct {
	Name      string
	Address   netip.Addr
	Spectator bool
	Connected bool // false while a lost player's seat is held
	Ping      time.Duration
	Score     int32
	Wins      int32
}

// Status returns every match.
func (h *Hub) Status() (all []Status) {
	_ = h.each("", func(m *Match) {
		status := Status{Name: m.plan.Name, Map: m.setup.World.Name, Rules: m.plan.Rules, Round: m.game.Snapshot().Round.Number}
		for c := range m.clients {
			status.Clients = append(status.Clients, m.clientStatus(c))
		}
		all = append(all, status)
	})
	for _, status := range all {
		slices.SortFunc(status.Clients, func(a, b ClientStatus) int { return strings.Compare(a.Name, b.Name) })
	}
	return all
}

func (m *Match) clientStatus(c *client) ClientStatus {
	status := ClientStatus{Name: c.name, Address: c.from, Spectator: c.tank == game.Nobody, Connected: c.viewer != nil}
	if status.Connected {
		status.Ping = c.viewer.Link.Ping()
	}
	if member := m.game.Snapshot().Member(c.tank); member != nil {
		status.Score, status.Wins = member.Score, member.Wins
	}
	return status
}

// Say shows a line from the server to every client, at once even for delayed spectators.
func (h *Hub) Say(match, text string) error {
	return h.each(match, func(m *Match) { m.tellAll(text) })
}

func (m *Match) tellAll(text string) {
	chat := game.Chat{Text: wire.CleanText(text)}
	for c := range m.clients {
		if c.viewer != nil {
			c.viewer.Whisper(chat)
		}
	}
}

// Kick removes the clients that pick chooses, with their seats, and returns them.
func (h *Hub) Kick(match string, pick func(ClientStatus) bool, goodbye *wire.Goodbye) (kicked []ClientStatus, err error) {
	err = h.each(match, func(m *Match) {
		for c := range m.clients {
			if status := m.clientStatus(c); pick(status) {
				m.remove(c, goodbye)
				kicked = append(kicked, status)
			}
		}
	})
	return kicked, err
}

// ChangeMap starts a new game on a stage. The rotation goes on afterwards from where it was.
func (h *Hub) ChangeMap(match string, stage Stage) error {
	return h.each(match, func(m *Match) {
		m.flush()
		m.changeMap(stage)
	})
}

// NextMap moves the rotation on.
func (h *Hub) NextMap(match string) error {
	return h.each(match, func(m *Match) {
		m.flush()
		m.nextMap()
	})
}

// Restart clears scores and wins, and respawns every tank.
func (h *Hub) Restart(match string) error {
	return h.each(match, func(m *Match) {
		m.flush()
		m.game.Restart()
		m.startedAfresh()
		m.encoder = wire.NewEncoder(m.setup) // shells vanished, which only a keyframe can say
	})
}

// Drain refuses newcomers, and ends each match when its round is over or its players are gone.
func (h *Hub) Drain() {
	h.mu.Lock()
	h.draining = true
	h.mu.Unlock()
	_ = h.each("", func(m *Match) {
		if !m.draining {
			m.draining = true
			m.tellAll("the server shuts down after this round")
		}
	})
}

// Drained is closed once the last match has ended after Drain.
func (h *Hub) Drained() <-chan struct{} { return h.drained }

// Close ends every match at once, and refuses newcomers.
func (h *Hub) Close() {
	h.Drain()
	_ = h.each("", func(m *Match) { m.end(Shutdown) })
	h.sweep()
}

func (h *Hub) each(name string, do func(*Match)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if name != "" && h.find(name) == nil {
		return fmt.Errorf("the server has no match named %q", name)
	}
	for _, m := range h.matches() {
		if name == "" || m.plan.Name == name {
			m.locked(func() { do(m) })
		}
	}
	return nil
}

package relay

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"tankarena/server/internal/feed"
	"tankarena/server/internal/match"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// Roster is a relay that knows who watches, so that a host can administer it like a hub.
type Roster struct {
	*Relay
	guests map[*guest]struct{} // under the relay's lock
}

// NewRoster takes a relay that has no spectators yet.
func NewRoster(r *Relay) *Roster { return &Roster{r, map[*guest]struct{}{}} }

type guest struct {
	*spectator
	roster *Roster
	name   string
	from   netip.Addr
}

// Join takes in a spectator.
func (r *Roster) Join(link feed.Link, hello wire.Hello, from netip.Addr) (feed.Guest, *wire.Goodbye) {
	joined, refusal := r.Relay.Join(link, hello, from)
	if refusal != nil {
		return nil, refusal
	}
	g := &guest{joined.(*spectator), r, hello.Name, from}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.guests[g] = struct{}{}
	return g, nil
}

func (g *guest) Leave(forGood bool) {
	g.spectator.Leave(forGood)
	g.relay.mu.Lock()
	defer g.relay.mu.Unlock()
	delete(g.roster.guests, g)
}

func (g *guest) status() match.ClientStatus {
	return match.ClientStatus{Name: g.name, Address: g.from, Spectator: true, Connected: true, Ping: g.viewer.Link.Ping()}
}

// Status returns the one match, with the relay's own spectators.
func (r *Roster) Status() []match.Status {
	status := match.Status{Name: r.channel.Name()}
	r.channel.Look(func(s *wire.Stream) {
		status.Map, status.Rules, status.Round = s.Setup.World.Name, s.Setup.Rules, s.Snapshot.Round.Number
	})
	_ = r.each("", func(g *guest) { status.Clients = append(status.Clients, g.status()) })
	slices.SortFunc(status.Clients, func(a, b match.ClientStatus) int { return strings.Compare(a.Name, b.Name) })
	return []match.Status{status}
}

// Say shows a line to the relay's spectators.
func (r *Roster) Say(name, text string) error {
	return r.each(name, func(g *guest) { g.viewer.Whisper(game.Chat{Text: wire.CleanText(text)}) })
}

// Kick disconnects the spectators that pick chooses, and returns them.
func (r *Roster) Kick(name string, pick func(match.ClientStatus) bool, goodbye *wire.Goodbye) (kicked []match.ClientStatus, err error) {
	err = r.each(name, func(g *guest) {
		if status := g.status(); pick(status) {
			g.viewer.Link.Close(goodbye)
			delete(r.guests, g)
			kicked = append(kicked, status)
		}
	})
	return kicked, err
}

func (r *Roster) each(name string, do func(*guest)) error {
	if name != "" && name != r.channel.Name() {
		return fmt.Errorf("this relay shows only the match %s", r.channel.Name())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for g := range r.guests {
		do(g)
	}
	return nil
}

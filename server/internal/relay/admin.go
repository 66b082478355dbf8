package relay

import (
	"fmt"
	"slices"
	"strings"

	"tankarena/server/internal/match"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// What a host can see and do, as on a hub.

func (s *spectator) status() match.ClientStatus {
	return match.ClientStatus{Name: s.name, Address: s.from, Spectator: true, Connected: true, Ping: s.viewer.Link.Ping()}
}

// Status returns the one match, with the relay's own spectators.
func (r *Relay) Status() []match.Status {
	status := match.Status{Name: r.channel.Name()}
	r.channel.Look(func(now *wire.Stream) {
		status.Map, status.Rules, status.Round = now.Setup.World.Name, now.Setup.Rules, now.Snapshot.Round.Number
	})
	_ = r.each("", func(s *spectator) { status.Clients = append(status.Clients, s.status()) })
	slices.SortFunc(status.Clients, func(a, b match.ClientStatus) int { return strings.Compare(a.Name, b.Name) })
	return []match.Status{status}
}

// Say shows a line to the relay's spectators.
func (r *Relay) Say(name, text string) error {
	return r.each(name, func(s *spectator) { s.viewer.Whisper(game.Chat{Text: wire.CleanText(text)}) })
}

// Kick disconnects the spectators that pick chooses, and returns them.
func (r *Relay) Kick(name string, pick func(match.ClientStatus) bool, goodbye *wire.Goodbye) (kicked []match.ClientStatus, err error) {
	err = r.each(name, func(s *spectator) {
		if status := s.status(); pick(status) {
			s.viewer.Link.Close(goodbye)
			delete(r.spectators, s)
			kicked = append(kicked, status)
		}
	})
	return kicked, err
}

func (r *Relay) each(name string, do func(*spectator)) error {
	if name != "" && name != r.channel.Name() {
		return fmt.Errorf("this relay shows only the match %s", r.channel.Name())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for s := range r.spectators {
		do(s)
	}
	return nil
}

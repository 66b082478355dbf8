package relay

import (
	"net/netip"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// Join takes in a spectator.
func (r *Relay) Join(link feed.Link, hello wire.Hello, from netip.Addr) (feed.Guest, *wire.Goodbye) {
	switch refusal := feed.CheckPassword(r.hello.Password, hello.Password); {
	case !hello.Spectate:
		return nil, wire.Refuse(pb.Cause_CAUSE_NO_MATCH, "this is a relay, which has no seats: spectate instead")
	case hello.Match != "" && hello.Match != r.channel.Name():
		return nil, wire.Refuse(pb.Cause_CAUSE_NO_MATCH, "this relay shows only the match %s", r.channel.Name())
	case refusal != nil:
		return nil, refusal
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended != nil {
		return nil, r.ended
	}
	s := &spectator{relay: r, name: hello.Name, from: from, viewer: feed.Viewer{Link: link}}
	// A source that is still waiting out its delay sends nothing for the seat to travel with.
	seat := &wire.Seat{Match: r.channel.Name(), Delay: r.delay + r.channel.Delay()}
	link.Send(new(wire.EnvelopeEncoder).Append(nil, &wire.Envelope{Seat: seat}))
	r.channel.Audience.Add(&s.viewer)
	r.spectators[s] = struct{}{}
	return s, nil
}

type spectator struct {
	relay  *Relay
	name   string
	from   netip.Addr
	viewer feed.Viewer
}

// Control does nothing: a spectator has no tank.
func (s *spectator) Inbox() *feed.Inbox { return nil }

func (s *spectator) Control(wire.Controls, time.Duration) {}

func (s *spectator) Ask(*wire.Request) {
	s.relay.mu.Lock()
	defer s.relay.mu.Unlock()
	s.viewer.Whisper(game.Chat{Text: "this is a relay, which has no chat, votes or seats"})
}

func (s *spectator) Leave(bool) {
	s.relay.mu.Lock()
	defer s.relay.mu.Unlock()
	s.relay.channel.Audience.Remove(&s.viewer)
	delete(s.relay.spectators, s)
}

package match

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/shared/game"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

const (
	// Chat, votes and changes of seat reach everyone. A client gets a burst of them, then one a second.
	requestBurst = 5
	requestEvery = time.Second
	// chatsPerFrame bounds what a crowd of spectators can say at once.
	chatsPerFrame = 8
)

// visit is one connection of a client: the feed.Guest of a match.
type visit struct {
	match  *Match
	client *client
	viewer *feed.Viewer
}

// over reports whether the match has closed this connection, or given its seat to another.
func (v *visit) over() bool { return v.match.ended || v.client.viewer != v.viewer }

// Inbox is nil under a hub that is stepped by hand, as the next frame may never come.
func (v *visit) Inbox() *feed.Inbox {
	if !v.match.running.Load() {
		return nil
	}
	return v.match.inbox
}

func (v *visit) Control(controls wire.Controls, age time.Duration) {
	m, c := v.match, v.client
	m.mu.Lock()
	defer m.unlock()
	if v.over() || c.tank == game.Nobody {
		return
	}
	now := m.game.Snapshot()
	c.heardAt = now.Tick
	c.commands.add(controls, now.Tick, m.dueAt-m.options.Now()+age, &now.Member(c.tank).Tank)
}

func (v *visit) Ask(request *wire.Request) {
	v.match.mu.Lock()
	defer v.match.unlock()
	if v.over() {
		return
	}
	if err := v.match.grant(v.client, request); err != nil {
		v.viewer.Whisper(game.Chat{Text: err.Error()})
	}
}

func (v *visit) Leave(forGood bool) {
	m, c := v.match, v.client
	m.mu.Lock()
	defer m.unlock()
	switch {
	case v.over():
	case forGood || c.tank == game.Nobody:
		m.remove(c, Shutdown) // the link is closed already, and keeps its own reason
	default:
		m.disconnect(c, Shutdown)
	}
}

// grant carries out a request, or returns the line that tells the client why not.
func (m *Match) grant(c *client, request *wire.Request) error {
	switch request.Action {
	case pb.Action_ACTION_ENTER_ROOM:
		return m.askPortal(c, world.Mirror)
	case pb.Action_ACTION_LEAVE_ROOM:
		return m.askPortal(c, world.Arena)
	}
	if !c.allowRequest(m.options.Now()) {
		return errors.New("slow down: wait a second")
	}
	switch request.Action {
	case pb.Action_ACTION_SAY, pb.Action_ACTION_SAY_TO_TEAM:
		return m.say(c, request.Text, request.Action == pb.Action_ACTION_SAY_TO_TEAM)
	case pb.Action_ACTION_TAKE_SEAT:
		return m.takeSeat(c)
	case pb.Action_ACTION_GIVE_UP_SEAT:
		if c.tank != game.Nobody {
			m.unseat(c)
			m.welcome(c)
		}
		return nil
	case pb.Action_ACTION_CALL_VOTE:
		return m.callVote(c, request.Motion, request.Target)
	}
	return m.castVote(c, request.Action == pb.Action_ACTION_VOTE_YES)
}

func (c *client) allowRequest(now time.Duration) bool {
	if c.nextRequest > now+(requestBurst-1)*requestEvery {
		return false
	}
	c.nextRequest = max(c.nextRequest, now) + requestEvery
	return true
}

func (m *Match) askPortal(c *client, to world.Dimension) error {
	if !m.plan.Rules.PortalKeys {
		return errors.New("the host has turned the portal keys off")
	}
	if c.tank != game.Nobody {
		m.game.AskPortal(c.tank, to)
	}
	return nil
}

func (m *Match) takeSeat(c *client) error {
	switch refusal := cmp.Or(m.checkBar(c.from), m.allSeats.check(c.from)); {
	case c.tank != game.Nobody:
		return nil
	case refusal != nil:
		return refusal
	case m.draining:
		return Shutdown
	case m.full():
		return fmt.Errorf("all %d seats are taken", len(m.seats))
	}
	m.seat(c)
	return nil
}

func (m *Match) say(c *client, text string, teamOnly bool) error {
	if text == "" {
		return nil
	}
	now, events := m.game.Snapshot(), m.game.Events()
	chat := game.Chat{From: c.tank, Name: c.name, Text: text, TeamOnly: teamOnly}
	if c.tank == game.Nobody && m.channel.Delay() > 0 {
		chat.TeamOnly = true // they talk of the past, and would wait out the delay to see their own lines
	}
	if !chat.TeamOnly {
		if len(events.Chats) >= chatsPerFrame {
			return errors.New("too many are talking at once: say it again")
		}
		events.Chats = append(events.Chats, chat)
		return nil
	}

	const stands = game.Team(-1)
	side := func(c *client) game.Team {
		if c.tank == game.Nobody {
			return stands
		}
		return now.Member(c.tank).Team
	}
	team := side(c)
	if team == game.NoTeam {
		return errors.New("this match has no teams, so nobody heard that")
	}
	for other := range m.clients {
		if other.viewer != nil && side(other) == team {
			other.viewer.Whisper(chat)
		}
	}
	return nil
}

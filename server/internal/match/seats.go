package match

import (
	"crypto/rand"
	"crypto/subtle"
	"net/netip"
	"slices"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/address"
	"tankarena/server/internal/feed"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// client is a player or a spectator. A player's outlasts its connection while the seat is held.
type client struct {
	name   string
	from   netip.Addr
	viewer *feed.Viewer // nil while the link is lost

	tank      game.TankID  // Nobody for a spectator
	household netip.Prefix // that the seat counts against, wherever its token goes
	token     string
	commands  commands
	heardAt   int64 // tick
	away      bool

	nextRequest time.Duration // see allowRequest
}

// admit takes in a newcomer.
func (m *Match) admit(link feed.Link, hello wire.Hello, from netip.Addr) (guest *visit, refusal *wire.Goodbye) {
	m.mu.Lock()
	defer m.unlock()
	switch barred := m.checkBar(from); {
	case m.ended:
		return nil, wire.Refuse(pb.Cause_CAUSE_NO_MATCH, "the match %s has just ended", m.plan.Name)
	case barred != nil:
		return nil, barred
	case !hello.Spectate && m.full():
		return nil, wire.Refuse(pb.Cause_CAUSE_FULL, "the match %s is full: all %d seats are taken", m.plan.Name, len(m.seats))
	}
	c := &client{name: m.claimName(hello.Name), from: from, viewer: &feed.Viewer{Link: link}, nextRequest: m.traceOf(from).nextRequest}
	m.clients[c] = struct{}{}
	if hello.Spectate {
		m.welcome(c)
	} else {
		m.seat(c)
	}
	m.log.Info("joined", "name", c.name, "address", from, "spectator", hello.Spectate)
	return &visit{m, c, c.viewer}, nil
}

// readmit gives a seat back to the holder of its token. It returns nil if there is no such seat here.
func (m *Match) readmit(link feed.Link, token string, from netip.Addr) *visit {
	m.mu.Lock()
	defer m.unlock()
	i := slices.IndexFunc(m.seats, func(c *client) bool { return subtle.ConstantTimeCompare([]byte(c.token), []byte(token)) == 1 })
	if i < 0 || m.ended {
		return nil
	}
	c := m.seats[i]
	// The old socket may be half open, with neither end aware.
	m.disconnect(c, wire.Refuse(pb.Cause_CAUSE_REPLACED, "another connection has taken this seat"))
	c.viewer, c.from = &feed.Viewer{Link: link}, from
	m.welcome(c)
	m.log.Info("reconnected", "name", c.name, "address", from)
	return &visit{m, c, c.viewer}
}

func (m *Match) full() bool { return m.seated.Load() >= m.plan.Rules.MaxPlayers }

// claimName returns the name, with a number if it is taken.
func (m *Match) claimName(wanted string) string {
	taken := func(name string) bool {
		key := wire.NameKey(name)
		return m.names[key] || slices.ContainsFunc(m.game.Snapshot().Members, func(other game.Member) bool {
			return other.Kind != game.Human && wire.NameKey(other.Name) == key
		})
	}
	name := wanted
	for number := 2; taken(name); number++ {
		if number > 9 {
			// A crowd of one name is not counted through from the start each time.
			m.numbered = max(m.numbered+1, number)
			number = m.numbered
		}
		name = wire.NumberName(wanted, number)
	}
	m.names[wire.NameKey(name)] = true
	return name
}

// seat gives a connected client a tank.
func (m *Match) seat(c *client) {
	c.tank, c.token, c.away = m.game.Join(c.name), rand.Text(), false
	c.heardAt, c.household = m.game.Snapshot().Tick, address.Household(c.from)
	m.seats = append(m.seats, c)
	m.countSeat(c, 1)
	t := m.note(c.from)
	if gone := m.options.Now() - t.tankLeftAt; t.tank != nil && gone <= wire.SeatHeldFor {
		m.game.Resume(c.tank, t.tank, int32(ticksIn(gone)))
	}
	t.tank = nil
	if m.recorder == nil && m.options.Record != nil {
		m.recorder = m.options.Record(m.plan.Name)
	}
	m.welcome(c)
}

func (m *Match) unseat(c *client) {
	if c.tank == game.Nobody {
		return
	}
	t := m.note(c.from)
	t.tank, t.tankLeftAt = new(m.game.Leave(c.tank)), m.options.Now()
	m.countSeat(c, -1)
	m.dropFromVote(c.tank)
	m.playUntilShown()
	m.seats = slices.DeleteFunc(m.seats, func(other *client) bool { return other == c })
	c.tank, c.token = game.Nobody, ""
}

func (m *Match) countSeat(c *client, change int) {
	m.seated.Add(int32(change))
	m.allSeats.add(c.household, change)
}

// welcome puts a connected client in the audience for its role, and tells it so.
func (m *Match) welcome(c *client) {
	m.leaveAudience(c)
	seat := &wire.Seat{Match: m.plan.Name, Tank: c.tank, Token: c.token}
	c.viewer.Envelope.Seat = seat
	if c.tank == game.Nobody {
		seat.Delay = m.channel.Delay()
		m.channel.Audience.Add(c.viewer)
		return
	}
	state := &m.game.Snapshot().Member(c.tank).Tank
	c.commands = commands{}
	c.commands.current.AimYaw, c.commands.current.AimPitch = state.AimYaw, state.AimPitch
	m.players.Add(c.viewer)
}

func (m *Match) leaveAudience(c *client) {
	m.players.Remove(c.viewer)
	m.channel.Audience.Remove(c.viewer)
}

// disconnect closes a client's connection, if it has one, but holds its seat.
func (m *Match) disconnect(c *client, goodbye *wire.Goodbye) {
	if c.viewer != nil {
		c.viewer.Link.Close(goodbye)
		m.leaveAudience(c)
		c.viewer = nil
	}
}

// remove ends all that a client has in the match.
func (m *Match) remove(c *client, goodbye *wire.Goodbye) {
	m.disconnect(c, goodbye)
	m.unseat(c)
	t := m.note(c.from)
	t.nextRequest = max(t.nextRequest, c.nextRequest)
	delete(m.clients, c)
	delete(m.names, wire.NameKey(c.name))
}

// checkSilence takes the tanks of silent players off the field, and in the end frees their seats.
func (m *Match) checkSilence(tick int64) {
	for _, c := range slices.Backward(m.seats) {
		silence := wire.TickTime(tick - c.heardAt)
		if silence > wire.SeatHeldFor {
			m.log.Info("seat given up", "name", c.name)
			m.remove(c, wire.Refuse(pb.Cause_CAUSE_EXPIRED, "no controls came for %.0f s, so the seat was given up", wire.SeatHeldFor.Seconds()))
		} else if away := silence > wire.AwayAfter; away != c.away {
			c.away = away
			m.game.SetAway(c.tank, away)
		}
	}
}

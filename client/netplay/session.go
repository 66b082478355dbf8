package netplay

import (
	"errors"
	"math"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const (
	framePeriod = time.Second / wire.FrameRate
	// lostAfter is the gap between frames from which the link shows as lost.
	lostAfter = time.Second
	// controlsLast is how long controls hold when nobody renews them, as behind a blocked window.
	controlsLast = 2 * time.Second
)

// Session is one client's side of a match, with no socket, goroutine or clock of its own:
// its caller hands it messages and the time. Its zero value is ready.
type Session struct {
	// Tap, if set, sees each public message.
	Tap wire.Tap

	seat     wire.Seat
	stream   wire.Stream
	timeline Timeline
	link     Link
	frameAt  time.Duration // when the last one came
	behind   steeredOffset // frames arrive this long after their time on the match clock
	outbox   [][]byte

	// A player's.
	driving    bool          // the own tank has been seen since the seat was given
	ahead      steeredOffset // commands must leave this long before their time on the match clock
	predictor  predictor
	gunner     gunner
	controls   tank.Input
	controlsAt time.Duration
	tapped     bool // fire has been down since the last tick
	sent       wire.Controls
	dueAt      [keptCommands]dueTime // by tick
}

// dueTime is when the controls for a tick were due to leave.
type dueTime struct {
	tick int64
	at   time.Duration
}

// Receive takes a message from the server. Any error is a *wire.Goodbye.
func (s *Session) Receive(now time.Duration, message []byte) error {
	err := s.receive(now, message)
	if _, explained := errors.AsType[*wire.Goodbye](err); err != nil && !explained {
		s.driving = false
		return wire.Refuse(pb.Cause_CAUSE_MALFORMED, "the server broke the protocol: %v", err)
	}
	return err
}

func (s *Session) receive(now time.Duration, message []byte) error {
	public, envelope, err := wire.Open(message)
	if err != nil {
		return err
	}
	s.Advance(now)
	if envelope.Seat != nil {
		s.sit(*envelope.Seat)
	}
	setup := s.stream.Setup
	hasFrame, err := s.stream.Apply(public)
	if err != nil {
		return err
	}
	if hasFrame {
		if s.stream.Setup == setup && envelope.Seat == nil {
			s.link.Bytes += int64(len(message))
		}
		s.takeFrame(now)
		if s.Tap != nil {
			s.Tap(public, &s.stream)
		}
	}
	if pace := envelope.Pace; pace.Tick != 0 && s.dueAt[pace.Tick%keptCommands].tick == pace.Tick {
		latest := s.dueAt[pace.Tick%keptCommands].at + pace.Slack
		s.ahead.add(now, wire.TickTime(pace.Tick)-latest)
	}
	s.timeline.addChats(envelope.Whispers)
	if envelope.Goodbye != nil {
		return envelope.Goodbye
	}
	return nil
}

// sit starts afresh in a new role, or in the old one on a new connection.
func (s *Session) sit(seat wire.Seat) {
	s.seat, s.timeline.own, s.link.SpectatorDelay = seat, seat.Tank, seat.Delay
	s.driving, s.behind, s.outbox = false, steeredOffset{}, nil
	s.timeline.restart()
}

func (s *Session) takeFrame(now time.Duration) {
	snapshot, physics := &s.stream.Snapshot, &s.stream.Setup.Physics
	s.link.Frames++
	s.frameAt = now
	s.behind.add(now, now-wire.TickTime(snapshot.Tick))
	s.timeline.Push(&s.stream)

	own := snapshot.Member(s.seat.Tank)
	if own == nil {
		s.driving = false
		return
	}
	if !s.driving {
		s.predictor, s.gunner, s.sent = predictor{}, gunner{}, wire.Controls{}
		if s.controlsAt == 0 {
			s.controls = tank.Input{AimYaw: own.Tank.AimYaw, AimPitch: own.Tank.AimPitch}
		}
	}
	// Frames overtake the own clock after a slow first one, or a sleep. Left behind them
	// it would make no commands, and so never hear that they are late.
	if !s.driving || s.commandTick(now) < float64(snapshot.Tick) {
		s.driving, s.dueAt = true, [keptCommands]dueTime{}
		s.ahead.assume(now, wire.TickTime(snapshot.Tick)-now+s.link.Ping+framePeriod/2)
	}
	if s.stream.Key {
		s.gunner.forgetUpTo(snapshot.Tick)
	}
	if s.predictor.confirm(physics, snapshot, own) {
		s.link.Corrections++
	}
	s.gunner.confirm(physics, own.ID, snapshot, &s.stream.Events, s.lag(now))
}

// SetControls sets what the player holds from now on. A tap of fire between two ticks still counts.
func (s *Session) SetControls(now time.Duration, controls tank.Input) {
	s.Advance(now)
	s.controls, s.controlsAt = controls.Clamped(), now
	s.tapped = s.driving && (s.tapped || controls.Fire)
}

// Ask queues a request.
func (s *Session) Ask(request wire.Request) { s.outbox = append(s.outbox, request.Encode()) }

// SetPing notes the round trip, which the connection measures.
func (s *Session) SetPing(ping time.Duration) { s.link.Ping = ping }

// Seat returns what the server last said that this client is.
func (s *Session) Seat() wire.Seat { return s.seat }

// Outgoing returns the messages to send, once.
func (s *Session) Outgoing() [][]byte {
	outbox := s.outbox
	s.outbox = nil
	return outbox
}

// Advance plays the own tank's ticks that have come due, and queues their commands.
// It returns the time until the next message may be due.
func (s *Session) Advance(now time.Duration) time.Duration {
	if !s.driving {
		return time.Second / 4
	}
	if now-s.controlsAt > controlsLast {
		s.controls = s.controls.Neutral()
	}
	p, clock := &s.predictor, s.commandTick(now)
	goal := min(int64(clock), p.confirmedTick+maxAhead)
	if goal < p.tick {
		p.rerunTo(goal)
	}
	for p.tick < goal {
		input := s.controls
		input.Fire, s.tapped = input.Fire || s.tapped, false
		held := p.command(p.tick).Fire
		if shell, fired := p.advance(input); fired && (!held || !s.gunner.awaits(p.physics, shell.Tick)) {
			shell.Owner = s.seat.Tank
			s.gunner.fire(p.physics, shell, s.lag(now))
		}
		if p.tick%wire.FrameTicks == 0 {
			s.queueControls(now, clock)
		}
	}
	return timeOf(wire.FrameTicks - math.Mod(max(clock, 0), wire.FrameTicks))
}

func (s *Session) queueControls(now time.Duration, clock float64) {
	p := &s.predictor
	controls := wire.Controls{Tick: p.tick, Lag: int32(s.lag(now) + 0.5)}
	changed := false
	for i := range controls.Commands {
		controls.Commands[i] = *p.command(p.tick - wire.FrameTicks + 1 + int64(i))
		changed = changed || controls.Commands[i] != s.sent.Commands[wire.FrameTicks-1]
	}
	// The server repeats the last command, so one that has not changed need not travel.
	if since := p.tick - s.sent.Tick; !changed && since > 0 && since < wire.HeartbeatTicks {
		return
	}
	s.sent = controls
	s.outbox = append(s.outbox, controls.Encode())
	// Going by the due time lets the steering allow for a late timer, but not for a clock that is far out.
	s.dueAt[p.tick%keptCommands] = dueTime{p.tick, now - min(timeOf(clock-float64(p.tick)), framePeriod)}
}

// commandTick returns the tick that the own tank is at.
func (s *Session) commandTick(now time.Duration) float64 { return ticksIn(now + s.ahead.read(now)) }

// viewTick returns the tick that the others are shown at: a frame behind the newest that is sure to have come.
func (s *Session) viewTick(now time.Duration) float64 {
	return ticksIn(now - s.behind.read(now) - framePeriod)
}

func (s *Session) lag(now time.Duration) float32 {
	return float32(min(max(s.commandTick(now)-s.viewTick(now), 0), maxAhead))
}

// View fills a view with the match as it should be shown now.
func (s *Session) View(now time.Duration, view *View) {
	s.Advance(now)
	view.Self, view.Link = s.seat.Tank, s.link
	tick := s.viewTick(now)
	if !s.timeline.sampleState(tick, view) {
		return
	}
	view.Link.Lost = now-s.frameAt > lostAfter
	view.Link.Delay = max(wire.TickTime(s.timeline.newest().Tick)+now-s.frameAt-timeOf(tick), 0)
	if own := view.Tank(s.seat.Tank); own != nil && s.driving {
		p, clock := &s.predictor, s.commandTick(now)
		share := float32(min(max(clock-float64(p.tick), 0), 1))
		own.Tank, own.Pose = p.state, p.stance(now, s.controls, share).pose(view.Setup.World, view.Seconds())
		view.Link.Lag = timeOf(float64(s.lag(now)))
		s.gunner.show(view, clock)
	}
	s.timeline.sampleEvents(view)
}

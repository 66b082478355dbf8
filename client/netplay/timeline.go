package netplay

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// keptFrames is how far back a Timeline can be sampled: about a second.
const keptFrames = 32

// Timeline keeps the latest frames of a match, and gives the View at any moment among
// them. It serves spectators and replays as it is. Its zero value is ready.
type Timeline struct {
	setup   *game.Setup
	frames  [keptFrames]game.Snapshot // a ring
	pushed  int                       // frames since the last gap
	skipped bool

	flights []flight
	pending []timedEvent
	shown   [game.MaxTanks + 1]sighting // by TankID

	own game.TankID // whose shells someone else draws
}

// Reset forgets everything, as for a seek.
func (t *Timeline) Reset() {
	t.restart()
	t.pending = t.pending[:0]
}

func (t *Timeline) restart() {
	t.pushed, t.skipped, t.flights = 0, true, t.flights[:0]
	t.dropEventsBefore(math.Inf(1))
}

// Push takes the frame that a stream has just applied.
func (t *Timeline) Push(stream *wire.Stream) {
	now := &stream.Snapshot
	switch {
	case t.pushed == 0 || stream.Setup != t.setup || stream.Key && now.Tick != t.newest().Tick:
		t.restart()
		t.setup = stream.Setup
		for _, shell := range now.Shells {
			t.addFlight(shell)
		}
		t.addChats(stream.Events.Chats)
	case stream.Key:
		return // it repeats the newest frame, as in a replay
	default:
		t.addEvents(&stream.Events)
	}
	t.frames[t.pushed%keptFrames].CopyFrom(now)
	t.pushed++
	t.forgetBefore(float64(t.frame(0).Tick))
}

func (t *Timeline) count() int { return min(t.pushed, keptFrames) }

// frame counts from the oldest that is kept.
func (t *Timeline) frame(i int) *game.Snapshot { return &t.frames[(t.pushed-t.count()+i)%keptFrames] }

func (t *Timeline) newest() *game.Snapshot { return t.frame(t.count() - 1) }

// Sample fills the view for a moment, or for the nearest that there are frames for,
// with the events up to then. It leaves Self and Link alone.
func (t *Timeline) Sample(tick float64, view *View) {
	if t.sampleState(tick, view) {
		t.sampleEvents(view)
	}
}

// sampleState fills all but the events, and reports whether there is any frame.
func (t *Timeline) sampleState(tick float64, view *View) bool {
	*view = View{Self: view.Self, Link: view.Link, Tanks: view.Tanks[:0], Shells: view.Shells[:0], Events: view.Events[:0]}
	if t.pushed == 0 {
		return false
	}
	first := float64(t.frame(0).Tick)
	tick = min(max(tick, first), float64(t.newest().Tick))
	index := int(tick-first) / wire.FrameTicks
	before, after := t.frame(index), t.frame(min(index+1, t.count()-1))
	share := float32(tick-float64(before.Tick)) / wire.FrameTicks

	view.Setup, view.Tick, view.Round, view.Vote = t.setup, tick, before.Round, before.Vote
	view.Skipped, t.skipped = t.skipped, false
	later := after.Members
	for i := range before.Members {
		member := &before.Members[i]
		for len(later) > 0 && later[0].ID < member.ID {
			later = later[1:]
		}
		next := &member.Tank
		if len(later) > 0 && later[0].ID == member.ID {
			next = &later[0].Tank
		}
		pose := between(&member.Tank, next, share).pose(t.setup.World, view.Seconds())
		view.Tanks = append(view.Tanks, Tank{*member, pose})
	}
	t.sampleFlights(view)
	return true
}

// stance is a tank's state between ticks, in units and radians.
type stance struct {
	dimension             world.Dimension
	at                    mgl32.Vec3 // its y is the altitude
	yaw, aimYaw, aimPitch float32
}

// between blends two states, but never across a portal or a respawn.
func between(a, b *tank.State, share float32) stance {
	if a.Jumps != b.Jumps {
		b = a
	}
	place := func(from, to int32) float32 { return (float32(from) + float32(to-from)*share) / tank.PositionSteps }
	turn := func(from, to tank.Angle) float32 { return from.Radians() + (to-from).Wrap().Radians()*share }
	s := stance{
		dimension: a.Dimension,
		at:        mgl32.Vec3{place(a.X, b.X), place(a.Altitude, a.Altitude), place(a.Z, b.Z)},
		yaw:       turn(a.Yaw, b.Yaw), aimYaw: turn(a.AimYaw, b.AimYaw), aimPitch: turn(a.AimPitch, b.AimPitch),
	}
	if a.Altitude != 0 && b.Altitude != 0 {
		s.at[1] = place(a.Altitude, b.Altitude)
	}
	return s
}

// pose sets the tank on the ground or wave of the moment shown, which a blend of two heights would miss.
func (s stance) pose(w *world.World, seconds float64) tank.Pose {
	pose := tank.Settle(w, s.dimension, s.at, seconds)
	pose.Yaw, pose.AimYaw, pose.AimPitch = s.yaw, s.aimYaw, s.aimPitch
	return pose
}

package netplay

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// The tests of a session against a real match are in server/internal/match. These are about a broken server.

// script returns a player's first message and some frames after it, with both tanks driving and firing.
func script(t testing.TB) (welcome []byte, frames [][]byte, keyframes [][]byte) {
	w, err := maps.Load("", 1)
	if err != nil {
		t.Fatal(err)
	}
	setup := &game.Setup{Match: "test", Rules: game.DefaultRules(), World: w, Tuning: tank.DefaultTuning()}
	now := game.Snapshot{Tick: 600}
	for id := range game.TankID(2) {
		member := game.Member{ID: id + 1, Tank: tank.State{Health: 100}}
		member.Tank.SetXZ(300+20*float32(id), 300)
		now.Members = append(now.Members, member)
	}
	encoder := wire.NewEncoder(setup)
	welcome = bytes.Clone(encoder.Encode(&now, new(game.Events)))
	welcome = new(wire.EnvelopeEncoder).Append(welcome, &wire.Envelope{Seat: &wire.Seat{Match: "test", Tank: 1}})
	for range 4 {
		var events game.Events
		for range wire.FrameTicks {
			now.Tick++
			for i := range now.Members {
				if m := &now.Members[i]; setup.Step(&m.Tank, tank.Input{Throttle: 100, Fire: true}, now.Tick) {
					pose := m.Tank.Pose(w, 0)
					events.Launches = append(events.Launches, game.Shell{ID: int32(i), Owner: m.ID, Tick: now.Tick, Shot: pose.Shot()})
				}
			}
		}
		now.Shells = append(now.Shells, events.Launches...)
		frames = append(frames, bytes.Clone(encoder.Encode(&now, &events)))
		keyframes = append(keyframes, encoder.Stream().AppendKeyframe(nil))
	}
	return welcome, frames, keyframes
}

func checkFinite(t *testing.T, view *View) {
	t.Helper()
	points := []mgl32.Vec3{{float32(view.Tick)}}
	for _, shown := range view.Tanks {
		points = append(points, shown.Pose.Position, shown.Pose.Up, shown.Pose.Muzzle())
	}
	for _, shell := range view.Shells {
		points = append(points, shell.Position, shell.Velocity)
	}
	for _, event := range view.Events {
		points = append(points, event.Position)
	}
	for _, point := range points {
		if sum := float64(point[0] + point[1] + point[2]); math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("the view holds %v", point)
		}
	}
}

// play hands a session messages a frame apart, drawing and driving in between, until it refuses one.
func play(t *testing.T, messages ...[]byte) (*View, error) {
	var s Session
	view := new(View)
	for i, message := range messages {
		now := time.Duration(i) * framePeriod
		err := s.Receive(now, message)
		for _, later := range []time.Duration{0, framePeriod / 2} {
			s.SetControls(now+later, tank.Input{Throttle: 100, Fire: true})
			s.View(now+later, view)
			checkFinite(t, view)
		}
		if err != nil {
			return view, err
		}
	}
	return view, nil
}

func TestRepeatedAndBackwardTicksLeaveEveryPositionFinite(t *testing.T) {
	welcome, frames, keys := script(t)
	view, err := play(t, welcome, frames[0], keys[0], keys[0], frames[1], keys[3], keys[0], frames[1], welcome, frames[0])
	if err != nil || len(view.Tanks) != 2 {
		t.Errorf("%d tanks, %v", len(view.Tanks), err)
	}
}

func FuzzSession(f *testing.F) {
	welcome, frames, keys := script(f)
	f.Add(frames[0], frames[1])
	f.Add(keys[3], keys[0])
	f.Add(welcome, frames[0])
	f.Add(frames[0], new(wire.EnvelopeEncoder).Append(nil, &wire.Envelope{Seat: &wire.Seat{Match: "a", Tank: 2}, Pace: wire.Pace{Tick: 604, Slack: -9}}))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		if _, err := play(t, welcome, first, second, frames[2], keys[3]); err != nil {
			if _, ok := err.(*wire.Goodbye); !ok { //nolint:errorlint // Receive promises this very type
				t.Errorf("the error is a %T", err)
			}
		}
	})
}

func TestAnUnwatchedTimelineStaysSmall(t *testing.T) {
	welcome, _, _ := script(t)
	public, _, _ := wire.Open(welcome)
	var stream wire.Stream
	if _, err := stream.Apply(public); err != nil {
		t.Fatal(err)
	}
	var timeline Timeline
	timeline.Push(&stream)
	for range 120 * wire.FrameRate {
		stream.Key = false
		stream.Snapshot.Tick += wire.FrameTicks
		stream.Events = game.Events{Launches: []game.Shell{{Owner: 1, Tick: stream.Snapshot.Tick}}, Chats: []game.Chat{{Text: "hi"}}}
		timeline.Push(&stream)
	}
	if len(timeline.pending) > keptChats+2*keptFrames || len(timeline.flights) > tank.ShellLife {
		t.Errorf("it holds %d events and %d shells", len(timeline.pending), len(timeline.flights))
	}
}

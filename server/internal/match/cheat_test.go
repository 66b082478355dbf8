package match

import (
	"math"
	"slices"
	"testing"
	"time"

	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// What a client that breaks the rules can and cannot do.

func TestFastOrWildCommandsGainNothing(t *testing.T) {
	honest := tank.Input{Throttle: tank.FullAxis, Fire: true}
	race := func(input tank.Input, messages int, tickOf func(next, sent int64) int64) (z int32, shots int) {
		r := newRig(t, nil)
		p, watcher := r.player("cheat", perfect), r.spectator("watcher")
		r.peers = []*peer{watcher} // from here on its messages are made by hand
		p.put(500, 100, 0)
		var sent int64
		for range 10 * wire.FrameRate {
			next := p.match().game.Snapshot().Tick + wire.FrameTicks
			for range messages {
				sent++
				p.guest.Control(wire.Controls{Tick: tickOf(next, sent), Commands: [wire.FrameTicks]tank.Input{input, input}}, 0)
			}
			r.until(time.Second, "a frame", func() bool { return p.match().game.Snapshot().Tick >= next })
		}
		return p.truth().Tank.Z, watcher.count(netplay.Fired, p.id())
	}
	onTime := func(next, _ int64) int64 { return next }
	fairZ, fairShots := race(honest, 1, onTime)
	if fairZ < 300*tank.PositionSteps || fairShots != 9 {
		t.Fatalf("the honest client reached z = %d and fired %d times", fairZ/tank.PositionSteps, fairShots)
	}

	check := func(cheat string) func(int32, int) {
		return func(z int32, shots int) {
			if z > fairZ || shots > fairShots {
				t.Errorf("%s: z = %d and %d shots, against %d and %d", cheat, z, shots, fairZ, fairShots)
			}
		}
	}
	check("each message ten times")(race(honest, 10, onTime))
	check("a clock ten times as fast")(race(honest, 10, func(_, sent int64) int64 { return sent * wire.FrameTicks }))
	check("always late")(race(honest, 10, func(next, _ int64) int64 { return next - wire.FrameTicks }))
	check("out of range")(race(tank.Input{Throttle: math.MaxInt32, Fire: true}, 1, onTime))
}

func TestASpectatorsControlsDoNothing(t *testing.T) {
	play := func(meddle bool) []game.Member {
		r := newRig(t, func(o *Options) { o.Default.Rules.Enemies = 2 })
		p, watcher := r.player("p", perfect), r.spectator("watcher")
		wild := tank.Input{Throttle: 100, Steer: 100, Fire: true}
		for range 60 {
			if meddle {
				watcher.guest.Control(wire.Controls{Tick: p.match().game.Snapshot().Tick + 2, Commands: [wire.FrameTicks]tank.Input{wild, wild}}, 0)
				watcher.guest.Ask(&wire.Request{Action: pb.Action_ACTION_ENTER_ROOM})
			}
			r.run(framePeriod)
		}
		return p.match().game.Snapshot().Members
	}
	if quiet, meddled := play(false), play(true); !slices.Equal(quiet, meddled) {
		t.Errorf("the match changed:\n%+v\n%+v", quiet, meddled)
	}
}

func TestAMissingCommandRepeatsThenGoesNeutral(t *testing.T) {
	var c commands
	state, tuning := new(tank.State), tank.DefaultTuning()
	held := tank.Input{Throttle: 100, AimYaw: 7, Fire: true}
	c.add(wire.Controls{Tick: 2, Commands: [wire.FrameTicks]tank.Input{held, held}}, 0, 0, state)
	for tick := int64(1); tick < 200; tick++ {
		want := held
		if wire.TickTime(tick-2) > 250*time.Millisecond {
			want = tank.Input{AimYaw: 7}
		}
		if got := c.next(tick, state, &tuning); got != want {
			t.Fatalf("tick %d: %+v, want %+v", tick, got, want)
		}
	}
}

func TestAChatFloodIsRefused(t *testing.T) {
	r := newRig(t, nil)
	loud, other := r.player("loud", perfect), r.player("other", perfect)
	for range 100 {
		loud.session.Ask(wire.Request{Action: pb.Action_ACTION_SAY, Text: "spam"})
	}
	r.run(time.Second / 2)
	if got := len(other.heard()); got != requestBurst {
		t.Errorf("%d lines got through", got)
	}
	if !slices.Contains(loud.heard(), "slow down: wait a second") {
		t.Errorf("the speaker heard %q", loud.heard())
	}
}

type faultyRecorder struct{ fault *bool }

func (faultyRecorder) Close() {}
func (r faultyRecorder) Tap([]byte, *wire.Stream) {
	if *r.fault {
		panic("a bug")
	}
}

func TestAPanicEndsOneMatchAlone(t *testing.T) {
	faults := map[string]*bool{"arena-1": new(bool), "arena-2": new(bool), "arena-3": new(bool)}
	r := newRig(t, func(o *Options) {
		o.Default.Rules.MaxPlayers = 1
		o.Record = func(match string) Recorder { return faultyRecorder{faults[match]} }
	})
	first, second, spared := r.player("a", perfect), r.player("b", perfect), r.player("c", perfect)
	*faults["arena-1"] = true
	second.match().setup.World = nil
	frames := spared.view.Link.Frames
	r.run(time.Second)
	for _, p := range []*peer{first, second} {
		if p.goodbye == nil || p.goodbye.Cause != pb.Cause_CAUSE_FAULT {
			t.Errorf("a player of a broken match was told %v", p.goodbye)
		}
	}
	if got := spared.view.Link.Frames - frames; got < wire.FrameRate-1 || spared.goodbye != nil || len(r.hub.Channels()) != 1 {
		t.Errorf("the other match sent %d frames, and %d matches are left", got, len(r.hub.Channels()))
	}
}

package main

import (
	"os"
	"sync/atomic"
	"testing"

	"tankarena/client/netplay"
	"tankarena/shared/replay"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

func TestKilledServerLosesAtMostTwoSecondsOfItsReplay(t *testing.T) {
	m := newMachine(t)
	h := m.host("--record=replays")
	var seen atomic.Int64 // the last tick that reached the player
	m.join(h.address, netplay.Options{Tap: func(_ []byte, after *wire.Stream) { seen.Store(after.Snapshot.Tick) }})
	// This is just before a write, when there is most to lose.
	m.await("some play", func() bool { return seen.Load() >= 3.9*tank.TickRate })
	h.signal(os.Kill)
	h.finish(-1)

	files, err := replay.List(m.path("replays"))
	if err != nil || len(files) != 1 {
		t.Fatalf("replays: %v, %v", files, err)
	}
	r, err := replay.Open(files[0].Path)
	m.must(err)
	defer r.Close()
	for r.Frame+1 < r.Frames {
		m.must(r.Next())
	}
	lost := tank.Seconds(seen.Load() - r.Stream.Snapshot.Tick)
	if t.Logf("%.2f s were lost", lost); lost > 2 || r.Finished {
		t.Errorf("the replay ends at tick %d of %d; finished: %v", r.Stream.Snapshot.Tick, seen.Load(), r.Finished)
	}
}

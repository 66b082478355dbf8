package server

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/dial"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// witness keeps the delta frames that a client was sent, by tick.
type witness struct {
	mu     sync.Mutex
	frames map[int64][]byte
}

func (w *witness) tap(public []byte, after *wire.Stream) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.frames == nil {
		w.frames = map[int64][]byte{}
	}
	if !after.Key {
		w.frames[after.Snapshot.Tick] = bytes.Clone(public)
	}
}

func (w *witness) sawAny() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.frames) > 0
}

func (a *arena) relay(source, password string) (address string, err error) {
	options := DefaultOptions()
	options.Password, options.Now = password, a.now
	var relay *Server
	a.during(func() { relay, err = NewRelay(a.t.Context(), source, "", options) })
	if err == nil {
		address, _ = serve(a.t, relay)
	}
	return address, err
}

func TestChainedRelaysPassOnTheSameBytes(t *testing.T) {
	const password = "secret"
	a := newArena(t, func(o *Options) { o.Password = password })
	var direct, relayed witness
	player := a.join(netplay.Options{Name: "Ada", Password: password, Tap: direct.tap})
	player.fight(1)
	if _, err := a.relay(a.address, ""); causeOf(err) != pb.Cause_CAUSE_PASSWORD {
		t.Errorf("a relay without the password: %v", err)
	}
	last := a.address
	for range 2 {
		var err error
		if last, err = a.relay(last, password); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := a.dial(last, netplay.Options{Spectate: true}); causeOf(err) != pb.Cause_CAUSE_PASSWORD {
		t.Errorf("watching a relay without the password: %v", err)
	}
	// A hello with a token is not counted as a guess, so its password must not be looked at.
	withToken := wire.Hello{Spectate: true, Password: password, Token: "any"}
	if _, _, err := dial.Greet(t.Context(), wire.Address{Host: last}, withToken, nil); err == nil {
		t.Error("a relay tries passwords without counting them")
	}
	if _, err := a.dial(last, netplay.Options{Password: password}); err == nil || !strings.Contains(err.Error(), "no seats") {
		t.Errorf("playing on a relay: %v", err)
	}
	far := a.joinAt(last, netplay.Options{Spectate: true, Password: password, Tap: relayed.tap})
	far.deaf = true // a hop that is still sending the map passes over frames
	eventually(t, "a frame after the keyframes", func() bool { a.frame(); return relayed.sawAny() })
	far.deaf = false
	a.play(5 * time.Second)
	if spectators := a.matches(a.address, password)[0].Spectators; spectators != 1 {
		t.Errorf("the server carries %d spectators", spectators)
	}
	if players := a.matches(last, password)[0].Players; len(players) != 1 || players[0].Name != "Ada" {
		t.Errorf("the last relay lists %+v", players)
	}

	a.server.Hub().Close()
	if <-far.Done(); !strings.Contains(far.Err().Error(), "the server is shutting down") {
		t.Errorf("the far spectator was told %q", far.Err())
	}
	<-player.Done()
	if len(relayed.frames) < 4*wire.FrameRate {
		t.Errorf("%d frames were relayed", len(relayed.frames))
	}
	for tick, frame := range relayed.frames {
		if !bytes.Equal(frame, direct.frames[tick]) {
			t.Fatalf("the frame of tick %d differs", tick)
		}
	}
}

func TestTheSpectatorDelayCoversTheAPI(t *testing.T) {
	const delay = 5 * time.Second
	a := newArena(t, func(o *Options) { o.SpectatorDelay, o.Rules.Enemies = delay, 0 })
	player, watcher := a.join(netplay.Options{Name: "Ada"}), a.join(netplay.Options{Spectate: true})
	if players := a.matches(a.address, "")[0].Players; len(players) != 0 || watcher.view.Link.SpectatorDelay != delay {
		t.Errorf("before the delay is over the API lists %+v, and the spectator's link is %+v", players, watcher.view.Link)
	}
	eventually(t, "the first frame", func() bool {
		time.Sleep(time.Millisecond) // lets its pings be answered
		a.frame()
		return watcher.view.Setup != nil
	})
	a.play(time.Second)
	start := player.own().Pose.Position
	player.drive = func() tank.Input { return tank.Input{Throttle: tank.FullAxis} }
	moved := func() []bool {
		listed, seen := a.matches(a.address, "")[0].Players[0], watcher.view.Tanks[0].Pose.Position
		return []bool{player.own().Pose.Position != start, listed.X != start[0] || listed.Z != start[2], seen[0] != start[0] || seen[2] != start[2]}
	}
	a.play(delay - time.Second/2)
	if got := moved(); !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("within the delay, the tank has moved for player, API and spectator: %v", got)
	}
	a.play(2 * time.Second)
	if got := moved(); slices.Contains(got, false) {
		t.Errorf("after the delay, the tank has moved for player, API and spectator: %v", got)
	}
}

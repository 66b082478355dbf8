package web

import (
	"bufio"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tankarena/server/internal/feed"
	"tankarena/server/internal/gate"
	"tankarena/server/internal/sim"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

var island = sync.OnceValues(func() (*world.World, *pilot.Chart) {
	w, err := maps.Load("", 1)
	if err != nil {
		panic(err)
	}
	return w, pilot.NewChart(w)
})

// arena is a real match of bots and enemies that plays only when it is told to.
type arena struct {
	mu      sync.Mutex
	setup   *game.Setup
	game    *sim.Game
	encoder *wire.Encoder
	channel *feed.Channel
	fired   int
}

func newArena(name, password string, delay time.Duration) *arena {
	w, chart := island()
	a := &arena{setup: &game.Setup{Match: name, Rules: game.DefaultRules(), World: w, Tuning: tank.DefaultTuning()}}
	a.setup.Rules.Bots, a.setup.Rules.WinScore = 16, 100_000
	a.game, a.encoder = sim.New(a.setup, chart, 1), wire.NewEncoder(a.setup)
	a.channel = feed.NewChannel(name, password, delay, &a.mu)
	a.play(1)
	return a
}

func (a *arena) play(frames int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for range frames {
		for range wire.FrameTicks {
			a.game.Step()
		}
		a.fired += len(a.game.Events().Launches)
		a.channel.Publish(a.encoder.Encode(a.game.Snapshot(), a.game.Events()), a.encoder.Stream())
		a.game.Events().Clear()
	}
}

func (a *arena) locked(do func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	do()
}

func (a *arena) watched() (watched bool) {
	a.locked(func() { watched = a.channel.Watched() })
	return watched
}

type directory []*arena

func (d directory) Channels() (channels []*feed.Channel) {
	for _, a := range d {
		channels = append(channels, a.channel)
	}
	return channels
}

func (d directory) Channel(name string) *feed.Channel {
	if i := slices.IndexFunc(d, func(a *arena) bool { return a.channel.Name() == name }); i >= 0 {
		return d[i].channel
	}
	return nil
}

// testOptions stops the clock, and lets a request say where it comes from.
func testOptions(arenas ...*arena) Options {
	now := func() time.Duration { return 0 }
	return Options{Matches: directory(arenas), Guesses: gate.NewGuesses(now), Client: func(r *http.Request) netip.Addr {
		if from, err := netip.ParseAddr(r.Header.Get("From")); err == nil {
			return from
		}
		return netip.MustParseAddr("192.0.2.1")
	}}
}

// pipes is a listener without a network or buffers, for tests on a fake clock.
type pipes chan net.Conn

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }
func (p pipes) Close() error   { close(p); return nil }

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func serveOnPipes(t *testing.T, options Options) (*http.Server, *http.Client) {
	listener, server := make(pipes), &http.Server{Handler: Handler(options)}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return server, &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		listener <- far
		return near, nil
	}}}
}

// liveView is a client's end of /api/live.
type liveView struct {
	*bufio.Reader
	leave  func() // at once, where closing the body would go on reading it for a while
	status int
}

func watch(t testing.TB, client *http.Client, server, match string) liveView {
	t.Helper()
	ctx, leave := context.WithCancel(t.Context())
	t.Cleanup(leave)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, server+"/api/live?match="+match, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return liveView{bufio.NewReader(response.Body), leave, response.StatusCode}
}

// received is the fields that tests look at, of all three events.
type received struct {
	Names   []string // of the events up to and including a frame
	Tick    int64
	Trees   [][2]float64
	Kills   []kill
	Shells  [][6]float64
	Impacts []struct{ Shell [6]float64 }
	Tanks   json.RawMessage
}

func (v liveView) nextFrame(t *testing.T) (got received) {
	t.Helper()
	for {
		line, err := v.ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		if name, found := strings.CutPrefix(line, "event: "); found {
			got.Names = append(got.Names, strings.TrimSpace(name))
		} else if data, found := strings.CutPrefix(line, "data: "); found {
			if err := json.Unmarshal([]byte(data), &got); err != nil {
				t.Fatal(err)
			}
			if slices.Contains(got.Names, "frame") {
				return got
			}
		}
	}
}

package server

import (
	"context"
	"errors"
	"net"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const framePeriod = time.Second / wire.FrameRate

// arena is a real server and real clients on loopback sockets. They share a clock that the
// test winds a frame at a time, so minutes of play take a moment.
type arena struct {
	t       *testing.T
	server  *Server
	address string
	clock   atomic.Int64
	clients []*client
}

func newArena(t *testing.T, change func(*Options)) *arena {
	t.Helper()
	a := &arena{t: t}
	a.clock.Store(int64(time.Second))
	options := DefaultOptions()
	options.Now, options.Maps = a.now, options.Maps[:1]
	if change != nil {
		change(&options)
	}
	var err error
	if a.server, err = New(options); err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(a.server.Handler())
	t.Cleanup(web.Close)
	t.Cleanup(a.server.Hub().Close)
	a.address = web.Listener.Addr().String()
	return a
}

func (a *arena) now() time.Duration { return time.Duration(a.clock.Load()) }

type client struct {
	*netplay.Client
	view   netplay.View
	events []netplay.Event
	drive  func() tank.Input
	deaf   bool // frames are not waited for
}

func (c *client) look() {
	c.View(&c.view)
	c.events = append(c.events, c.view.Events...)
}

func (c *client) own() *netplay.Tank { return c.view.Tank(c.view.Self) }

// fight hands the tank to a pilot.
func (c *client) fight(seed uint64) {
	driver := pilot.New(c.view.Setup, pilot.NewChart(c.view.Setup.World), pilot.StyleOf(game.Hard), seed)
	var snapshot game.Snapshot
	c.drive = func() tank.Input {
		c.view.Snapshot(&snapshot)
		return driver.Drive(&snapshot, c.view.Self)
	}
}

// during plays frames for as long as something that needs them takes.
func (a *arena) during(do func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		do()
	}()
	for {
		select {
		case <-done:
			return
		case <-time.After(5 * time.Millisecond):
			a.frame()
		}
	}
}

func (a *arena) dial(address string, options netplay.Options) (c *client, err error) {
	options.Now, c = a.now, new(client)
	a.during(func() { c.Client, err = netplay.Dial(a.t.Context(), address, options) })
	if err == nil {
		a.t.Cleanup(c.Close)
		c.look()
	}
	return c, err
}

func (a *arena) join(options netplay.Options) *client { return a.joinAt(a.address, options) }

func (a *arena) joinAt(address string, options netplay.Options) *client {
	a.t.Helper()
	c, err := a.dial(address, options)
	if err != nil {
		a.t.Fatal(err)
	}
	a.clients = append(a.clients, c)
	return c
}

// frame plays one frame, and waits until each client that is being sent frames has one more.
func (a *arena) frame() {
	a.t.Helper()
	a.clock.Add(int64(framePeriod))
	before := make([]int64, len(a.clients))
	for i, c := range a.clients {
		c.look()
		if before[i] = c.view.Link.Frames; c.drive != nil && c.own() != nil {
			c.SetControls(c.drive())
		}
	}
	a.server.Hub().Step()
	for i, c := range a.clients {
		eventually(a.t, "a frame", func() bool {
			c.look()
			return c.view.Link.Frames > before[i] || c.view.Setup == nil || c.deaf || c.Err() != nil
		})
	}
}

func (a *arena) play(d time.Duration) {
	a.t.Helper()
	for range d / framePeriod {
		a.frame()
	}
}

func (a *arena) playUntil(limit time.Duration, what string, done func() bool) {
	a.t.Helper()
	for end := a.now() + limit; !done(); a.frame() {
		if a.now() > end {
			a.t.Fatalf("played for %s without %s", limit, what)
		}
	}
}

func (a *arena) matches(address, password string) []wire.MatchInfo {
	a.t.Helper()
	matches, _, err := netplay.ListMatches(a.t.Context(), address, password)
	if err != nil {
		a.t.Fatal(err)
	}
	return matches
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(100 * time.Microsecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// raw opens a WebSocket on which a test writes what it likes.
func (a *arena) raw() *websocket.Conn {
	a.t.Helper()
	socket, response, err := websocket.DefaultDialer.Dial("ws://"+a.address+"/ws", nil)
	if err != nil {
		a.t.Fatal(err)
	}
	_ = response.Body.Close()
	a.t.Cleanup(func() { _ = socket.Close() })
	return socket
}

// goodbyeOf reads to the end, and returns the goodbye after checking that the close frame agrees.
func goodbyeOf(t *testing.T, socket *websocket.Conn) (goodbye *wire.Goodbye) {
	t.Helper()
	_ = socket.SetReadDeadline(time.Now().Add(30 * time.Second))
	socket.SetPingHandler(func(string) error { return nil })
	socket.SetCloseHandler(func(int, string) error { return nil })
	for {
		_, message, err := socket.ReadMessage()
		if err != nil {
			if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || goodbye == nil || closed.Text != goodbye.Reason {
				t.Fatalf("it ended with %v after the goodbye %v", err, goodbye)
			}
			return goodbye
		}
		if _, envelope, _ := wire.Open(message); envelope.Goodbye != nil {
			goodbye = envelope.Goodbye
		}
	}
}

func causeOf(err error) pb.Cause {
	if goodbye, ok := errors.AsType[*wire.Goodbye](err); ok {
		return goodbye.Cause
	}
	return pb.Cause_CAUSE_UNKNOWN
}

// serve runs a server on its own clock and listener, and returns its address and a way to stop it.
func serve(t testing.TB, s *Server) (address string, stop func() error) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = s.Serve(ctx, listener)
	}()
	stop = func() error {
		cancel()
		<-done
		return err
	}
	t.Cleanup(func() { _ = stop() })
	return listener.Addr().String(), stop
}

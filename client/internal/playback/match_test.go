package playback

import (
	"fmt"
	"log/slog"
	"net/netip"
	"testing"
	"time"

	"tankarena/server"
	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/replay"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// link is a client's connection, without the socket.
type link struct{ receive func(message []byte) }

func (l *link) Send(message []byte) { l.receive(message) }
func (*link) Backlogged() bool      { return false }
func (*link) Close(*wire.Goodbye)   {}
func (*link) Ping() time.Duration   { return 0 }

// script says what match to record.
type script struct {
	maps    []string
	seed    uint64
	players int
	style   pilot.Style
	frames  int
	alone   bool // there are no enemies

	watch  func(live *wire.Stream)              // given each frame as a spectator decodes it
	direct func(frame int, host *server.Server) // called before each frame
}

// record plays a match of piloted players on a real server, stepped by hand, and returns its replay.
func record(t testing.TB, s script) string {
	t.Helper()
	dir := t.TempDir()
	archive, err := replay.NewArchive(replay.Options{Dir: dir, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	var now time.Duration
	options := server.DefaultOptions()
	options.Maps, options.Seed = s.maps, s.seed
	if s.alone {
		options.Rules.Enemies = 0
	}
	options.Now = func() time.Duration { return now }
	options.Record = func(string) server.Recorder { return archive.Record() }
	host, err := server.New(options)
	must(t, err)

	var live wire.Stream
	drivers := make([]driver, s.players)
	for i := range drivers {
		drivers[i].join(t, host, fmt.Sprint("Player ", i+1))
	}
	join(t, host, wire.Hello{Name: "Watcher", Spectate: true}, func(public []byte, _ wire.Envelope) {
		hasFrame, err := live.Apply(public)
		if must(t, err); hasFrame && s.watch != nil {
			s.watch(&live)
		}
	})
	var setup *game.Setup
	for frame := range s.frames {
		if s.direct != nil {
			s.direct(frame, host)
		}
		now += host.Hub().Step()
		if live.Setup != setup {
			setup = live.Setup
			chart := pilot.NewChart(setup.World)
			for i := range drivers {
				drivers[i].pilot = pilot.New(setup, chart, s.style, s.seed+uint64(i))
			}
		}
		for i := range drivers {
			drivers[i].drive(&live.Snapshot)
		}
	}
	host.Hub().Close()
	archive.Close()
	files, err := replay.List(dir)
	if must(t, err); len(files) != 1 {
		t.Fatalf("the match left the replays %v", files)
	}
	return files[0].Path
}

type guest interface {
	Control(wire.Controls, time.Duration)
}

func join(t testing.TB, host *server.Server, hello wire.Hello, receive func([]byte, wire.Envelope)) guest {
	guest, refusal := host.Hub().Join(&link{func(message []byte) {
		public, envelope, err := wire.Open(message)
		must(t, err)
		receive(public, envelope)
	}}, hello, netip.IPv6Loopback())
	if refusal != nil {
		t.Fatal(refusal)
	}
	return guest
}

type driver struct {
	guest guest
	tank  game.TankID
	pilot *pilot.Pilot
}

func (d *driver) join(t testing.TB, host *server.Server, name string) {
	d.guest = join(t, host, wire.Hello{Name: name}, func(_ []byte, envelope wire.Envelope) {
		if envelope.Seat != nil {
			d.tank = envelope.Seat.Tank
		}
	})
}

func (d *driver) drive(now *game.Snapshot) {
	in := d.pilot.Drive(now, d.tank)
	d.guest.Control(wire.Controls{Tick: now.Tick + wire.FrameTicks, Commands: [...]tank.Input{in, in}}, 0)
}

func open(t testing.TB, path string) *Player {
	t.Helper()
	p, err := Open(path)
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

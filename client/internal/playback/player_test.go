package playback

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/client/netplay"
	"tankarena/server"
	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/replay"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// moment is a View's state, without the events that led to it.
type moment struct {
	world  string
	tick   float64
	tanks  []netplay.Tank
	shells []netplay.Shell
	round  game.Round
}

func momentOf(view *netplay.View) moment {
	// A view also shows, once, a shell that was spent before any view could show it.
	flying := slices.DeleteFunc(slices.Clone(view.Shells), func(s netplay.Shell) bool {
		return slices.ContainsFunc(view.Events, func(e netplay.Event) bool { return e.Kind == netplay.Struck && e.Shot == s.Shot })
	})
	return moment{view.Setup.World.Name, view.Tick, slices.Clone(view.Tanks), flying, view.Round}
}

func (m moment) equal(o moment) bool {
	return m.world == o.world && m.tick == o.tick && m.round == o.round && slices.Equal(m.tanks, o.tanks) && slices.Equal(m.shells, o.shells)
}

// spectator notes what a live spectator is shown at every tick.
type spectator struct {
	timeline netplay.Timeline
	view     netplay.View
	moments  []moment // by the tick's place in the replay
	events   []netplay.Event
}

func (s *spectator) watch(live *wire.Stream) {
	now := float64(live.Snapshot.Tick)
	if !live.Key {
		s.timeline.Push(live)
	}
	if len(s.moments) > 0 { // before a new map, this holds the last frame
		s.look(now - 1)
	}
	if live.Key {
		s.timeline.Push(live)
	}
	s.look(now)
}

func (s *spectator) look(tick float64) {
	s.timeline.Sample(tick, &s.view)
	s.moments, s.events = append(s.moments, momentOf(&s.view)), append(s.events, s.view.Events...)
}

// twoMaps is half a minute of a busy match that changes map on the way.
func twoMaps(watch func(*wire.Stream)) script {
	return script{
		maps: []string{"island", "canyons"}, seed: 5, players: 6, style: pilot.Busy, frames: 900, watch: watch,
		direct: func(frame int, host *server.Server) {
			if frame == 620 {
				_ = host.Hub().NextMap("arena-1")
			}
		},
	}
}

func TestReplayShowsWhatALiveSpectatorSaw(t *testing.T) {
	var live spectator
	p := open(t, record(t, twoMaps(live.watch)))
	var view netplay.View
	check := func(at int, how string) {
		t.Helper()
		if must(t, p.Err()); !momentOf(&view).equal(live.moments[at]) {
			t.Fatalf("%s to tick %d:\n%+v, but live it was\n%+v", how, at, momentOf(&view), live.moments[at])
		}
	}

	var events []netplay.Event
	p.ChangeSpeed(-2) // a quarter of 1/15 s is a tick
	for at := range live.moments {
		p.View(&view, 1.0/15)
		check(at, "playing")
		events = append(events, view.Events...)
	}
	kills := len(slices.DeleteFunc(slices.Clone(events), func(e netplay.Event) bool { return e.Kind != netplay.Destroyed }))
	if !slices.Equal(events, live.events) || kills < 3 || view.Setup.World.Name != "canyons" || !p.Paused() {
		t.Errorf("%d events with %d kills, and live %d; it ends on %s", len(events), kills, len(live.events), view.Setup.World.Name)
	}

	random := rand.New(rand.NewPCG(4, 4))
	for _, at := range append(random.Perm(len(live.moments) - 1)[:30], 1241, 1240, 1239, 1238, 301, 300, 299, 0) {
		p.Seek(tank.Seconds(int64(at)))
		p.View(&view, 1)
		if check(at, "seeking"); !view.Skipped {
			t.Errorf("a seek to tick %d is not marked as a skip", at)
		}
		for range p.Past() {
			break
		}
		p.View(&view, 1.0/15)
		check(at+1, "playing on")
	}
}

func TestControls(t *testing.T) {
	p := open(t, record(t, twoMaps(nil)))
	var view netplay.View
	plays := func(want float64, when string) {
		t.Helper()
		from := p.Position()
		if played := p.View(&view, 0.1); math.Abs(float64(played)-want)+math.Abs(p.Position()-from-want) > 1e-5 {
			t.Errorf("%s, a tenth of a second plays %v s", when, played)
		}
	}
	plays(0, "on opening")
	plays(0.1, "at first")
	p.ChangeSpeed(-9)
	plays(0.025, "at the slowest")
	p.ChangeSpeed(9)
	plays(0.8, "at the fastest")
	p.TogglePause()
	plays(0, "paused")
	p.Seek(1e9)
	if plays(0, "at the end"); p.Position() != p.Length() || p.Length() != 899.0/30 {
		t.Errorf("it stops at %v of %v s", p.Position(), p.Length())
	}
	p.Seek(math.NaN())
	p.TogglePause()
	if p.View(&view, 0); p.Position() != 0 || p.Paused() {
		t.Errorf("resumed at the end, it is at %v s", p.Position())
	}

	p.Seek(8)
	p.SeekKill(1)
	first := p.Position()
	p.SeekKill(1)
	p.SeekKill(-1)
	if p.Position() < first || p.Position() > first+1 || first <= 8 {
		t.Errorf("the next kill is after %v s, and on and back again is %v s", first, p.Position())
	}
	p.Seek(first + killLeadIn - 0.1)
	p.View(&view, 0)
	p.View(&view, 0.02)
	if !slices.ContainsFunc(view.Events, func(e netplay.Event) bool { return e.Kind == netplay.Destroyed }) {
		t.Errorf("no kill comes %d s after the place that was sought", killLeadIn)
	}
}

// show is what the game does with a player for each frame.
func show(p *Player, s *scene.Scene, view *netplay.View, eye mgl32.Vec3, dt float32) {
	played := p.View(view, dt)
	if view.Skipped {
		for past, dt := range p.Past() {
			s.Retrace(past, eye, dt)
			view.Skipped = false
		}
	}
	s.Update(view, camera.Camera{Eye: eye, Zoom: camera.DefaultZoom}, game.Nobody, played)
}

func TestSnowTrailsAreRightAfterASeek(t *testing.T) {
	const seconds = 18
	p := open(t, record(t, twoMaps(nil)))
	var view netplay.View
	p.Seek(seconds - 3)
	p.View(&view, 0)
	eye := slices.MaxFunc(view.Tanks, func(a, b netplay.Tank) int { return int(a.Tank.Speed - b.Tank.Speed) }).Pose.Position

	played, sought := scene.New(), scene.New()
	p.Seek(0)
	for range seconds*wire.FrameRate + 1 {
		show(p, played, &view, eye, 1.0/wire.FrameRate)
	}
	for _, time := range []float64{28, 3, seconds} { // the other map and another past must leave no trace
		p.Seek(time)
		show(p, sought, &view, eye, 0)
	}

	for name, pictures := range map[string][2]*snow.Picture{"near": {played.Snow.Near, sought.Snow.Near}, "far": {played.Snow.Far, sought.Snow.Far}} {
		const steps = 300
		low, high := pictures[0].Window()
		var pressed, differing int
		for i := range steps * steps {
			at := low.Add(mgl32.Vec2{float32(i % steps), float32(i / steps)}.Mul((high[0] - low[0]) / steps))
			want, got := pictures[0].Height(at), pictures[1].Height(at)
			pressed += count(want < -0.1)
			differing += count(mgl32.Abs(got-want) > 0.1)
		}
		// Stamps fall at other moments, so the ends and turns of tracks differ a little.
		if t.Logf("%s: %d places differ, with %d pressed", name, differing, pressed); pressed < 300 || differing*10 > pressed {
			t.Error("the trails are not the same")
		}
	}
}

func TestInfo(t *testing.T) {
	path := record(t, script{maps: []string{"skerries"}, players: 2, style: pilot.Busy, frames: 61})
	info, err := ReadInfo(path)
	must(t, err)
	text, err := json.Marshal(info)
	must(t, err)
	var got map[string]any
	must(t, json.Unmarshal(text, &got))
	if fmt.Sprintln(got["seconds"], got["map"], got["finished"], len(info.Players), info.Players[1].Name) != "2 skerries true 2 Player 2\n" {
		t.Errorf("the info is %s", text)
	}
	if _, err := ReadInfo(filepath.Dir(path)); !errors.Is(err, replay.ErrNotReplay) {
		t.Errorf("for a folder: %v", err)
	}
}

func TestAFileThatShrinksStopsWithAReason(t *testing.T) {
	path := record(t, script{players: 1, style: pilot.Busy, frames: 400})
	p := open(t, path)
	var view netplay.View
	p.View(&view, 0)
	must(t, os.Truncate(path, 100))
	p.Seek(12)
	if p.View(&view, 1); !errors.Is(p.Err(), replay.ErrDamaged) {
		t.Error(p.Err())
	}
}

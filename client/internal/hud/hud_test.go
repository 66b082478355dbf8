package hud

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/input"
	"tankarena/client/internal/playback"
	"tankarena/client/internal/ui"
	"tankarena/client/internal/ui/uitest"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

var (
	plain  = worldtest.Plain()
	canvas = ui.NewCanvas()
	// The radar's picture is slow to make, so the tests share one.
	sharedRadar radar
)

const me, rival = game.TankID(1), game.TankID(2)

// stage is a match for a HUD to show: Ada plays, with the others behind her.
type stage struct {
	HUD
	Frame
	width, height int
	factor        float32
}

func newStage(others ...string) *stage {
	view := &netplay.View{
		Setup: &game.Setup{Match: "arena-1", Rules: game.DefaultRules(), World: plain, Tuning: tank.DefaultTuning()},
		Tick:  1000, Self: me, Round: game.Round{Number: 1},
	}
	s := &stage{width: 1280, height: 720, factor: 1, radar: sharedRadar}
	s.Frame = Frame{View: view, Subject: me, Legend: &input.Legend{Bindings: input.DefaultBindings(), Label: input.Button.String}}
	for i, name := range append([]string{"Ada"}, others...) {
		id := game.TankID(i + 1)
		view.Tanks = append(view.Tanks, netplay.Tank{ID: id, Name: name, Tank: tank.State{Health: 100}})
		s.place(id, 400, 300-float32(min(i, 1))*100)
	}
	s.Camera = camera.Camera{Eye: view.Tanks[0].Pose.Position.Add(mgl32.Vec3{0, 12, -25}), Zoom: camera.ChaseZoom}
	return s
}

func (s *stage) place(id game.TankID, x, z float32) {
	t := s.View.Tank(id)
	t.Tank.SetXZ(x, z)
	t.Pose = t.Tank.Pose(plain, 0)
}

// after shows the match for some seconds, starting with some events, and returns what is then on screen.
func (s *stage) after(seconds float32, events ...netplay.Event) uitest.Screen {
	s.View.Events = events
	s.Update(&s.Frame, 0)
	s.View.Events = nil
	s.Update(&s.Frame, seconds)
	canvas.Begin(s.width, s.height, s.factor)
	defer func() { sharedRadar = s.radar }()
	return uitest.Read(canvas, func() { s.Draw(canvas, &s.Frame) })
}

func expect(t *testing.T, screen uitest.Screen, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if text, unwanted := strings.CutPrefix(text, "no "); screen.Says(text) == unwanted {
			t.Errorf("%q: shown is %v in: %v", text, unwanted, screen)
		}
	}
}

func TestYouWinReplacesTheScoreForTheWinnerAlone(t *testing.T) {
	s := newStage("Bo")
	s.View.Tank(me).Score = 100
	score, _ := s.after(0).Find("/200")

	s.View.Round = game.Round{Number: 1, NextAt: 1200, Winner: me, WinnerName: "Ada"}
	won := s.after(0)
	expect(t, won, "Next round in 4", "no /200")
	if banner, ok := won.Find("YOU WIN!"); !ok || !banner.Contains(score.Centre()) {
		t.Errorf("the banner is at %v, and the score was at %v", banner, score)
	}
	for _, viewer := range []game.TankID{rival, game.Nobody} {
		s.View.Self = viewer
		expect(t, s.after(0), "Ada wins", "no YOU WIN!")
	}
	s.View.Round = game.Round{NextAt: 1200}
	expect(t, s.after(0), "Time is up")
}

func TestSidesPoolTheirPoints(t *testing.T) {
	s := newStage("Bo", "Cy")
	s.View.Setup.Rules.Mode, s.View.Round.Deadline = game.Teams, 1000+75*tank.TickRate
	for i, team := range []game.Team{game.Blue, game.Orange, game.Blue} {
		s.View.Tanks[i].Team, s.View.Tanks[i].Score = team, int32(100*i)
	}
	expect(t, s.after(0), "200 /400 100 /200 1:15")
	s.View.Round = game.Round{NextAt: 1200, Winner: 3, WinnerName: "Cy", WinnerTeam: game.Blue}
	expect(t, s.after(0), "YOU WIN!")
	s.View.Self = rival
	expect(t, s.after(0), "Blue wins")
}

func TestKillsShowAndFade(t *testing.T) {
	s := newStage("Bo")
	expect(t, s.after(0.5, netplay.Event{Kind: netplay.Destroyed, Tank: me, Victim: rival}), "+100 Bo destroyed", "Ada Bo")
	expect(t, s.after(killShown), "no +100", "no Ada Bo")

	s.View.Tank(me).Tank = tank.State{Respawn: 130}
	expect(t, s.after(0.5, netplay.Event{Kind: netplay.Destroyed, Tank: rival, Victim: me}), "3 Destroyed by  Bo")
}

func TestANearFoeOutOfThePictureIsPointedTo(t *testing.T) {
	s := newStage("Bo")
	marked := func(x, z float32) (at ui.Point, shown bool) {
		s.place(rival, 400+x, 300+z)
		canvas.Begin(s.width, s.height, 1)
		if drawThreats(canvas, &s.Frame); len(canvas.Vertices) == 0 {
			return at, false
		}
		return canvas.Vertices[0].Position, true
	}
	// Looking along +z, +x is on the left.
	for offset, want := range map[mgl32.Vec2]ui.Point{{90, 0}: {256, 360}, {-90, 0}: {1024, 360}, {0, -90}: {640, 576}} {
		if at, _ := marked(offset.Elem()); at.Sub(want).Len() > 15 {
			t.Errorf("a foe at %v is marked at %v", offset, at)
		}
	}
	_, ahead := marked(0, 90)
	_, far := marked(0, -200)
	s.View.Tank(me).Team, s.View.Tank(rival).Team = game.Blue, game.Blue
	if _, friend := marked(90, 0); ahead || far || friend {
		t.Errorf("marked are one ahead %v, one far off %v and a friend %v", ahead, far, friend)
	}
}

func TestStatesThatThePlayerMustHearOf(t *testing.T) {
	s := newStage("Bo")
	s.Remote, s.View.Link.Ping = true, 153*time.Millisecond
	s.View.Tank(me).Tank.Shaken = 200
	s.View.Vote = game.Vote{Motion: game.Kick, Target: rival, Yes: 1, Needed: 2, Deadline: 1600}
	s.PointToPortalKey()
	expect(t, s.after(0), "153 ms", "F7 Mirror room in 4 s", "5 s without damage", "Vote: 1 of 2 0:10 Kick Bo? Y Yes N No", "no Link lost")

	s.View.Link.Lost, s.View.Tank(me).Tank.Dimension, s.Camera.Dimension = true, world.Mirror, world.Mirror
	expect(t, s.after(0), "Link lost", "F6 Back to the arena", "1 in the arena")
	s.View.Setup.Rules.PortalKeys = false
	expect(t, s.after(0), "no F6")
}

func TestHelpShowsLocalLabels(t *testing.T) {
	s := newStage()
	s.Help = true
	s.Legend.Label = func(b input.Button) string {
		return strings.NewReplacer("W", "Z", "A", "Q").Replace(b.String())
	}
	expect(t, s.after(0), "D S Q Z Drive and steer", "Space Left Mouse Fire")
	s.Legend.OnPad = true
	expect(t, s.after(0), "Pad RT Fire", "Right stick Aim")
}

func TestHintsWaitForThePlayerAndThenEnd(t *testing.T) {
	s := newStage()
	s.Hints.On = true
	expect(t, s.after(60), "W A S D Drive")
	s.View.Tank(me).Tank.Speed = 50
	expect(t, s.after(3, netplay.Event{Kind: netplay.Fired, Tank: me}), "The first to 200 wins")
	expect(t, s.after(cardShown), "sphere")
	if s.after(cardShown); s.Hints.On {
		t.Error("the hints are still on")
	}
}

func TestOwnTankShowsThroughAHint(t *testing.T) {
	s := newStage()
	s.Hints.On = true
	plateAlpha := func(eyeHeight float32) (alpha float32) {
		s.Camera.Eye = s.View.Tank(me).Pose.Position.Add(mgl32.Vec3{0, eyeHeight, -25})
		expect(t, s.after(1), "W A S D Drive")
		lowerEdge := ui.Around(ui.Point{640, 720 - margin}, 600, 4)
		for _, v := range canvas.Vertices {
			if lowerEdge.Contains(v.Position) {
				alpha = max(alpha, v.Color.W())
			}
		}
		return alpha
	}
	if above, behind := plateAlpha(6), plateAlpha(12); above < 0.85 || behind > 0.6 {
		t.Errorf("the card is %.2f opaque with the tank above it, and %.2f with the tank behind it", above, behind)
	}
}

func TestTagsShowOnlyWhatIsInSight(t *testing.T) {
	s := newStage("Bo")
	s.Debug = true // no standings, so the name can only be a tag
	s.place(rival, 430, 400)
	screen := s.after(1)
	// Facing +z, +x is on the left.
	if tag, ok := screen.Find("Bo"); !ok || tag.Right() > 640 {
		t.Errorf("the tag is at %v in: %v", tag, screen)
	}
	s.View.Tank(rival).Pose.Position[1] -= 30 // as good as behind a ridge
	expect(t, s.after(1), "no Bo")
	s.place(rival, 430, 400)
	s.View.Tank(rival).Tank.Dimension = world.Mirror
	expect(t, s.after(1), "no Bo", "1 in the mirror room")
}

func TestRadarHasAheadAtTheTop(t *testing.T) {
	for _, yaw := range []float32{0, 1, -2.5} {
		middle := mgl32.Vec3{300, 0, 500}
		s := newScope(ui.Point{}, middle, yaw, 2*radarRadius)
		ahead, _ := s.place(middle.Add(tank.Direction(yaw, 0).Mul(40)))
		left, inRange := s.place(middle.Add(tank.Direction(yaw+math.Pi/2, 0).Mul(900)))
		if ahead.Sub(ui.Point{0, -20}).Len() > 0.01 || inRange || left.Sub(ui.Point{6 - radarRadius, 0}).Len() > 0.01 {
			t.Errorf("yaw %v: ahead is at %v and far left at %v", yaw, ahead, left)
		}
	}
}

func TestDamagePointsToTheShooter(t *testing.T) {
	s := newStage("Bo")
	fromTheLeft := tank.Shot{Yaw: -tank.FullTurn / 4}
	s.after(0, netplay.Event{Kind: netplay.Struck, Tank: rival, Victim: me, Hurt: true, Shot: fromTheLeft})
	if toward := ui.Polar(s.sight.wounds[0].yaw-s.Camera.Yaw, 1); toward.Sub(ui.Point{-1, 0}).Len() > 0.01 {
		t.Errorf("the mark points to %v", toward)
	}
}

func TestLandingIsWhereTheShellEnds(t *testing.T) {
	s := newStage("Bo")
	self, tuning := s.View.Tank(me), tank.DefaultTuning()
	want := tuning.ShellSpeed * float32(math.Sqrt(2*tank.GunHeight/float64(tuning.ShellGravity)))
	if end := aimOf(s.View, self); end.surface != world.OnGround || mgl32.Abs(end.distance-want) > 1 {
		t.Errorf("a level shot ends at %+v, want the ground at %v", end, want)
	}
	s.place(rival, 400, 350)
	if end := aimOf(s.View, self); !end.hostile || mgl32.Abs(end.distance-(50-tank.Length/2)) > 1 {
		t.Errorf("with a tank 50 ahead, it ends at %+v", end)
	}
}

// busyStage has the longest of everything at once.
func busyStage() *stage {
	var names []string
	for i := range game.MaxPlayers - 1 {
		names = append(names, fmt.Sprintf("%s%03d", strings.Repeat("W", 17), i))
	}
	s := newStage(names...)
	s.Remote, s.Hints.On, s.View.Round.Deadline = true, true, 9000
	s.View.Setup.Rules.Mode = game.Teams
	for i := range s.View.Tanks {
		s.View.Tanks[i].Team, s.View.Tanks[i].Score = game.Team(1+i%2), int32(i*100)
	}
	s.View.Vote = game.Vote{Motion: game.Kick, Target: rival, Needed: 64, Deadline: 2000}
	s.Chat.Open(true)
	s.Chat.Editor.SetText(strings.Repeat("typing ", 40))
	for range 8 {
		s.after(0, netplay.Event{Kind: netplay.Destroyed, Tank: 3, Victim: 4},
			netplay.Event{Kind: netplay.Said, Chat: game.Chat{From: 3, Name: names[1], Text: strings.Repeat("words ", 33)}})
	}
	return s
}

func TestNothingOverlapsAtAnySize(t *testing.T) {
	for _, size := range []struct {
		width, height int
		factor        float32
	}{{1280, 720, 1}, {800, 600, 1}, {2560, 1440, 1}, {1280, 720, 1.5}, {800, 600, 1.5}} {
		s := busyStage()
		s.width, s.height, s.factor = size.width, size.height, size.factor
		check := func(state string) { s.after(0.3).CheckTidy(t, fmt.Sprint(size, " ", state)) }
		check("playing")
		s.View.Round.NextAt, s.View.Round.Winner, s.View.Round.WinnerName = 1100, rival, s.View.Tank(rival).Name
		check("won")
		s.View.Self, s.Caption, s.Timeline = game.Nobody, Caption{"First person", "Ada", s.View.Tank(rival).Name}, &Timeline{Length: 3600, Speed: 0.25}
		check("replay")
		for name, draw := range map[string]func(*ui.Canvas, *Frame){"scores": s.drawScoreboard, "help": drawHelp} {
			screen := uitest.Read(canvas, func() { draw(canvas, &s.Frame) })
			if screen.CheckTidy(t, fmt.Sprint(size, " ", name)); name == "scores" {
				expect(t, screen, "128 Ada", " more")
			}
		}
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s := busyStage()
	s.Timeline = &Timeline{Length: 60, Speed: 1, Marks: []playback.Mark{{Seconds: 5}}}
	s.Caption.Camera = "Director"
	for name, change := range map[string]func(){
		"playing":  func() { s.View.Self, s.Scores, s.Help = me, false, false },
		"watching": func() { s.View.Self, s.Scores, s.Help = game.Nobody, false, false },
		"scores":   func() { s.Scores, s.Help = true, false },
		"help":     func() { s.Help = true },
	} {
		change()
		if allocations := testing.AllocsPerRun(5, func() {
			s.Update(&s.Frame, 0.01)
			canvas.Begin(1280, 720, 1)
			s.Draw(canvas, &s.Frame)
		}); allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}

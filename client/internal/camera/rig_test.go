package camera

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

func TestEveryCameraKeepsItsSubject(t *testing.T) {
	for _, mode := range []Mode{Director, Follow, FirstPerson} {
		s := newStage(t, "flat", game.Human, game.Enemy, game.Bot)
		s.rig.SetMode(mode)
		s.run(0.5, Controls{})
		s.expectOn(1, "at the start")
		for range 4 {
			s.hit(2, 1)
			s.run(0.7, Controls{})
		}
		s.run(2.3, Controls{})
		s.expectOn(1, "after its death")
		if !s.sees(1) {
			t.Errorf("%v does not show the wreck", mode)
		}
		for _, to := range []world.Dimension{world.Arena, world.Mirror, world.Arena} {
			s.jump(1, to, 50, 60)
			s.step(Controls{})
			s.expectOn(1, "the frame after a jump")
			cut := s.cam
			if s.run(0.2, Controls{}); s.cam.Dimension != to || s.cam.Eye.Sub(cut.Eye).Len() > 1 {
				t.Errorf("%v slides from %v to %v after a jump to the %v", mode, cut.Eye, s.cam.Eye, to)
			}
		}
		s.view.Tanks = s.view.Tanks[1:]
		s.step(Controls{})
		s.expectOn(3, "after the subject left")

		s.view.Tanks = nil
		s.step(Controls{})
		if s.expectOutside(s.cam); s.rig.Subject() != game.Nobody {
			t.Errorf("%v is on tank %d in an empty match", mode, s.rig.Subject())
		}
	}
}

func TestCycleVisitsThePlayersWhoAreThere(t *testing.T) {
	s := newStage(t, "flat", game.Human, game.Enemy, game.Bot, game.Human, game.Human)
	s.view.Tank(4).Away = true
	s.step(Controls{})
	var visited []game.TankID
	for _, step := range []int{1, 1, 1, -1, -1} {
		s.rig.Cycle(&s.view, step)
		s.step(Controls{})
		visited = append(visited, s.rig.Subject())
	}
	if name, _ := s.rig.Caption(&s.view); !slices.Equal(visited, []game.TankID{3, 5, 1, 5, 3}) || s.rig.Mode() != Follow || name != "T3" {
		t.Errorf("%v visited %v, and ends on %q", s.rig.Mode(), visited, name)
	}
}

func TestLookAcrossAndBack(t *testing.T) {
	for _, mode := range []Mode{Director, Follow, FirstPerson, Free} {
		for _, visitor := range []bool{false, true} {
			s := newStage(t, "flat", game.Human, game.Human)
			if visitor {
				s.jump(2, world.Mirror, 0, 0)
			}
			s.rig.SetMode(mode)
			s.step(Controls{})
			s.rig.LookAcross(&s.view)
			s.run(1, Controls{})
			if s.expectOutside(s.cam); s.cam.Dimension != world.Mirror || visitor && s.rig.Subject() != 2 && !s.sees(2) {
				t.Errorf("from %v, with a visitor (%v), it looks from %+v", mode, visitor, s.cam)
			}
			s.rig.LookAcross(&s.view)
			s.step(Controls{})
			if s.expectOutside(s.cam); s.cam.Dimension != world.Arena || s.rig.Mode() != mode {
				t.Errorf("from %v, it came back as %v to the %v", mode, s.rig.Mode(), s.cam.Dimension)
			}
		}
	}
}

func TestFreeCameraMovesAsTheKeysSay(t *testing.T) {
	s := newStage(t, "flat", game.Human)
	s.step(Controls{})
	from := s.cam.Eye
	s.rig.SetMode(Free)
	if s.step(Controls{}); s.cam.Eye != from || s.cam.Zoom != 0.5 {
		t.Fatalf("it takes off from %+v", s.cam)
	}
	s.run(2, Controls{Up: 1})
	s.step(Controls{Yaw: 1 - s.cam.Yaw, Pitch: 0.5 - s.cam.Pitch})
	right, _, forward := Camera{Yaw: 1, Pitch: 0.5}.Basis()
	for in, want := range map[Controls]vec{
		{Forward: 1}:             forward,
		{Forward: -1}:            forward.Mul(-1),
		{Right: 1}:               right,
		{Up: -1}:                 {0, -1, 0},
		{Forward: 1, Fast: true}: forward.Mul(fastSpeed / flySpeed),
	} {
		from := s.cam.Eye
		if s.step(in); s.cam.Eye.Sub(from).Sub(want.Mul(flySpeed*frameTime)).Len() > 0.001 {
			t.Errorf("%+v moved it by %v", in, s.cam.Eye.Sub(from))
		}
	}
	if s.step(Controls{TurnRound: true}); mgl32.Abs(s.cam.Yaw-(1-math.Pi)) > 0.001 {
		t.Errorf("turned round from a yaw of 1, it has %v", s.cam.Yaw)
	}
	for _, c := range []struct{ wheel, zoom float32 }{{1, 0.51}, {-3, 0.48}, {0.3, 0.48}, {0.4, 0.49}, {999, 3}, {-1, 2.99}, {-999, 0.1}} {
		if s.step(Controls{Wheel: c.wheel}); mgl32.Abs(s.cam.Zoom-c.zoom) > 1e-6 {
			t.Errorf("%v notches gave the zoom %v, want %v", c.wheel, s.cam.Zoom, c.zoom)
		}
	}
}

func TestFreeCameraStaysOutOfThings(t *testing.T) {
	s := newStage(t, "island")
	s.rig.SetMode(Free)
	for range 2 { // both dimensions
		for i := range 3000 {
			in := Controls{Forward: 1, Up: -0.2, Fast: i%1000 > 500}
			if i%50 == 0 && i%1000 < 600 { // at the sphere, and then off to the border
				at := s.cam.LookAt(s.view.Setup.World.Sphere)
				in.Yaw, in.Pitch = at.Yaw-s.cam.Yaw, at.Pitch-s.cam.Pitch
			}
			s.step(in)
			s.expectOutside(s.cam)
		}
		s.rig.LookAcross(&s.view)
	}
}

func TestDirectorFramesTheFightThatMatters(t *testing.T) {
	s := newStage(t, "flat", game.Human, game.Enemy, game.Human, game.Human)
	s.put(3, 900, 700)
	s.put(4, 900, 850)
	s.step(Controls{})
	s.hit(1, 2)
	s.run(2.2, Controls{})
	if !s.sees(1) || !s.sees(2) {
		t.Fatalf("the only fight is not in the view from %+v", s.cam)
	}
	for range 3 {
		s.hit(3, 4)
		s.run(1.2, Controls{})
	}
	if subject, opponent := s.rig.Caption(&s.view); !s.sees(3) || !s.sees(4) || subject+opponent != "T3T4" && subject+opponent != "T4T3" {
		t.Fatalf("with tank 4 about to go, it shows %s and %s", subject, opponent)
	}
	s.hit(3, 4)
	s.hit(1, 2)
	if s.run(1.5, Controls{}); !s.sees(4) {
		t.Error("it left the explosion for a lesser fight")
	}
}

func TestDirectorLeavesAPausedPictureAlone(t *testing.T) {
	s := newStage(t, "flat", game.Human, game.Human)
	s.run(1, Controls{})
	for range 20 {
		if cam := s.rig.Update(&s.view, Controls{}, 1); cam.Eye.Sub(s.cam.Eye).Len() > 0.001 {
			t.Fatalf("it moved from %+v to %+v", s.cam, cam)
		}
	}
}

// crowd has every tank fighting the next, with a shell in the air for each.
func crowd(s *stage) {
	for i := range s.view.Tanks {
		t := &s.view.Tanks[i]
		s.put(t.ID, 200+float32(i%14)*45, 200+float32(i/14)*45)
		s.view.Shells = append(s.view.Shells, netplay.Shell{Owner: t.ID, Shot: t.Pose.Shot(), Position: t.Pose.Pivot(), Velocity: vec{0, 0, 160}})
		for range 1 + i%3 {
			s.hit(t.ID, t.ID%game.TankID(len(s.view.Tanks))+1)
		}
	}
	s.step(Controls{})
}

func TestDirectorAllocatesNothing(t *testing.T) {
	s := newStage(t, "island", make([]game.Kind, 24)...)
	crowd(s)
	if allocations := testing.AllocsPerRun(5, func() { s.run(0.3, Controls{}) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkDirector(b *testing.B) {
	for name, tanks := range map[string]int{"24 tanks": 24, "192 tanks": game.MaxTanks} {
		b.Run(name, func(b *testing.B) {
			s := newStage(b, "island", make([]game.Kind, tanks)...)
			crowd(s)
			for b.Loop() {
				s.view.Tick = math.Mod(s.view.Tick, 60) // the fights stay fresh
				s.step(Controls{})
			}
		})
	}
}

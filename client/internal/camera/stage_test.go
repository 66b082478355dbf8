package camera

import (
	"fmt"
	"testing"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const frameTime = 1.0 / tank.TickRate

// stage is a match whose tanks the test moves by hand.
type stage struct {
	testing.TB
	view netplay.View
	rig  Rig
	cam  Camera
}

// newStage has a tank of each kind given, in a row 100 units apart. The map named "flat" is a plain.
func newStage(t testing.TB, mapName string, kinds ...game.Kind) *stage {
	heights := new(world.Heights)
	for i := range heights {
		heights[i] = 170 * world.HeightSteps
	}
	w := &world.World{Ground: world.NewGround(heights), Sphere: vec{504, 195, 800}}
	if mapName != "flat" {
		var err error
		if w, err = maps.Load(mapName, 1); err != nil {
			t.Fatal(err)
		}
	}
	s := &stage{TB: t}
	s.view.Setup = &game.Setup{Rules: game.DefaultRules(), World: w, Tuning: tank.DefaultTuning()}
	for i, kind := range kinds {
		id := game.TankID(i + 1)
		s.view.Tanks = append(s.view.Tanks, netplay.Tank{ID: id, Name: fmt.Sprint("T", id), Kind: kind})
		s.jump(id, world.Arena, 100*float32(id), 300)
	}
	return s
}

// put moves a tank as driving would.
func (s *stage) put(id game.TankID, x, z float32) {
	t := s.view.Tank(id)
	t.Tank.SetXZ(x, z)
	t.Pose = t.Tank.Pose(s.view.Setup.World, s.view.Seconds())
}

// jump moves a tank as a portal or a respawn would.
func (s *stage) jump(id game.TankID, to world.Dimension, x, z float32) {
	state := &s.view.Tank(id).Tank
	state.Dimension, state.Health = to, 100
	state.Jumps++
	s.put(id, x, z)
}

// hit has one tank's shell take health from another.
func (s *stage) hit(shooter, victim game.TankID) {
	event := netplay.Event{Kind: netplay.Struck, Tank: shooter, Victim: victim, Hurt: true}
	s.view.Events = append(s.view.Events, event)
	state := &s.view.Tank(victim).Tank
	if state.Health -= 25; !state.Alive() {
		event.Kind = netplay.Destroyed
		s.view.Events = append(s.view.Events, event)
	}
}

func (s *stage) step(in Controls) {
	s.view.Tick++
	s.cam = s.rig.Update(&s.view, in, frameTime)
	s.view.Events = nil
}

func (s *stage) run(seconds float32, in Controls) {
	for range int(seconds * tank.TickRate) {
		s.step(in)
	}
}

// sees reports whether a tank is in a 4:3 picture, and near.
func (s *stage) sees(id game.TankID) bool {
	t, screen := s.view.Tank(id), s.cam.Screen(960, 720)
	return t.Tank.Dimension == s.cam.Dimension && screen.Shows(t.Pose.Centre()) && screen.Scale(t.Pose.Centre()) > 2
}

func (s *stage) expectOn(id game.TankID, when string) {
	s.Helper()
	if s.rig.Subject() != id || !s.sees(id) && s.rig.Mode() != FirstPerson {
		s.Fatalf("%s, %v is on tank %d at %+v; want tank %d", when, s.rig.Mode(), s.rig.Subject(), s.cam, id)
	}
}

// expectOutside fails if an eye is in the ground, water, sphere or a wall, or within a unit of one.
func (s *stage) expectOutside(cam Camera) {
	s.Helper()
	if s.expectConfined(cam); cam.Dimension == world.Arena && cam.Eye.Sub(s.view.Setup.World.Sphere).Len() <= world.SphereRadius+1 {
		s.Fatalf("the eye is in the sphere, at %v", cam.Eye)
	}
}

// expectConfined is the same, but for the sphere.
func (s *stage) expectConfined(cam Camera) {
	s.Helper()
	w, eye := s.view.Setup.World, cam.Eye
	clear := max(eye[0], -eye[0], eye[1], -eye[1], eye[2], -eye[2]) < world.RoomSide/2-1
	if cam.Dimension == world.Arena {
		clear = eye[1] > max(w.Ground.Height(eye[0], eye[2]), world.HighWater)+1
	}
	if !clear {
		s.Fatalf("the eye is at %v in the %v", eye, cam.Dimension)
	}
}

package camera

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func newPlayer(t *testing.T, mapName string) (*stage, *netplay.Tank) {
	s := newStage(t, mapName, game.Human)
	s.view.Self = 1
	return s, s.view.Tank(1)
}

func TestChaseTurnsAtOnceAndItsMiddleIsWhereShellsGo(t *testing.T) {
	s, self := newPlayer(t, "flat")
	var chase Chase
	for _, aim := range []mgl32.Vec2{{0, 0}, {2, 0.1}, {-1, 0.2}, {3, -0.05}} {
		cam := chase.Update(&s.view, aim[0], aim[1], frameTime)
		self.Pose.AimYaw, self.Pose.AimPitch = aim[0], aim[1]
		for reach := float32(55); reach <= 170; reach += 5 {
			shell, _ := s.view.Setup.Tuning.Flight(self.Pose.Shot(), reach/s.view.Setup.Tuning.ShellSpeed*tank.TickRate)
			if off := mgl32.RadToDeg(shell.Sub(cam.Eye).Normalize().Sub(cam.Forward()).Len()); off > 1 {
				t.Errorf("aiming at %v, a shell %v units out is %v° off the middle", aim, reach, off)
			}
		}
		top, _ := cam.Project(above(self.Pose.Position, tank.Height+1), 1280, 720)
		foot, _ := cam.Project(self.Pose.Position.Sub(tank.Direction(aim[0], 0).Mul(tank.Length/2)), 1280, 720)
		if top[1] < 360+40 || foot[1] > 720-30 {
			t.Errorf("aiming at %v, the tank spans the rows %v to %v", aim, top[1], foot[1])
		}
	}
}

func TestCrosshairClearsTheTankAtEveryPitch(t *testing.T) {
	s, self := newPlayer(t, "flat")
	for pitch := tank.MinPitch; pitch <= tank.MaxPitch; pitch += 20 {
		cam := new(Chase).Update(&s.view, 0, pitch.Radians(), frameTime)
		if _, hit := self.Pose.HitBox().Sweep(cam.Eye, cam.Eye.Add(cam.Forward().Mul(200))); hit {
			t.Errorf("at a pitch of %v the crosshair is on the tank", pitch.Radians())
		}
	}
}

func TestChaseNeverEntersGroundWaterOrWallsAndKeepsItsDistanceByTheSphere(t *testing.T) {
	for _, name := range maps.Names {
		s, self := newPlayer(t, name)
		random, sphere := rand.New(rand.NewPCG(3, 3)), s.view.Setup.World.Sphere
		var chase Chase
		for i := range 1500 {
			anywhere := func(from, to float32) float32 { return from + (to-from)*random.Float32() }
			switch i % 3 {
			case 0:
				s.jump(1, world.Arena, anywhere(world.Fence, world.Size-world.Fence), anywhere(world.Fence, world.Size-world.Fence))
			case 1:
				near := sphere.Add(tank.Direction(anywhere(0, 7), 0).Mul(anywhere(10, 70)))
				if s.jump(1, world.Arena, near[0], near[2]); self.Pose.Centre().Sub(sphere).Len() <= tank.SphereContact {
					continue // it would have gone through
				}
			case 2:
				s.jump(1, world.Mirror, anywhere(-tank.WallContact, tank.WallContact), anywhere(-tank.WallContact, tank.WallContact))
			}
			chase.Wheel(anywhere(-5, 5))
			for range 4 { // flicks, which leave the easing no time
				cam := chase.Update(&s.view, anywhere(-4, 4), anywhere(tank.MinPitch.Radians(), tank.MaxPitch.Radians()), frameTime)
				if s.expectConfined(cam); cam.Dimension == world.Arena && cam.Eye.Sub(self.Pose.Position).Len() < 2*tank.Length {
					t.Fatalf("the eye at %v is squeezed up to the tank at %v", cam.Eye, self.Pose.Position)
				}
			}
		}
	}
}

func TestChaseKeepsTheTankInViewBelowABank(t *testing.T) {
	for _, name := range maps.Names {
		s, self := newPlayer(t, name)
		random := rand.New(rand.NewPCG(4, 4))
		const places = 2000
		var lost, widened int
		for range places {
			s.jump(1, world.Arena, 100+800*random.Float32(), 100+800*random.Float32())
			s.cam = new(Chase).Update(&s.view, 7*random.Float32(), 0.3*random.Float32()-0.1, frameTime)
			if screen := s.cam.Screen(1280, 720); !screen.Shows(self.Pose.Centre()) {
				lost++
			}
			if s.cam.Zoom < ChaseZoom {
				widened++
			}
		}
		if lost > 0 || widened > places/4 {
			t.Errorf("on %s, the tank is out of view in %d of %d places, and the lens widens in %d", name, lost, places, widened)
		}
	}
}

func TestChaseStaysThroughDeathAndCutsOnAJump(t *testing.T) {
	s, self := newPlayer(t, "island")
	var chase Chase
	chase.Update(&s.view, 1, 0, frameTime)
	self.Tank.Health = 0
	for range 3 * tank.TickRate {
		if s.cam = chase.Update(&s.view, 1, 0, frameTime); !s.sees(1) {
			t.Fatalf("the wreck is out of the view from %+v", s.cam)
		}
	}
	for _, to := range []world.Dimension{world.Arena, world.Mirror} {
		s.jump(1, to, 60, 70)
		got, want := chase.Update(&s.view, 1, 0, frameTime), new(Chase).Update(&s.view, 1, 0, frameTime)
		if got != want {
			t.Errorf("just after a jump to the %v it is at %+v, and not yet at %+v", to, got, want)
		}
	}
}

func TestChaseWheelMagnifiesOrStandsBack(t *testing.T) {
	s, self := newPlayer(t, "flat")
	chase := Chase{Zoom: ZoomFor(math.Pi / 2)}
	settle := func(notches float32) (zoom, distance float32) {
		chase.Wheel(notches)
		cam := chase.Update(&s.view, 0, 0, 5)
		return cam.Zoom, cam.Eye.Sub(self.Pose.Position).Len()
	}
	rest, near := settle(0)
	if zoom, _ := settle(100); rest != chase.Zoom || zoom < 3*rest || zoom > MaxZoom {
		t.Errorf("the zoom goes from %v in to %v", rest, zoom)
	}
	if zoom, far := settle(-100); zoom != rest || far < 1.5*near || far > 3*near {
		t.Errorf("wheeled out, the zoom is %v and the eye %v away", zoom, far)
	}
}

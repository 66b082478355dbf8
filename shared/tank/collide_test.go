package tank

import (
	"testing"

	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

func TestATankSlidesPastATreeWithoutEnteringIt(t *testing.T) {
	trunk := footprint{worldtest.TreeX, worldtest.TreeZ, 0, 1, world.TreeWidth / 2, world.TreeWidth / 2, 0}
	for yaw := Angle(0); yaw < FullTurn; yaw += FullTurn / 24 {
		for _, aside := range []float32{0, 1, -2.5, 5} {
			sin, cos := yaw.Sincos()
			tank := newTrial(trunk.x-40*sin+aside*cos, trunk.z-40*cos-aside*sin, yaw)
			for range 5 * TickRate {
				tank.hold(forward, 1)
				if _, _, depth := overlap(tank.footprint(), trunk); depth > 0.2 {
					t.Fatalf("heading %v, %v aside: %v units into the trunk", yaw, aside, depth)
				}
			}
			if x, z := tank.XZ(); (x-trunk.x)*sin+(z-trunk.z)*cos < 20 {
				t.Errorf("heading %v, %v aside: stuck at %v, %v", yaw, aside, x, z)
			}
		}
	}
}

func TestTanksThatMeetSlidePastEachOther(t *testing.T) {
	for yaw := Angle(FullTurn / 8); yaw <= FullTurn-FullTurn/8; yaw += FullTurn / 16 {
		sin, cos := yaw.Sincos()
		a, b := newTrial(200, 260, 0), newTrial(200-40*sin, 300-40*cos, yaw)
		var touched bool
		for range 7 * TickRate {
			a.hold(forward, 1)
			b.hold(forward, 1)
			before := a.State
			Separate(&a.State, &b.State)
			touched = touched || a.State != before
			if _, _, depth := overlap(a.footprint(), b.footprint()); depth > 0.3 {
				t.Fatalf("at %v they overlap by %v units", yaw, depth)
			}
		}
		if !touched || a.speed() < 20 || b.speed() < 20 {
			t.Errorf("at %v: touched is %v, and they go on at %v and %v units/s", yaw, touched, a.speed(), b.speed())
		}
	}
}

func TestOnlyTanksOnTheArenasGroundCollide(t *testing.T) {
	for name, change := range map[string]func(*State){
		"destroyed":   func(s *State) { s.Health = 0 },
		"sinking":     func(s *State) { s.Altitude = 200 * PositionSteps },
		"in the room": func(s *State) { s.Dimension = world.Mirror },
	} {
		a, b := newTrial(50, 50, 0), newTrial(52, 50, 0)
		change(&b.State)
		before := a.State
		if Separate(&a.State, &b.State); a.State != before {
			t.Errorf("a tank that is %s pushed another", name)
		}
	}
}

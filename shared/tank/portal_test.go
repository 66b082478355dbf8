package tank

import (
	"testing"

	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

// untilJump holds the throttle down until the tank goes through a portal.
func (t *trial) untilJump() {
	for jumps, limit := t.Jumps, t.tick+10*TickRate; t.Jumps == jumps && t.tick < limit; {
		t.hold(forward, 1)
	}
}

func TestEachPortalTakesATankAtTopSpeedExactlyOnce(t *testing.T) {
	for yaw := Angle(0); yaw < FullTurn; yaw += FullTurn / 16 {
		sin, cos := yaw.Sincos()
		sphere := worldtest.Plain().Sphere
		tank := newTrial(sphere[0]-90*sin, sphere[2]-90*cos, yaw)
		tank.untilJump()
		if tank.Dimension != world.Mirror || tank.X != 0 || tank.Z != 0 {
			t.Fatalf("heading %v, the sphere left it as %+v", yaw, tank.State)
		}
		if tank.hold(forward, 2*TickRate); tank.Jumps != 1 {
			t.Fatalf("heading %v: %d jumps at the sphere", yaw, tank.Jumps)
		}
		tank.untilJump()
		if at := tank.pose().Position; tank.Dimension != world.Arena || at != tank.World.ReturnPoint {
			t.Fatalf("heading %v, the wall left it at %v in the %v", yaw, at, tank.Dimension)
		}
		if tank.hold(forward, 2*TickRate); tank.Jumps != 2 {
			t.Fatalf("heading %v: %d jumps after the wall", yaw, tank.Jumps)
		}
	}
}

func TestATankBobsInTheRoomAndStaysThere(t *testing.T) {
	tank := newTrial(100, 100, 0)
	EnterRoom(&tank.State)
	var low, high float32
	for range 10 * TickRate {
		tank.hold(Input{}, 1)
		low, high = min(low, tank.pose().Position[1]), max(high, tank.pose().Position[1])
	}
	if low > -2 || high < 2 || tank.Dimension != world.Mirror {
		t.Errorf("it moved between %v and %v, and is in the %v", low, high, tank.Dimension)
	}
}

func TestAReturningTankSinksSlowlyAndIsShieldedUntilASecondAfterLanding(t *testing.T) {
	tank := newTrial(0, 0, 0)
	tank.LeaveRoom(&tank.State)
	for last := tank.pose().Position[1]; tank.Altitude != 0; last = tank.pose().Position[1] {
		tank.hold(Input{}, 1)
		if drop := last - tank.pose().Position[1]; drop < 0 || drop > 0.25 || tank.Shield == 0 {
			t.Fatalf("tick %d: it dropped %v units with a shield of %d", tank.tick, drop, tank.Shield)
		}
	}
	if tank.tick < 3*TickRate || !near(tank.pose().Position[1], worldtest.Level, 1e-3) {
		t.Errorf("after %d ticks it is at %v", tank.tick, tank.pose().Position)
	}
	if tank.hold(Input{}, TickRate-1); tank.Shield == 0 {
		t.Error("the shield ended early")
	}
	if tank.hold(Input{}, 1); tank.Shield != 0 {
		t.Error("the shield outlasted its second")
	}
}

func TestFiringOnTheWayDownEndsTheShieldForGood(t *testing.T) {
	tank := newTrial(0, 0, 0)
	tank.LeaveRoom(&tank.State)
	tank.hold(Input{Fire: true}, 1)
	if tank.hold(Input{}, 10); tank.Shield != 0 || tank.Altitude == 0 {
		t.Errorf("%+v", tank.State)
	}
}

func TestSkirtingKeepsATankOutOfTheSphere(t *testing.T) {
	tank := newTrial(503, 400, 0)
	for range 12 * TickRate {
		tank.Step(&tank.State, forward, 0)
		tank.SkirtSphere(&tank.State)
		if tank.TouchPortals(&tank.State, 0); tank.Jumps != 0 {
			t.Fatal("it touched the sphere")
		}
	}
	if _, z := tank.XZ(); z < 540 {
		t.Errorf("it is held up at z = %v", z)
	}
}

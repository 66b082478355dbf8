package tank

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

const quarter = FullTurn / 4

var forward = Input{Throttle: FullAxis}

// trial is one tank on the plain.
type trial struct {
	Physics
	State
	tick int64
}

func newTrial(x, z float32, yaw Angle) *trial {
	t := &trial{Physics: Physics{worldtest.Plain(), DefaultTuning()}, Yaw: yaw, Health: 100}
	t.SetXZ(x, z)
	return t
}

func (t *trial) hold(in Input, ticks int) (shots int) {
	for range ticks {
		t.tick++
		if t.Step(&t.State, in, t.tick) {
			shots++
		}
		t.TouchPortals(&t.State, t.tick)
	}
	return shots
}

func (t *trial) pose() *Pose {
	pose := t.Pose(t.World, Seconds(t.tick))
	return &pose
}

func (t *trial) speed() float32 { return float32(t.Speed) / SpeedSteps }

func near(a, b, tolerance float32) bool { return mgl32.Abs(a-b) <= tolerance }

func TestATankGathersSpeedAndComesToRest(t *testing.T) {
	tank := newTrial(100, 100, 0)
	if tank.hold(forward, TickRate/4); tank.speed() <= 0 || tank.speed() > 12 {
		t.Errorf("after a quarter of a second: %v units/s", tank.speed())
	}
	tank.hold(forward, 2*TickRate)
	_, before := tank.XZ()
	tank.hold(forward, TickRate)
	if x, z := tank.XZ(); x != 100 || !near(z-before, 30, 0.01) {
		t.Errorf("in a second at top speed it went to x = %v, and %v units along z", x, z-before)
	}
	if tank.hold(Input{}, TickRate); tank.Speed != 0 {
		t.Errorf("a second after letting go: %v units/s", tank.speed())
	}
	if tank.hold(Input{Throttle: -FullAxis}, 2*TickRate); !near(tank.speed(), -30*tank.Tuning.ReverseShare, 0.1) {
		t.Errorf("in reverse: %v units/s", tank.speed())
	}
}

func TestSteeringLeftTurnsTowardPositiveX(t *testing.T) {
	tank := newTrial(100, 100, 0)
	tank.hold(Input{Throttle: FullAxis, Steer: FullAxis}, TickRate)
	if x, _ := tank.XZ(); x < 105 || !near(tank.Yaw.Radians(), tank.Tuning.TurnRate, 0.15) {
		t.Errorf("x = %v, yaw = %v", x, tank.Yaw.Radians())
	}
}

func TestARidgeIsSlowToClimbButNeverATrap(t *testing.T) {
	tank := newTrial(worldtest.RidgeX-100, 300, quarter)
	tank.hold(forward, 2*TickRate)
	slowest := tank.speed()
	for range 15 * TickRate {
		tank.hold(forward, 1)
		slowest = min(slowest, tank.speed())
		if pose := tank.pose(); !near(pose.Position[1], tank.World.Ground.Height(pose.Position[0], 300), 1e-3) {
			t.Fatalf("it left the ground at %v", pose.Position)
		}
	}
	if x, _ := tank.XZ(); slowest > 8 || x < worldtest.RidgeX+30 {
		t.Errorf("it slowed to %v units/s and got to x = %v", slowest, x)
	}
}

func TestTheHullTiltsWithTheGround(t *testing.T) {
	pose := newTrial(worldtest.RidgeX-20, 300, quarter).pose()
	axes := pose.Axes()
	if nose := axes.Col(2); nose[0] <= 0 || nose[1] < 0.5 || !near(axes.Det(), 1, 1e-4) {
		t.Errorf("facing up a slope, its axes are %v", axes)
	}
}

func TestATankFloatsBobsAndSlowsInWater(t *testing.T) {
	tank := newTrial(100, 980, quarter)
	low, high := float32(math.MaxFloat32), float32(0)
	for range 10 * TickRate {
		tank.hold(forward, 1)
		pose := tank.pose()
		water, up := world.WaterSurface(pose.Position[0], pose.Position[2], Seconds(tank.tick))
		if !near(water-pose.Position[1], Draft, 0.2) || pose.Afloat != 1 || pose.Up.Sub(up).Len() > 1e-4 {
			t.Fatalf("on water at %v it lies %+v", water, pose)
		}
		low, high = min(low, pose.Position[1]), max(high, pose.Position[1])
	}
	if high-low < 3 || !near(tank.speed(), 30*tank.Tuning.WaterShare, 0.1) {
		t.Errorf("it bobbed by %v units at %v units/s", high-low, tank.speed())
	}
}

func TestMotionIsAsSmoothAfterThirtyDaysAsAtTheStart(t *testing.T) {
	for _, start := range []int64{0, 30 * 24 * 3600 * TickRate, math.MaxInt32 - 100, math.MaxUint32 - 100} {
		tank := newTrial(100, 880, 0) // down the beach and out to sea
		tank.tick = start
		last, lastRise := tank.pose().Position[1], float32(0)
		for range 20 * TickRate {
			tank.hold(Input{Throttle: FullAxis / 4}, 1)
			y := tank.pose().Position[1]
			if limit := 0.002 + 0.1*(1-tank.pose().Afloat); !near(y-last, lastRise, limit) {
				t.Fatalf("tick %d: it rose by %v, then by %v", tank.tick, lastRise, y-last)
			}
			last, lastRise = y, y-last
		}
		if tank.pose().Afloat != 1 {
			t.Error("it never got afloat")
		}
	}
}

func TestFiringReloadsRecoilsAndEndsTheShield(t *testing.T) {
	tank := newTrial(100, 100, 0)
	tank.Shield = 100
	if shots := tank.hold(Input{Fire: true}, 1); shots != 1 || tank.Shield != 0 || tank.Speed >= 0 {
		t.Errorf("%d shots, then %+v", shots, tank.State)
	}
	if shots := tank.hold(Input{Fire: true}, 12*TickRate); shots != 10 {
		t.Errorf("%d shots in 12 s", shots)
	}
}

func TestTheGunTurnsTheShortWayAndKeepsToItsTravel(t *testing.T) {
	tank := newTrial(100, 100, 0)
	tank.AimYaw = 2*quarter - 50
	tank.hold(Input{AimYaw: -2*quarter + 50, AimPitch: quarter}, 1)
	if tank.AimYaw != -2*quarter+50 {
		t.Errorf("across the wrap it went to %v", tank.AimYaw)
	}
	if tank.hold(Input{AimPitch: quarter, Steer: FullAxis}, TickRate); tank.AimPitch != MaxPitch || tank.AimYaw != 0 {
		t.Errorf("on a turning hull it points %v, %v", tank.AimYaw, tank.AimPitch)
	}
}

func TestWildControlsDoNoMoreThanHonestOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	wild, honest := newTrial(400, 500, 0), newTrial(400, 500, 0)
	for range 300 {
		in := Input{int32(random.Uint32()), int32(random.Uint32()), Angle(random.Uint32()), Angle(random.Uint32()), true}
		wild.hold(in, 20)
		honest.hold(in.Clamped(), 20)
		if wild.State != honest.State || mgl32.Abs(wild.speed()) > 40 {
			t.Fatalf("%+v gave %+v, not %+v", in, wild.State, honest.State)
		}
	}
}

func TestATankCannotLeaveTheArena(t *testing.T) {
	for yaw := Angle(0); yaw < FullTurn; yaw += FullTurn / 8 {
		tank := newTrial(200, 400, yaw)
		tank.hold(forward, 60*TickRate)
		if x, z := tank.XZ(); min(x, z) < world.Fence || max(x, z) > world.Size-world.Fence {
			t.Errorf("heading %v it got to %v, %v", yaw, x, z)
		}
	}
}

func TestAShellFliesItsArc(t *testing.T) {
	tank := newTrial(100, 100, 0)
	tank.AimPitch = FullTurn / 16
	shot := tank.pose().Shot()
	surface, age := tank.Landing(shot, 0)
	// From 4.4 up at 22.5°: 4.4 + 61.229·t − 20·t² = 0 gives t = 3.1317 s, and 147.82·t = 462.9 units.
	if at, _ := tank.Tuning.Flight(shot, age); surface != world.OnGround || at.Sub(mgl32.Vec3{100, worldtest.Level, 562.9}).Len() > 0.2 {
		t.Errorf("it met %v at %v", surface, at)
	}
}

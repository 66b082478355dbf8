package match

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/badlink"
	"tankarena/client/netplay"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// How the game feels at the far end of a bad link.

func TestControlsShowInTheNextDrawnFrame(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("far", poor)
	for trial := range 20 {
		p.hold(tank.Input{})
		p.put(500, 500, 0)
		r.run(1500*time.Millisecond + time.Duration(trial)*3*time.Millisecond)
		before := p.own().Pose
		p.session.SetControls(p.clock(), tank.Input{Throttle: 100, Steer: 100, AimYaw: 500, Fire: true})
		p.session.View(p.clock()+time.Second/57, &p.view)
		after := p.own().Pose
		if after.Position == before.Position || after.Yaw <= before.Yaw || after.AimYaw <= before.AimYaw {
			t.Fatalf("trial %d: a frame after the controls, the tank went from %+v to %+v", trial, before, after)
		}
		if len(p.view.Shells) == 0 || len(p.view.Events) == 0 || p.view.Events[0].Kind != netplay.Fired {
			t.Fatalf("trial %d: the shot does not show at once", trial)
		}
	}
}

func TestPredictionHoldsOverLandWaterAndShore(t *testing.T) {
	const minutes = 4
	r := newRig(t, func(o *Options) { o.Default.Rotation = []Stage{island()} })
	r.stride = 4 * time.Millisecond
	p := r.player("far", poor)
	random := rand.New(rand.NewPCG(1, 0))
	var input tank.Input
	shore := mgl32.Vec3{world.Fence, 0, world.Size / 2}
	for island().World.Ground.Height(shore[0], shore[2]) < world.WaterLevel {
		shore[0]++
	}
	p.put(shore[0], shore[2], 0)
	goal := shore
	var dry, wading, afloat int
	p.drive = func() tank.Input {
		own := p.own()
		switch {
		case own.Pose.Afloat == 0:
			dry++
		case own.Pose.Afloat < 1:
			wading++
		default:
			afloat++
		}
		// Keys and a mouse: the steering is all or nothing, and the aim never rests.
		if random.IntN(400) == 0 {
			goal = shore.Add(mgl32.Vec3{random.Float32() - 0.5, 0, random.Float32() - 0.5}.Mul(200))
		}
		if random.IntN(12) == 0 {
			way := goal.Sub(own.Pose.Position)
			off := (tank.AngleOf(float32(math.Atan2(float64(way[0]), float64(way[2])))) - own.Tank.Yaw).Wrap()
			input.Steer, input.Throttle = 100*int32(min(max(off/300, -1), 1)), []int32{100, 100, 100, 100, 0, -100}[random.IntN(6)]
			input.Fire = random.IntN(4) == 0
		}
		input.AimYaw += tank.Angle(random.IntN(41) - 15)
		return input
	}
	r.run(minutes * time.Minute)

	corrections := p.view.Link.Corrections
	t.Logf("%d corrections in %d minutes, at a lag of %s; views on land %d, shore %d, water %d", corrections, minutes, p.view.Link.Lag, dry, wading, afloat)
	if min(dry, wading, afloat) < 300 {
		t.Error("the drive did not cover land, shore and water")
	}
	if corrections > minutes {
		t.Error("want at most one correction a minute")
	}
}

func TestCorrectionsAreSmoothedInTheDrawingAlone(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("far", poor)
	p.put(500, 500, 0)
	r.run(time.Second)
	p.truth().Tank.SetXZ(504, 500)
	last, largest := p.own().Pose.Position, float32(0)
	p.drive = func() tank.Input {
		largest, last = max(largest, p.own().Pose.Position.Sub(last).Len()), p.own().Pose.Position
		if x, _ := p.own().Tank.XZ(); x != 500 && x != 504 {
			t.Fatalf("the predicted state is at x = %v", x)
		}
		return tank.Input{}
	}
	r.run(time.Second)
	if p.view.Link.Corrections != 1 || largest > 1 || mgl32.Abs(last[0]-504) > 0.01 {
		t.Errorf("%d corrections; the largest drawn step was %v, to x = %v", p.view.Link.Corrections, largest, last[0])
	}
}

// hitRate has a shooter lead a weaving target by what its own screen shows: the target's
// place and speed and, if it is observant, how fast its shells are seen to fly.
func hitRate(t *testing.T, link badlink.Link, observant bool) float64 {
	r := newRig(t, nil)
	r.stride = 4 * time.Millisecond
	shooter, target := r.player("shooter", link), r.player("target", perfect)
	r.run(3 * time.Second)
	random := rand.New(rand.NewPCG(7, 0))
	fire := false
	shooter.drive = func() tank.Input {
		view, own := &shooter.view, shooter.own()
		seen := view.Tank(target.id())
		velocity := tank.Direction(seen.Pose.Yaw, 0).Mul(float32(seen.Tank.Speed) / tank.SpeedSteps)
		var lag float32
		if observant {
			lag = float32(view.Link.Lag.Seconds() * tank.TickRate)
		}
		var aim pilot.Solution
		var elapsed float32
		for range 3 {
			aim = pilot.Aim(&view.Setup.Tuning, own.Pose.Pivot(), seen.Pose.Centre().Add(velocity.Mul(elapsed/tank.TickRate)))
			for elapsed = 0; netplay.ShellAge(elapsed, lag) < aim.Seconds*tank.TickRate; {
				elapsed++
			}
		}
		input := tank.Input{AimYaw: aim.Yaw, AimPitch: aim.Pitch, Fire: fire}
		fire = false
		return input
	}

	hits := 0
	for range shotsFired {
		shooter.put(400, 400, 0)
		target.put(380, 440+random.Float32()*160, tank.FullTurn/4)
		target.hold(tank.Input{Throttle: 60 + random.Int32N(41), Steer: random.Int32N(81) - 40})
		target.truth().Tank.Health, target.truth().Tank.Speed = 100, 20*tank.SpeedSteps
		r.run(800 * time.Millisecond)
		fire = true
		r.run(1900 * time.Millisecond)
		if target.truth().Tank.Health < 100 {
			hits++
		}
	}
	return float64(hits) / shotsFired
}

func TestAFarShooterHitsWhatItSees(t *testing.T) {
	for _, observant := range []bool{true, false} {
		near, far := hitRate(t, perfect, observant), hitRate(t, poor, observant)
		t.Logf("observant %v, from 40 to 200 units: %.0f%% hit at 0 ms, %.0f%% at 150 ms", observant, 100*near, 100*far)
		if near < 0.6 || far < 0.95*near {
			t.Error("want at least 95% as many at 150 ms")
		}
	}
}

func TestTheViewIsCurrentSoonAfterAStallAndKeepsATap(t *testing.T) {
	link := poor
	link.Stall = 500 * time.Millisecond
	r := newRig(t, nil)
	p, watcher := r.player("far", link), r.spectator("watcher")
	p.put(500, 500, 0)
	for stall := 1; stall <= 5; stall++ {
		ends := time.Duration(stall) * badlink.StallEvery
		p.hold(tank.Input{})
		r.run(ends - 2*link.Stall - r.now)
		usual := p.behind()

		// In the stall, the player swings the gun, taps fire for one frame, and swings on.
		r.run(link.Stall - 80*time.Millisecond)
		p.hold(tank.Input{AimYaw: 1000})
		r.run(200 * time.Millisecond)
		p.session.SetControls(p.clock(), tank.Input{AimYaw: 1000, Fire: true})
		r.run(20 * time.Millisecond)
		p.hold(tank.Input{AimYaw: -1000})

		r.run(ends + time.Second - r.now)
		if now := p.behind(); now > usual+framePeriod {
			t.Errorf("1 s after stall %d the view is %s behind, and before it %s", stall, now, usual)
		}
		if seen, own := watcher.count(netplay.Fired, p.id()), p.count(netplay.Fired, p.id()); seen != stall || own != stall {
			t.Fatalf("after %d taps, the server fired %d and the shooter saw %d", stall, seen, own)
		}
	}
	for _, event := range watcher.events {
		if event.Kind == netplay.Fired && event.Shot.Yaw != 1000 {
			t.Errorf("a tap aimed at 1000 was fired at %d", event.Shot.Yaw)
		}
	}
}

func TestTheDelayFollowsTheJitter(t *testing.T) {
	r := newRig(t, nil)
	calm, rough := r.player("calm", badlink.Link{RTT: poor.RTT}), r.player("rough", poor)
	r.run(5 * time.Second)
	frozen, last := 0, rough.view.Tick
	rough.drive = func() tank.Input {
		if rough.view.Tick <= last {
			frozen++
		}
		last = rough.view.Tick
		return tank.Input{}
	}
	r.run(20 * time.Second)
	if frozen > 0 {
		t.Errorf("the picture stood still for %d views", frozen)
	}
	if calm.behind() > poor.RTT/2+2*framePeriod || rough.behind() < calm.behind()+poor.Jitter/2 {
		t.Errorf("the view is %s behind without jitter, and %s with it", calm.behind(), rough.behind())
	}
}

func TestDriftingClocksDoNotMoveTheView(t *testing.T) {
	r := newRig(t, nil)
	r.stride = 11 * time.Millisecond
	for _, drift := range []float64{0, 0.005, -0.005} {
		p, _ := r.try(wire.Hello{Name: "p"}, badlink.Link{RTT: poor.RTT})
		p.drift, p.drawTime = drift, 0
	}
	for r.now < driftFor {
		r.run(10 * time.Second)
		for _, p := range r.peers {
			p.session.View(p.clock(), &p.view)
			steady := r.peers[0]
			if (p.behind()-steady.behind()).Abs() > framePeriod || (p.view.Link.Lag-steady.view.Link.Lag).Abs() > framePeriod {
				t.Fatalf("at %s, with drift %v: %s behind and lag %s, against %s and %s",
					r.now, p.drift, p.behind(), p.view.Link.Lag, steady.behind(), steady.view.Link.Lag)
			}
		}
	}
}

func TestNothingIsDrawnBetweenAPortalsTwoEnds(t *testing.T) {
	for _, link := range []badlink.Link{perfect, poor, {RTT: 400 * time.Millisecond}} {
		r := newRig(t, nil)
		p := r.player("traveller", link)
		watcher := r.join(wire.Hello{Name: "watcher", Spectate: true}, link)
		p.put(900, 800, 0)
		r.run(time.Second)
		p.hold(tank.Input{Throttle: 100})
		last := map[*peer]netplay.Tank{}
		for range 9 * time.Second / r.stride {
			r.step()
			for _, viewer := range r.peers {
				now := *viewer.view.Tank(p.id())
				if before, seen := last[viewer]; seen && before.Tank.Jumps == now.Tank.Jumps && now.Pose.Position.Sub(before.Pose.Position).Len() > 2 {
					t.Fatalf("RTT %s: the tank slid from %v to %v", link.RTT, before.Pose.Position, now.Pose.Position)
				}
				last[viewer] = now
			}
		}
		if own, seen := p.count(netplay.Jumped, p.id()), watcher.count(netplay.Jumped, p.id()); own != 2 || seen != 2 {
			t.Errorf("RTT %s: in and out were %d jumps for the player and %d for a spectator", link.RTT, own, seen)
		}
	}
}

func TestMotionIsSmoothAfterThirtyDaysAndPastThirtyTwoBits(t *testing.T) {
	largestStep := func(tick int64) (largest float32) {
		r := newRig(t, func(o *Options) {
			o.Default.Rotation = []Stage{island()}
			standing("old")(o)
		})
		m := r.hub.matches()[0]
		m.game.Snapshot().Tick, m.encoder = tick, wire.NewEncoder(m.setup)
		p := r.player("p", poor)
		p.put(30, 30, 0)
		r.run(2 * time.Second)
		last := p.own().Pose.Position
		p.drive = func() tank.Input {
			largest, last = max(largest, p.own().Pose.Position.Sub(last).Len()), p.own().Pose.Position
			return tank.Input{}
		}
		r.run(10 * time.Second)
		return largest
	}
	young := largestStep(0)
	for _, tick := range []int64{30 * 24 * 3600 * tank.TickRate, 1<<32 - 300} {
		if old := largestStep(tick); young == 0 || old > 1.2*young {
			t.Errorf("a bobbing tank moves up to %v in a view at tick %d, and %v at 0", old, tick, young)
		}
	}
}

func TestAServerThatSleptPlaysAFewTicksAndGoesOn(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("p", poor)
	p.put(500, 100, 0)
	r.run(3 * time.Second)
	before := p.match().game.Snapshot().Tick
	r.now += 2 * time.Hour
	r.step()
	if played := p.match().game.Snapshot().Tick - before; played > 10 {
		t.Errorf("it played %d ticks", played)
	}
	p.hold(tank.Input{Throttle: 100})
	r.run(5 * time.Second)
	_, z := p.truth().Tank.XZ()
	if lead := p.own().Pose.Position[2] - z; z < 180 || lead < 0 || lead > 8 || p.behind() > 250*time.Millisecond {
		t.Errorf("5 s later the tank is at z = %v, drawn %v further on, and the view is %s behind", z, lead, p.behind())
	}
}

func TestAHiddenWindowStaysInTheMatch(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.Enemies = 2 })
	r.stride = 8 * time.Millisecond
	p := r.player("hidden", poor)
	p.hold(tank.Input{Throttle: 100, Fire: true})
	r.run(time.Second)
	p.drawTime = 0
	r.run(2 * time.Minute)
	p.session.View(p.clock(), &p.view)
	if p.goodbye != nil || p.truth().Away || p.truth().Tank.Speed != 0 {
		t.Errorf("goodbye %v, tank %+v", p.goodbye, p.truth())
	}
	if p.behind() > 250*time.Millisecond || len(p.view.Events) > 20 || len(p.view.Shells) > 10 {
		t.Errorf("the next view is %s behind, with %d events and %d shells", p.behind(), len(p.view.Events), len(p.view.Shells))
	}
}

func TestEveryShellIsDrawnEvenAtPointBlank(t *testing.T) {
	r := newRig(t, nil)
	shooter, target, watcher := r.player("shooter", perfect), r.player("target", perfect), r.spectator("watcher")
	shooter.put(500, 500, tank.FullTurn/4)
	target.put(500, 508, tank.FullTurn/4)
	shooter.hold(tank.Input{Fire: true})
	watcher.drawTime = time.Second / 5
	drawn := map[tank.Shot]bool{}
	r.until(6*time.Second, "the kill", func() bool {
		for _, shell := range watcher.view.Shells {
			drawn[shell.Shot] = true
		}
		return watcher.count(netplay.Destroyed, shooter.id()) == 1
	})
	for _, event := range watcher.events {
		if event.Kind == netplay.Struck && !drawn[event.Shot] {
			t.Errorf("a shell struck at %v without being drawn", event.Position)
		}
	}
}

func TestAnOwnShellIsNeverDrawnBeyondTheTankThatItHits(t *testing.T) {
	r := newRig(t, nil)
	shooter, target := r.player("shooter", poor), r.player("target", perfect)
	shooter.put(500, 500, 0)
	target.put(500, 540, 0)
	shooter.hold(tank.Input{})
	r.run(time.Second)
	shooter.hold(tank.Input{Fire: true, AimPitch: -20})
	var farthest float32
	r.until(time.Second, "the hit", func() bool {
		for _, shell := range shooter.view.Shells {
			farthest = max(farthest, shell.Position[2])
		}
		return shooter.view.Tank(target.id()).Tank.Health < 100
	})
	if farthest < 530 || farthest > 540 {
		t.Errorf("the shell was drawn up to z = %v", farthest)
	}
}

package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

func TestFourHitsDestroyATankWhichReturnsAfterThreeSeconds(t *testing.T) {
	match := emptyPlain(t, nil)
	shooter, victim := match.seatAt(100, 100), match.seatAt(100, 250)
	for _, health := range []int32{75, 50, 25, 0} {
		impact := match.shoot(shooter, victim)
		if impact.Surface != world.OnTank || impact.Victim != victim || !impact.Hurt || impact.Fatal != (health == 0) || match.tank(victim).Health != health {
			t.Fatalf("%+v left it with %d health, want %d", impact, match.tank(victim).Health, health)
		}
		// The impact's age gives the point on the hull that faces the shooter.
		if at, _ := match.setup.Tuning.Flight(impact.Shell.Shot, impact.Ticks()); mgl32.Abs(at[2]-(250-tank.Length/2)) > 0.2 {
			t.Errorf("it struck at %v", at)
		}
	}
	if s, v := match.member(shooter), match.member(victim); s.Score != 100 || s.Kills != 1 || v.Deaths != 1 {
		t.Errorf("the shooter is %+v, and the victim %+v", s.Profile, v.Profile)
	}
	jumps := match.tank(victim).Jumps
	if match.play(3*second - 1); match.tank(victim).Alive() {
		t.Error("it returned early")
	}
	match.play(1)
	if s := match.tank(victim); s.Health != 100 || s.Shield != 3*second || s.Jumps != jumps+1 {
		t.Errorf("it returned as %+v", *s)
	}
}

func TestATankPressedAgainstCoverHurtsNothingBehindIt(t *testing.T) {
	for _, c := range []struct {
		cover           world.Surface
		shooter, victim [2]float32
	}{
		// The barrel is longer than the way to the trunk's far side.
		{world.OnTree, [2]float32{worldtest.TreeX - 5.9, worldtest.TreeZ}, [2]float32{worldtest.TreeX + 6, worldtest.TreeZ}},
		{world.OnGround, [2]float32{worldtest.RidgeX - 30, 300}, [2]float32{worldtest.RidgeX + 30, 300}},
		{world.OnSphere, [2]float32{504 - 15, 504}, [2]float32{504 + 15, 504}},
	} {
		match := emptyPlain(t, nil)
		shooter, victim := match.seatAt(c.shooter[0], c.shooter[1]), match.seatAt(c.victim[0], c.victim[1])
		match.fire(shooter, match.pose(victim).Pivot())
		if impact := match.land()[0]; impact.Surface != c.cover || match.tank(victim).Health != 100 {
			t.Errorf("behind %v: %+v", c.cover, impact)
		}
	}
}

func TestNoShellSkipsATargetBetweenTicks(t *testing.T) {
	match, random := emptyPlain(t, endless), rand.New(rand.NewPCG(1, 1))
	match.setup.Tuning.ShellSpeed = 2000 // three hulls in a tick
	shooter, victim := match.seatAt(100, 100), match.seatAt(100, 200)
	for range 300 {
		match.put(shooter, 100, 100)
		match.put(victim, 115+random.Float32()*200, 115+random.Float32()*200)
		match.tank(victim).Yaw = tank.Angle(random.IntN(tank.FullTurn))
		if impact := match.shoot(shooter, victim); impact.Victim != victim {
			t.Fatalf("at %v: %+v", match.pose(victim).Position, impact)
		}
	}
}

func TestAShellStopsAtTheFirstTankEvenAnAlly(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.Mode = game.Teams })
	shooter, opponent, ally := match.seatAt(100, 100), match.seatAt(100, 150), match.seatAt(100, 130)
	if impact := match.shoot(shooter, opponent); impact.Victim != ally || impact.Hurt || match.tank(ally).Health != 100 {
		t.Errorf("%+v", impact)
	}
}

func TestAShotInTheMirrorRoomIsABlankAndNobodyThereIsHit(t *testing.T) {
	match := emptyPlain(t, nil)
	inside, outside := match.seatAt(300, 300), match.seatAt(60, 20)
	match.AskPortal(inside, world.Mirror)
	match.tank(inside).SetXZ(60, 60)
	match.Command(inside, tank.Input{Fire: true}, 0)
	match.Step()
	if launches := match.events.Launches; len(launches) != 1 || !launches[0].Blank || len(match.now.Shells) != 0 {
		t.Fatalf("launched %+v, with %d in flight", launches, len(match.now.Shells))
	}
	match.fire(outside, mgl32.Vec3{60, worldtest.Level + 3, 60})
	if impact := match.land()[0]; impact.Surface != world.OnGround {
		t.Errorf("a shell through the same coordinates in the arena: %+v", impact)
	}
}

func TestAShellThatMeetsNothingEndsAtItsLife(t *testing.T) {
	match := emptyPlain(t, nil)
	match.setup.Tuning.ShellGravity = 0
	match.fire(match.seatAt(100, 100), mgl32.Vec3{100, 300, 400})
	if impact := match.land()[0]; impact.Surface != world.Nothing || impact.Age != game.MaxImpactAge {
		t.Errorf("%+v", impact)
	}
}

func TestLaunchesAndImpactsAccountForEveryShell(t *testing.T) {
	match := busyMatch(t, 16)
	match.nextShell = game.ShellIDs - 50
	flying, next := slices.Clone(match.now.Shells), match.nextShell
	match.watch = func() {
		for _, shell := range match.events.Launches {
			if shell.ID != next || shell.Tick != match.now.Tick {
				t.Fatalf("launched %+v, want the id %d", shell, next)
			}
			if next = (next + 1) % game.ShellIDs; !shell.Blank {
				flying = append(flying, shell)
			}
		}
		for _, impact := range match.events.Impacts {
			at := slices.Index(flying, impact.Shell)
			if ago := float64(match.now.Tick) - impact.Tick(); at < 0 || ago < 0 || ago >= 1 {
				t.Fatalf("at tick %d: %+v", match.now.Tick, impact)
			}
			flying = slices.Delete(flying, at, at+1)
		}
		if !slices.Equal(flying, match.now.Shells) {
			t.Fatalf("at tick %d the events leave %v in flight, and the snapshot %v", match.now.Tick, flying, match.now.Shells)
		}
	}
	if match.play(15 * second); next > 1000 {
		t.Error("the ids never went round")
	}
}

// crossing has a tank cross a shooter's front at top speed, and returns the states that it went through.
func crossing(t *testing.T, distance float32) (match *table, shooter, target game.TankID, past []tank.State) {
	match = emptyPlain(t, nil)
	shooter, target = match.seatAt(200, 100), match.seatAt(120, 100+distance)
	match.tank(target).Yaw = tank.FullTurn / 4
	match.Command(target, tank.Input{Throttle: tank.FullAxis}, 0)
	match.watch = func() { past = append(past, *match.tank(target)) }
	match.play(3 * second)
	return match, shooter, target, past
}

func TestAShellMeetsItsTargetWhereTheShooterSawIt(t *testing.T) {
	for _, c := range []struct {
		sawAgo, claims int32
		hits           bool
	}{{0, 0, true}, {18, 18, true}, {18, 0, false}, {18, 1000, true}, {45, 45, false}, {0, -50, true}} {
		match, shooter, target, past := crossing(t, 30)
		seen := past[len(past)-1-int(c.sawAgo)]
		aim := pilot.Lead(&match.setup.Physics, match.pose(shooter).Pivot(), &seen, 0)
		match.lag = c.claims
		match.fire(shooter, match.pose(shooter).Pivot().Add(tank.Direction(aim.Yaw.Radians(), aim.Pitch.Radians()).Mul(5)))
		if impact := match.land()[0]; (impact.Victim == target) != c.hits {
			t.Errorf("%+v: %+v", c, impact)
		}
	}
}

func TestTheRewindHasFadedAfterASecond(t *testing.T) {
	match, shooter, target, _ := crossing(t, 200)
	ahead := match.pose(target).Centre().Add(mgl32.Vec3{30*200/160 + 1, 0, 0})
	match.lag = tank.MaxRewind
	match.fire(shooter, ahead)
	if impact := match.land()[0]; impact.Victim != target {
		t.Errorf("a shell led on the present position: %+v", impact)
	}
}

func TestRewindBlendsBetweenTicksAndTurnsTheShortWay(t *testing.T) {
	var h history
	h.record(&tank.State{X: 1280, Yaw: tank.FullTurn/2 - 10}, 39)
	h.record(&tank.State{X: 1408, Yaw: -tank.FullTurn/2 + 30}, 40)
	position, yaw := h.rewind(40, 0.25)
	if position[0] != 10.75 || tank.AngleOf(yaw) != -tank.FullTurn/2+20 {
		t.Errorf("got %v and %v", position, tank.AngleOf(yaw))
	}
}

func TestNoHitBoxLiesAtOrBetweenThePlacesBeforeAJump(t *testing.T) {
	for lag := range int32(tank.MaxRewind + 1) {
		for _, x := range []float32{100, 112, 124} {
			match := emptyPlain(t, nil)
			shooter, target := match.seatAt(x, 100), match.seatAt(100, 120)
			match.play(second)
			match.lag = lag
			match.fire(shooter, mgl32.Vec3{x, worldtest.Level + 3, 120})
			match.put(target, 124, 120)
			if impact := match.land()[0]; (impact.Victim == target) != (x == 124) {
				t.Errorf("with a lag of %d, along x = %v: %+v", lag, x, impact)
			}
		}
	}
}

func TestTheBroadPhaseMissesNoOverlap(t *testing.T) {
	match, random := emptyPlain(t, endless), rand.New(rand.NewPCG(1, 1))
	for range 60 {
		match.seatAt(100+random.Float32()*150, 100+random.Float32()*150)
	}
	match.play(2 * second)
	assertApart(t, match)
}

func assertApart(t *testing.T, match *table) {
	t.Helper()
	for i, a := range match.now.Members {
		for _, b := range match.now.Members[:i] {
			pushed := a.Tank
			if tank.Separate(&pushed, &b.Tank); apart(&pushed, &a.Tank) > 0.05 {
				t.Errorf("%s and %s overlap", a.Name, b.Name)
			}
		}
	}
}

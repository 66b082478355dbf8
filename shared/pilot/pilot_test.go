package pilot

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

const second = tank.TickRate

var plainChart = sync.OnceValue(func() *Chart { return NewChart(worldtest.Plain()) })

// drill is an enemy with a pilot, and a player who stands still, on the plain.
type drill struct {
	game.Snapshot
	pilot         *Pilot
	enemy, player *tank.State
	shots         []tank.Shot
}

func newDrill(style Style, seed uint64, enemy, player spot) *drill {
	setup := &game.Setup{World: worldtest.Plain(), Tuning: tank.DefaultTuning()}
	d := &drill{pilot: New(setup, plainChart(), style, seed)}
	d.Members = []game.Member{{ID: 1, Kind: game.Enemy}, {ID: 2}}
	d.enemy, d.player = &d.Members[0].Tank, &d.Members[1].Tank
	d.enemy.Health, d.player.Health = 100, 100
	d.enemy.SetXZ(enemy.x, enemy.z)
	d.player.SetXZ(player.x, player.z)
	return d
}

// run plays until something comes about, and reports whether it did.
func (d *drill) run(ticks int, done func() bool) bool {
	physics := &d.pilot.setup.Physics
	for range ticks {
		in := d.pilot.Drive(&d.Snapshot, 1)
		d.Tick++
		if physics.Step(d.enemy, in, d.Tick) {
			pose := d.enemy.Pose(physics.World, tank.Seconds(d.Tick))
			d.shots = append(d.shots, pose.Shot())
		}
		if physics.TouchPortals(d.enemy, d.Tick); done() {
			return true
		}
	}
	return false
}

func (d *drill) hasFired() bool { return len(d.shots) > 0 }

func (d *drill) inView() bool {
	return plainChart().Sees(standing(worldtest.Plain(), spotOf(d.player)), standing(worldtest.Plain(), spotOf(d.enemy)))
}

// strikes reports whether a shot meets a tank that holds its course.
func strikes(physics *tank.Physics, shot tank.Shot, target tank.State) bool {
	for age := float32(0); age < tank.ShellLife; age++ {
		from, _ := physics.Tuning.Flight(shot, age)
		to, _ := physics.Tuning.Flight(shot, age+1)
		later := advanced(target, (age+1)/second)
		pose := later.Pose(physics.World, float64(age+1)/second)
		if _, hit := pose.HitBox().Sweep(from, to); hit {
			return true
		}
	}
	return false
}

func shotFrom(pivot mgl32.Vec3, aim Solution) tank.Shot {
	return tank.Shot{Origin: [3]int32{int32(pivot[0]) * tank.ShotSteps, int32(pivot[1]) * tank.ShotSteps, int32(pivot[2]) * tank.ShotSteps}, Yaw: aim.Yaw, Pitch: aim.Pitch}
}

func TestAimPutsAShellOnThePoint(t *testing.T) {
	tuning, pivot, random := tank.DefaultTuning(), mgl32.Vec3{500, 180, 500}, rand.New(rand.NewPCG(1, 1))
	for range 500 {
		distance := 5 + 450*random.Float32()
		at := below(pivot).ahead(tank.Angle(random.IntN(tank.FullTurn)), distance)
		target := mgl32.Vec3{at.x, pivot[1] + distance*(random.Float32()-0.6)/3, at.z}
		aim := Aim(&tuning, pivot, target)
		if got, _ := tuning.Flight(shotFrom(pivot, aim), aim.Seconds*second); !aim.Reaches || got.Sub(target).Len() > 0.3 {
			t.Fatalf("%+v goes to %v, not %v", aim, got, target)
		}
	}
	for _, offset := range []mgl32.Vec3{{700, 0, 0}, {10, 50, 0}, {10, -50, 0}, {0, 5, 0}} {
		if aim := Aim(&tuning, pivot, pivot.Add(offset)); aim.Reaches || aim.Pitch < tank.MinPitch || aim.Pitch > tank.MaxPitch {
			t.Errorf("for %v: %+v", offset, aim)
		}
	}
}

func TestLeadMeetsAMovingTankOnLandOrWater(t *testing.T) {
	physics := &tank.Physics{World: worldtest.Plain(), Tuning: tank.DefaultTuning()}
	for _, pivot := range []mgl32.Vec3{{100, 175, 500}, {200, 190, 850}} {
		for yaw := tank.Angle(0); yaw < tank.FullTurn; yaw += tank.FullTurn / 12 {
			target := tank.State{Yaw: yaw, Speed: 30 * tank.SpeedSteps}
			target.SetXZ(pivot[0]+180, pivot[2]+130)
			if !strikes(physics, shotFrom(pivot, Lead(physics, pivot, &target, 0)), target) {
				t.Errorf("from %v it missed a tank heading %v", pivot, yaw)
			}
		}
	}
}

func TestAPilotHuntsThroughThePassAndShootsOnlyWhatItSees(t *testing.T) {
	for seed := range uint64(5) {
		d := newDrill(StyleOf(game.Normal), seed, spot{730, 700}, spot{870, 600})
		d.run(20*second, func() bool { return spotOf(d.enemy).x > worldtest.RidgeX })
		if at := spotOf(d.enemy); mgl32.Abs(at.z-worldtest.PassZ) > 60 || d.hasFired() {
			t.Errorf("seed %d: it crossed the ridge at %v, having fired %d shots", seed, at, len(d.shots))
		}
		if !d.run(20*second, d.hasFired) {
			t.Errorf("seed %d: it got to %v and never fired", seed, spotOf(d.enemy))
		}
	}
}

func TestAPilotHoldsItsFireAtTanksThatCannotBeHurt(t *testing.T) {
	for name, change := range map[string]func(*game.Member){
		"shielded":    func(m *game.Member) { m.Tank.Shield = second },
		"destroyed":   func(m *game.Member) { m.Tank.Health = 0 },
		"in the room": func(m *game.Member) { m.Tank.Dimension = world.Mirror },
		"an ally":     func(m *game.Member) { m.Kind = game.Enemy },
	} {
		d := newDrill(StyleOf(game.Hard), 1, spot{200, 100}, spot{80, 80})
		if change(&d.Members[1]); d.run(10*second, d.hasFired) {
			t.Errorf("it fired at a tank that is %s", name)
		}
	}
}

func TestAPilotRangesInOnATankThatStaysPut(t *testing.T) {
	var first, fourth int
	for seed := range uint64(20) {
		d := newDrill(StyleOf(game.Normal), seed, spot{250, 100}, spot{250, 280})
		d.run(30*second, func() bool { return len(d.shots) == 4 })
		if strikes(&d.pilot.setup.Physics, d.shots[0], *d.player) {
			first++
		}
		if strikes(&d.pilot.setup.Physics, d.shots[3], *d.player) {
			fourth++
		}
	}
	if first > 10 || fourth < 18 {
		t.Errorf("of 20, %d first shots hit, and %d fourth shots", first, fourth)
	}
}

func TestAHurtPilotTakesCoverAndComesBack(t *testing.T) {
	d := newDrill(StyleOf(game.Normal), 1, spot{worldtest.RidgeX + 50, worldtest.PassZ}, spot{worldtest.RidgeX - 100, worldtest.PassZ})
	d.run(second/2, func() bool { return false })
	d.enemy.Health = 50
	if !d.run(8*second, func() bool { return d.enemy.Speed == 0 && !d.inView() }) {
		t.Fatalf("it is at %v", spotOf(d.enemy))
	}
	if d.shots = nil; !d.run(15*second, d.hasFired) {
		t.Error("it never fought again")
	}
}

func TestAPilotCrossesWaterToGetAtATarget(t *testing.T) {
	d := newDrill(StyleOf(game.Normal), 1, spot{100, 975}, spot{300, 500})
	if !d.run(40*second, d.hasFired) {
		t.Errorf("it is at %v", spotOf(d.enemy))
	}
}

func TestAPilotDrivesRoundTheSphere(t *testing.T) {
	for yaw := tank.Angle(0); yaw < tank.FullTurn; yaw += tank.FullTurn / 8 {
		sphere := below(worldtest.Plain().Sphere)
		d := newDrill(Busy, 1, sphere.ahead(yaw, -100), sphere.ahead(yaw, 70))
		if d.enemy.Yaw = yaw; d.run(20*second, func() bool { return d.enemy.Jumps > 0 }) {
			t.Errorf("heading %v, it went in", yaw)
		}
	}
}

func TestAPilotFindsItsWayOutOfTheRoom(t *testing.T) {
	d := newDrill(Busy, 1, spot{}, spot{300, 500})
	if tank.EnterRoom(d.enemy); !d.run(6*second, d.enemy.InArena) {
		t.Error("it is still there")
	}
}

func TestAPilotCopesWithAMissingTankAndAClockThatGoesBack(t *testing.T) {
	d := newDrill(Busy, 1, spot{200, 100}, spot{80, 80})
	if in := d.pilot.Drive(&game.Snapshot{Tick: 1e6}, 1); in != (tank.Input{}) {
		t.Errorf("without a tank: %+v", in)
	}
	if !d.run(second, d.hasFired) {
		t.Error("it waits for the old clock")
	}
}

func TestEveryRouteLeadsToItsLandmark(t *testing.T) {
	w, err := maps.Load("canyons", 1)
	if err != nil {
		t.Fatal(err)
	}
	chart := NewChart(w)
	for _, r := range chart.routes {
		for _, spawn := range chart.Spawns {
			cell := cellAt(below(spawn.Position))
			for range 3 * cellsPerSide {
				if cell += int(r.next[cell]); chart.costs[cell] == barredCost {
					t.Fatalf("the way from %v is barred at %v", spawn.Position, centreOf(cell))
				}
			}
			if cell != r.landmark {
				t.Fatalf("the way from %v ends at %v", spawn.Position, centreOf(cell))
			}
		}
	}
}

func BenchmarkNewChart(b *testing.B) {
	w, err := maps.Load("", 1)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		NewChart(w)
	}
}

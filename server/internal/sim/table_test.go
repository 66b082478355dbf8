package sim

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

const second = tank.TickRate

// stage is a map with its chart.
type stage struct {
	world *world.World
	chart *pilot.Chart
}

func stageOf(w *world.World) stage { return stage{w, pilot.NewChart(w)} }

var builtInStages = map[string]stage{}

func builtIn(tb testing.TB, name string, seed uint64) stage {
	key := fmt.Sprint(name, seed)
	if _, made := builtInStages[key]; !made {
		w, err := maps.Load(name, seed)
		if err != nil {
			tb.Fatal(err)
		}
		builtInStages[key] = stageOf(w)
	}
	return builtInStages[key]
}

var plain = sync.OnceValue(func() stage { return stageOf(worldtest.Plain()) })

// driver is anything that plays: a pilot, or a model of a person.
type driver interface {
	Drive(s *game.Snapshot, self game.TankID) tank.Input
}

// table is a game with its players.
type table struct {
	*Game
	tb      testing.TB
	drivers [game.MaxTanks + 1]driver
	lag     int32
	watch   func() // is called after each tick, before its events are cleared
}

func newTable(tb testing.TB, on stage, seed uint64, change func(*game.Rules)) *table {
	setup := &game.Setup{Rules: game.DefaultRules(), World: on.world, Tuning: tank.DefaultTuning()}
	if change != nil {
		change(&setup.Rules)
	}
	return &table{Game: New(setup, on.chart, seed), tb: tb}
}

// endless is the rules of a large match that nobody can win.
func endless(r *game.Rules) { r.WinScore, r.MaxPlayers = math.MaxInt32, game.MaxPlayers }

// emptyPlain is a match on the plain without enemies.
func emptyPlain(tb testing.TB, change func(*game.Rules)) *table {
	return newTable(tb, plain(), 1, func(r *game.Rules) {
		r.Enemies = 0
		if change != nil {
			change(r)
		}
	})
}

func (t *table) seat(d driver) game.TankID {
	id := t.Join(t.unusedName("Player"))
	t.drivers[id] = d
	return id
}

func (t *table) seatPilot(style pilot.Style) game.TankID {
	return t.seat(pilot.New(t.setup, t.chart, style, t.random.Uint64()))
}

// seatAt seats a player without a driver or a shield, facing +z.
func (t *table) seatAt(x, z float32) game.TankID {
	id := t.seat(nil)
	t.put(id, x, z)
	return id
}

// put makes a tank jump to a place, whole, facing +z and without a shield.
func (t *table) put(id game.TankID, x, z float32) {
	s := t.tank(id)
	*s = tank.State{Health: t.setup.Tuning.Health, Jumps: s.Jumps + 1}
	s.SetXZ(x, z)
	t.Command(id, tank.Input{}, 0)
}

func (t *table) member(id game.TankID) *game.Member { return t.now.Member(id) }
func (t *table) tank(id game.TankID) *tank.State    { return &t.member(id).Tank }

func (t *table) pose(id game.TankID) *tank.Pose {
	pose := t.tank(id).Pose(t.setup.World, tank.Seconds(t.now.Tick))
	return &pose
}

func (t *table) total(of func(*game.Member) int32) (sum int32) {
	for i := range t.now.Members {
		sum += of(&t.now.Members[i])
	}
	return sum
}

func (t *table) command() {
	for i := range t.now.Members {
		if id := t.now.Members[i].ID; t.drivers[id] != nil {
			t.Command(id, t.drivers[id].Drive(&t.now, id), t.lag)
		}
	}
}

func (t *table) play(ticks int) {
	for range ticks {
		t.command()
		t.Step()
		if t.watch != nil {
			t.watch()
		}
		t.Events().Clear()
	}
}

// playUntil reports whether something came about within so many ticks.
func (t *table) playUntil(ticks int, done func() bool) bool {
	for ; ticks > 0 && !done(); ticks-- {
		t.play(1)
	}
	return done()
}

// trigger lays a loaded gun on a point and holds its trigger, without stepping.
func (t *table) trigger(id game.TankID, at mgl32.Vec3) {
	aim := pilot.Aim(&t.setup.Tuning, t.pose(id).Pivot(), at)
	s := t.tank(id)
	s.AimYaw, s.AimPitch, s.Reload = aim.Yaw, aim.Pitch, 0
	t.Command(id, tank.Input{AimYaw: aim.Yaw, AimPitch: aim.Pitch, Fire: true}, t.lag)
}

// fire fires one shot at a point.
func (t *table) fire(id game.TankID, at mgl32.Vec3) {
	t.trigger(id, at)
	t.play(1)
	t.Command(id, t.seats[id].input.Neutral(), 0)
}

// land plays until no shell flies, and returns the impacts.
func (t *table) land() []game.Impact {
	for len(t.now.Shells) > 0 {
		t.command()
		t.Step()
	}
	impacts := append([]game.Impact(nil), t.events.Impacts...)
	t.events.Clear()
	return impacts
}

// shoot fires one shot at a tank, and returns how it ended.
func (t *table) shoot(id, target game.TankID) game.Impact {
	t.fire(id, t.pose(target).Pivot())
	return t.land()[0]
}

// destroy sets two tanks apart from the rest, and has one finish off the other.
func (t *table) destroy(killer, victim game.TankID) {
	t.tb.Helper()
	t.put(killer, 100, 100)
	t.put(victim, 100, 140)
	t.tank(victim).Health = 1
	if impact := t.shoot(killer, victim); !impact.Fatal {
		t.tb.Fatalf("the shot was not fatal: %+v", impact)
	}
	t.put(killer, 200+20*float32(killer), 60)
}

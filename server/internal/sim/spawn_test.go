package sim

import (
	"math/rand/v2"
	"testing"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func TestEverySpawnNearACamperIsSafeAndShieldedUntilItFires(t *testing.T) {
	match := newTable(t, builtIn(t, "island", 1), 1, func(r *game.Rules) { endless(r); r.Enemies = 0 })
	camper, id := match.seat(nil), match.seat(nil)
	places := map[[2]int32]bool{}
	for range 1000 {
		x, z := match.tank(id).XZ()
		match.put(camper, x, z) // where the victim last came back
		match.spawn(match.member(id))
		places[[2]int32{match.tank(id).X, match.tank(id).Z}] = true
		distance := apart(match.tank(id), match.tank(camper))
		if distance < safeDistance || distance < firingDistance && match.chart.Sees(match.pose(camper).Position, match.pose(id).Position) {
			t.Fatalf("it came back %.0f units from the camper, or in view", distance)
		}

		x, z = match.tank(id).XZ()
		sin, cos := match.tank(id).Yaw.Sincos()
		match.put(camper, x+15*sin, z+15*cos)
		if impact := match.shoot(camper, id); impact.Victim != id || impact.Hurt || match.tank(id).Health != 100 {
			t.Fatalf("against the shield: %+v", impact)
		}
		match.Command(id, tank.Input{Fire: true}, 0)
		match.play(1)
		match.Command(id, tank.Input{}, 0)
		match.now.Shells, match.flights = nil, nil
		if impact := match.shoot(camper, id); !impact.Hurt {
			t.Fatalf("after it fired: %+v", impact)
		}
	}
	if len(places) < 100 {
		t.Errorf("a camper need watch only %d places", len(places))
	}
}

func TestTheOnlySafePlaceIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(20) {
		chart := *plain().chart
		chart.Spawns = nil
		refuge := pilot.Spawn{Position: [3]float32{900, 170, 300}} // behind the ridge
		for range 50 {
			chart.Spawns = append(chart.Spawns, pilot.Spawn{Position: [3]float32{450 + 250*random.Float32(), 170, 150 + 250*random.Float32()}})
		}
		chart.Spawns = append(chart.Spawns, refuge)
		match := newTable(t, stage{plain().world, &chart}, seed, func(r *game.Rules) { r.Enemies = 0 })
		match.seatAt(700, 300)
		if at := match.pose(match.seat(nil)).Position; at.Sub(refuge.Position).Len() > 0.1 {
			t.Fatalf("it spawned at %v", at)
		}
	}
}

func TestAFullMatchStartsWithNoTankOnAnother(t *testing.T) {
	assertApart(t, newTable(t, builtIn(t, "island", 1), 1, func(r *game.Rules) { r.Bots, r.MaxPlayers = game.MaxPlayers, game.MaxPlayers }))
}

func TestTheKeyToTheRoomNeedsFiveQuietSecondsAndNeitherKeyHeals(t *testing.T) {
	match := emptyPlain(t, nil)
	shooter, id := match.seatAt(100, 100), match.seatAt(100, 150)
	s := match.tank(id)
	before := *s
	if match.AskPortal(id, world.Arena); *s != before {
		t.Error("the key back worked in the arena")
	}
	match.shoot(shooter, id)
	match.play(5*second - 1)
	if match.AskPortal(id, world.Mirror); s.Dimension != world.Arena {
		t.Error("it escaped from a fight")
	}
	match.play(1)
	match.AskPortal(id, world.Mirror)
	match.AskPortal(id, world.Mirror)
	if s.Dimension != world.Mirror || s.X != 0 || s.Z != 0 || s.Jumps != before.Jumps+1 {
		t.Errorf("in the room: %+v", *s)
	}
	if match.AskPortal(id, world.Arena); match.pose(id).Position != match.setup.World.ReturnPoint || s.Health != 75 {
		t.Errorf("back from the room: %+v", *s)
	}
}

func TestNobodyScoresFromTheRoomOrFromBehindItsShield(t *testing.T) {
	for name, vanish := range map[string]func(*table, game.TankID){
		"the sphere": func(match *table, id game.TankID) { match.tank(id).SetXZ(504, 504) },
		"both keys": func(match *table, id game.TankID) {
			match.AskPortal(id, world.Mirror)
			match.AskPortal(id, world.Arena)
		},
	} {
		match := emptyPlain(t, nil)
		shooter, victim := match.seatAt(100, 100), match.seatAt(100, 200)
		match.fire(shooter, match.pose(victim).Centre())
		vanish(match, shooter)
		if impact := match.land()[0]; impact.Victim != victim || impact.Hurt {
			t.Errorf("by %s: %+v", name, impact)
		}
	}
}

func TestAHostCanTurnTheKeysOffButNotTheSphere(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.PortalKeys = false })
	id := match.seatAt(504, 450)
	if match.AskPortal(id, world.Mirror); match.tank(id).Dimension != world.Arena {
		t.Error("the key to the room worked")
	}
	match.Command(id, tank.Input{Throttle: tank.FullAxis}, 0)
	match.play(3 * second)
	if match.AskPortal(id, world.Arena); match.tank(id).Dimension != world.Mirror {
		t.Error("the sphere did not work, or the key back did")
	}
}

func TestAnEnemyThatDrivesAtTheSphereStaysInTheArena(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.Enemies = 1 })
	match.put(1, 504, 450)
	match.seats[1].pilot, match.seats[1].input = nil, tank.Input{Throttle: tank.FullAxis}
	if match.play(3 * second); match.tank(1).Dimension != world.Arena {
		t.Error("it went through")
	}
}

func TestTanksThatReturnTogetherDoNotJam(t *testing.T) {
	match := emptyPlain(t, nil)
	ids := match.seatMany(16)
	for i, id := range ids {
		match.tank(id).Yaw = tank.Angle(i / 4 * 700)
		match.AskPortal(id, world.Mirror)
		match.AskPortal(id, world.Arena)
	}
	match.play(6 * second)
	assertApart(t, match)

	var landed game.Snapshot
	landed.CopyFrom(&match.now)
	for _, id := range ids {
		match.Command(id, tank.Input{Throttle: tank.FullAxis}, 0)
	}
	match.play(6 * second)
	for _, id := range ids {
		if moved := apart(match.tank(id), &landed.Member(id).Tank); moved < 60 {
			t.Errorf("tank %d has moved only %.1f units", id, moved)
		}
	}
}

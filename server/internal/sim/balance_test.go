package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
)

// island returns one of a few islands, so that the checks do not rest on one map or pay for many.
func island(t *testing.T, seed uint64) stage { return builtIn(t, "island", 1+seed/4) }

// underFire leaves a player among the default enemies for a minute.
func underFire(t *testing.T, seed uint64, d driver) (hits int, destroyed bool) {
	match := newTable(t, island(t, seed), seed, nil)
	id := match.seat(d)
	match.watch = func() {
		for _, impact := range match.events.Impacts {
			if impact.Hurt {
				hits++
			}
		}
	}
	match.play(60 * second)
	return hits, match.member(id).Deaths > 0
}

func TestEnemiesDestroyAMotionlessPlayerAndMostlyMissADodger(t *testing.T) {
	var destroyed, stillHits, dodgingHits int
	for seed := range uint64(seeds) {
		hits, dead := underFire(t, seed, nil)
		stillHits += hits
		if dead {
			destroyed++
		}
		hits, _ = underFire(t, seed, &dodger{random: rand.New(rand.NewPCG(seed, 1))})
		dodgingHits += hits
	}
	t.Logf("motionless: destroyed in %d of %d, with %d hits; dodging: %d hits", destroyed, seeds, stillHits, dodgingHits)
	if destroyed < seeds*9/10 {
		t.Error("a motionless player should be destroyed within a minute 9 times in 10")
	}
	if 2*dodgingHits > stillHits {
		t.Error("a dodger should take at most half as many hits")
	}
}

func TestAHigherDifficultyWinsThreeDuelsInFour(t *testing.T) {
	for _, pair := range [][2]game.Difficulty{{game.Hard, game.Normal}, {game.Normal, game.Easy}} {
		var wins int
		for seed := range uint64(seeds) {
			match := newTable(t, island(t, seed), seed, func(r *game.Rules) { r.Enemies = 0 })
			var ids [2]game.TankID
			for _, side := range []uint64{seed % 2, 1 - seed%2} {
				ids[side] = match.seatPilot(pilot.StyleOf(pair[side]))
			}
			match.playUntil(600*second, match.now.Round.Over)
			if match.now.Round.Winner == ids[0] {
				wins++
			}
		}
		t.Logf("%s beat %s in %d of %d", pair[0], pair[1], wins, seeds)
		if wins < seeds*3/4 {
			t.Errorf("%s should beat %s 3 times in 4", pair[0], pair[1])
		}
	}
}

func TestANewcomerAloneNeedsOneToThreeMinutesAndCanLoseATank(t *testing.T) {
	var times []int64
	var lostATank int
	var deaths int32
	for seed := range uint64(seeds) {
		match := newTable(t, island(t, seed), seed, nil)
		id := match.seat(&newcomer{table: match, random: rand.New(rand.NewPCG(seed, 1))})
		match.playUntil(600*second, match.now.Round.Over)
		times = append(times, match.now.Tick/second)
		deaths += match.member(id).Deaths
		if match.member(id).Deaths > 0 {
			lostATank++
		}
	}
	slices.Sort(times)
	t.Logf("seconds to win: %d, %d and %d at the quartiles; lost a tank in %d of %d, %d in all",
		times[seeds/4], times[seeds/2], times[seeds*3/4], lostATank, seeds, deaths)
	if median := times[seeds/2]; median < 60 || median > 180 {
		t.Errorf("the median win took %d s", median)
	}
	if lostATank < seeds/4 || deaths > 3*seeds {
		t.Error("a newcomer should often lose a tank, and seldom many")
	}
}

func TestNoEnemyIsStuckForFiveSeconds(t *testing.T) {
	const headway = tank.Length / 2
	type mark struct {
		tank tank.State
		tick int64
	}
	var longest int64
	for seed := range uint64(seeds) {
		for _, name := range mapsFor(seed) {
			match := newTable(t, builtIn(t, name, 1000+seed), seed, func(r *game.Rules) {
				r.Difficulty = []game.Difficulty{game.Easy, game.Normal, game.Hard}[seed/2%3]
			})
			match.seatPilot(pilot.StyleOf(game.Hard))
			var marks [game.MaxTanks + 1]mark
			match.watch = func() {
				for i := range match.now.Members {
					m, now := &match.now.Members[i], match.now.Tick
					last := &marks[m.ID]
					if !m.Tank.Alive() || m.Tank.Jumps != last.tank.Jumps || apart(&m.Tank, &last.tank) > headway {
						*last = mark{m.Tank, now}
					}
					if longest = max(longest, now-last.tick); now-last.tick == 5*second {
						t.Errorf("%s, seed %d: %s is stuck at %v", name, seed, m.Name, match.pose(m.ID).Position)
					}
				}
			}
			match.play(stuckSeconds * second)
		}
	}
	t.Logf("the longest that any tank took to move %v units: %.1f s", headway, float64(longest)/second)
}

// mapsFor returns every built-in map in the long run, and one of them otherwise.
func mapsFor(seed uint64) []string {
	if seeds < 100 {
		return maps.Names[seed%3:][:1]
	}
	return maps.Names
}

func TestLoadBotsStayBusyAndKill(t *testing.T) {
	const players, seconds = 16, 30
	match := busyMatch(t, players)
	kills := match.total(func(m *game.Member) int32 { return m.Kills })
	var before [game.MaxTanks + 1]tank.State
	var alive, active, shots float32
	match.watch = func() {
		for _, shell := range match.events.Launches {
			if match.drivers[shell.Owner] != nil {
				shots++
			}
		}
		for _, m := range match.now.Members {
			if m.Kind == game.Human && m.Tank.Alive() {
				alive++
				if mgl32.Abs(float32(m.Tank.Speed)) > 2*tank.SpeedSteps && m.Tank.AimYaw != before[m.ID].AimYaw {
					active++
				}
			}
			before[m.ID] = m.Tank
		}
	}
	match.play(seconds * second)
	kills = match.total(func(m *game.Member) int32 { return m.Kills }) - kills
	perMinute := shots / players / seconds * 60
	t.Logf("active %.0f%% of the time, %.0f shots a minute, %d kills", 100*active/alive, perMinute, kills)
	if active < 0.9*alive || perMinute < 35 || kills < players/2 {
		t.Error("the load bots are too idle")
	}
}

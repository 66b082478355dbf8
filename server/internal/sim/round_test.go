package sim

import (
	"math"
	"reflect"
	"testing"

	"tankarena/shared/game"
	"tankarena/shared/tank"
)

func inMode(mode game.Mode) func(*game.Rules) { return func(r *game.Rules) { r.Mode = mode } }

func (t *table) seatMany(count int) (ids []game.TankID) {
	for i := range count {
		ids = append(ids, t.seatAt(200+20*float32(i), 60))
	}
	return ids
}

func TestTheFirstTo200WinsAndThenOnlyTheScoresReset(t *testing.T) {
	match := emptyPlain(t, nil)
	ids := match.seatMany(2)
	winner, loser := ids[0], ids[1]
	if match.destroy(winner, loser); match.now.Round.Over() {
		t.Fatal("won at 100")
	}
	match.destroy(winner, loser)
	want := game.Round{Number: 1, NextAt: match.now.Tick + 5*second, Winner: winner, WinnerName: "Player 1"}
	if match.now.Round != want {
		t.Fatalf("got %+v, want %+v", match.now.Round, want)
	}

	// Play goes on under the banner, but cannot change the result.
	match.destroy(loser, winner)
	match.destroy(loser, winner)
	if match.now.Round != want || match.member(loser).Score != 0 || match.member(loser).Kills != 2 {
		t.Fatalf("under the banner: %+v and %+v", match.now.Round, match.member(loser).Profile)
	}
	match.tank(loser).Health = 50
	before := *match.tank(loser)
	match.playUntil(6*second, func() bool { return !match.now.Round.Over() })
	if match.now.Tick != want.NextAt || match.now.Round != (game.Round{Number: 2}) || *match.tank(loser) != before {
		t.Errorf("at tick %d: %+v and %+v", match.now.Tick, match.now.Round, *match.tank(loser))
	}
	if m := match.member(winner); m.Score != 0 || m.Wins != 1 || m.Kills != 2 || match.member(loser).Wins != 0 {
		t.Errorf("the winner is now %+v", m.Profile)
	}
}

func TestOfTwoWhoFinishOnOneTickTheEarlierWins(t *testing.T) {
	for _, c := range []struct {
		head   float32 // by which the second shooter is nearer to its victim
		winner int
	}{{0.5, 1}, {-0.5, 0}, {0, 0}} {
		match := emptyPlain(t, nil)
		shooters := []game.TankID{match.seatAt(100, 100), match.seatAt(200, 100+c.head)}
		victims := []game.TankID{match.seatAt(100, 142), match.seatAt(200, 142)}
		for i, id := range shooters {
			match.member(id).Score, match.tank(victims[i]).Health = 100, 25
			match.trigger(id, match.pose(victims[i]).Centre())
		}
		match.play(1)
		impacts := match.land()
		if !impacts[0].Fatal || !impacts[1].Fatal || math.Ceil(impacts[0].Tick()) != math.Ceil(impacts[1].Tick()) {
			t.Fatalf("not two kills on one tick: %+v", impacts)
		}
		if wins := match.total(func(m *game.Member) int32 { return m.Wins }); wins != 1 || match.now.Round.Winner != shooters[c.winner] {
			t.Errorf("%+v: %d wins in %+v", c, wins, match.now.Round)
		}
	}
}

func TestTwoShellsOnOneTickMakeOneKill(t *testing.T) {
	match := emptyPlain(t, nil)
	victim := match.seatAt(100, 140)
	match.tank(victim).Health = 25
	for _, z := range []float32{100, 180} {
		match.trigger(match.seatAt(100, z), match.pose(victim).Centre())
	}
	match.play(1)
	impacts := match.land()
	if points := match.total(func(m *game.Member) int32 { return m.Score }); points != 100 || impacts[1].Victim != victim || impacts[1].Hurt {
		t.Errorf("%d points from %+v", points, impacts)
	}
}

func TestAnEnemyIsWorth100AndScoresNothing(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.Enemies = 2 })
	const enemy, other = 1, 2
	match.seats[enemy].pilot, match.seats[other].pilot = nil, nil
	player := match.seatAt(300, 300)
	match.destroy(player, enemy)
	match.destroy(enemy, player)
	match.destroy(enemy, player)
	if match.member(player).Score != 100 || match.member(enemy).Score != 0 || match.now.Round.Over() {
		t.Errorf("%+v", match.now)
	}
	if match.put(other, 220, 100); match.shoot(enemy, other).Hurt {
		t.Error("one enemy hurt another")
	}
}

func TestASidePoolsItsPointsAndNeedsTheWinScoreTimesItsSize(t *testing.T) {
	match := emptyPlain(t, inMode(game.Teams))
	ids := match.seatMany(4) // blue, orange, blue, orange
	for _, killer := range []int{0, 0, 0} {
		match.destroy(ids[killer], ids[1])
	}
	if got := match.now.Standing(&match.member(ids[2]).Profile, &match.setup.Rules); got != (game.Standing{Points: 300, Goal: 400}) || match.now.Round.Over() {
		t.Fatalf("%+v in %+v", got, match.now.Round)
	}
	match.destroy(ids[2], ids[3])
	if round := match.now.Round; round.Winner != ids[2] || round.WinnerTeam != game.Blue {
		t.Errorf("%+v", round)
	}
	for i, id := range ids {
		if wins := match.member(id).Wins; wins != int32(1-i%2) {
			t.Errorf("player %d has %d wins", i, wins)
		}
	}
}

func TestInCoopPlayersCannotHurtEachOtherAndASideThatShrinksMayWin(t *testing.T) {
	match := emptyPlain(t, inMode(game.Coop))
	ids := match.seatMany(2)
	if match.shoot(ids[0], ids[1]).Hurt {
		t.Error("an ally was hurt")
	}
	match.member(ids[0]).Score = 300
	if match.Leave(ids[1]); match.now.Round.Winner != ids[0] {
		t.Errorf("with 300 of 200 points: %+v", match.now.Round)
	}
}

func TestWhenTimeRunsOutTheLeaderWins(t *testing.T) {
	for _, c := range []struct {
		mode   game.Mode
		scores []int32
		winner game.TankID
	}{
		{game.FreeForAll, []int32{100, 300, 200}, 2},
		{game.FreeForAll, []int32{100, 100, 300}, 3},
		{game.FreeForAll, []int32{300, 100, 300}, game.Nobody},
		{game.FreeForAll, []int32{0}, game.Nobody},
		{game.Teams, []int32{100, 300, 300, 0}, 3},
		{game.Teams, []int32{100, 200, 200}, 2}, // two against one: 300 of 2000 is less than 200 of 1000
		{game.Teams, []int32{100, 100, 100}, game.Nobody},
		{game.Coop, []int32{500, 100}, game.Nobody},
	} {
		match := emptyPlain(t, func(r *game.Rules) { r.Mode, r.WinScore, r.TimeLimit = c.mode, 1000, 2 })
		for i, id := range match.seatMany(len(c.scores)) {
			match.member(id).Score = c.scores[i]
		}
		match.playUntil(3*second, match.now.Round.Over)
		if match.now.Tick != 2*second || match.now.Round.Winner != c.winner {
			t.Errorf("%+v: at tick %d, %+v", c, match.now.Tick, match.now.Round)
		}
		if match.play(game.BannerTicks); match.now.Round != (game.Round{Number: 2, Deadline: 9 * second}) {
			t.Errorf("%+v: next comes %+v", c, match.now.Round)
		}
	}
}

func TestAMapIsDoneAfterTheBannerOfTheFifthWin(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.WinScore = 100 })
	ids := match.seatMany(2)
	for wins := 1; wins <= game.WinsPerMap; wins++ {
		if match.destroy(ids[0], ids[1]); match.MapIsDone() {
			t.Fatal("done under the banner")
		}
		if match.play(game.BannerTicks); match.MapIsDone() != (wins == 5) {
			t.Fatalf("after %d wins, done is %v", wins, match.MapIsDone())
		}
	}
}

func TestANewMapOrARestartStartsEveryoneAfresh(t *testing.T) {
	canyons := builtIn(t, "canyons", 1)
	for round, begin := range map[int32]func(*table){
		1: (*table).Restart,
		7: func(match *table) {
			setup := *match.setup
			setup.World = canyons.world
			match.ChangeMap(&setup, canyons.chart)
		},
	} {
		match := busyMatch(t, 6)
		const away = 9
		match.SetAway(away, true)
		match.now.Round.Number, match.mapIsWon, match.member(away).Wins = 7, true, 5
		var before game.Snapshot
		before.CopyFrom(&match.now)
		begin(match)
		if match.now.Tick != before.Tick || len(match.now.Shells) != 0 || match.MapIsDone() || match.now.Round.Number != round {
			t.Errorf("%+v", match.now)
		}
		for i, m := range match.now.Members {
			if m.Score+m.Wins+m.Kills+m.Deaths != 0 || m.Tank.Alive() == m.Away || !m.Away && m.Tank.Jumps == before.Members[i].Tank.Jumps {
				t.Errorf("%+v", m)
			}
		}
		match.SetAway(away, false)
		if match.play(1); match.tank(away).Health != 100 || match.pose(away).Afloat > 0 {
			t.Errorf("the player who was away came back as %+v", *match.tank(away))
		}
	}
}

func TestTheSameSeedPlaysTheSameMatch(t *testing.T) {
	if a, b := busyMatch(t, 4), busyMatch(t, 4); !reflect.DeepEqual(a.now, b.now) {
		t.Errorf("%+v, and then %+v", a.now, b.now)
	}
}

func TestPlayGoesOnAfterWeeksAndPastThirtyTwoBits(t *testing.T) {
	for _, tick := range []int64{30 * 24 * 3600 * tank.TickRate, math.MaxInt32 - second, math.MaxUint32 - second} {
		match := busyMatch(t, 12)
		match.now.Tick = tick
		match.Restart()
		if match.play(15 * second); match.total(func(m *game.Member) int32 { return m.Kills }) < 3 {
			t.Errorf("from tick %d there was hardly a fight", tick)
		}
	}
}

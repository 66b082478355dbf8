package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func isBot(m *game.Member) bool { return m.Kind == game.Bot }

func TestBotsFillEmptySeatsOnEvenSidesAsPlayersComeAndGo(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.Mode, r.Bots, r.Enemies = game.Teams, 6, 2 })
	random := rand.New(rand.NewPCG(1, 1))
	var humans []game.TankID
	for range 300 {
		if len(humans) < 5 && random.IntN(2) == 0 {
			humans = append(humans, match.seat(nil))
		} else if len(humans) > 0 {
			i := random.IntN(len(humans))
			match.Leave(humans[i])
			humans = slices.Delete(humans, i, i+1)
		}
		match.play(2)
		if bots, lead := match.count(isBot), match.blueLead(isPlayer); bots != 6-len(humans) || lead != 0 {
			t.Fatalf("%d humans have %d bots, and blue has %d more", len(humans), bots, lead)
		}
		names := map[string]bool{}
		for i, m := range match.now.Members {
			if names[m.Name] || i > 0 && m.ID <= match.now.Members[i-1].ID {
				t.Fatalf("%+v", match.now.Members)
			}
			names[m.Name] = true
		}
	}
}

func TestABotScoresAndCanWin(t *testing.T) {
	match := newTable(t, builtIn(t, "island", 1), 1, func(r *game.Rules) { r.Bots = 4 })
	if !match.playUntil(300*second, match.now.Round.Over) || !isBot(match.member(match.now.Round.Winner)) {
		t.Errorf("%+v", match.now.Round)
	}
}

func TestLopsidedSidesAreEvenedForTheNextRound(t *testing.T) {
	match := emptyPlain(t, inMode(game.Teams))
	ids := match.seatMany(6)
	for _, orange := range []int{1, 3, 5} {
		match.Leave(ids[orange])
	}
	match.endRound(nil)
	if match.play(game.BannerTicks); match.blueLead(isPlayer) != 1 {
		t.Errorf("blue has %d more", match.blueLead(isPlayer))
	}
}

func TestAnIDRestsBeforeItIsUsedAgain(t *testing.T) {
	match := emptyPlain(t, nil)
	first := match.seat(nil)
	match.Leave(first)
	if match.play(tank.ShellLife); match.seat(nil) == first {
		t.Error("it was reused while its shells could fly")
	}
	if match.play(idRest); match.seat(nil) != first {
		t.Error("it was never reused")
	}
}

func TestAShellWhoseOwnerLeftCreditsNobodyWhoTakesTheID(t *testing.T) {
	match := emptyPlain(t, func(r *game.Rules) { r.MaxPlayers, r.Enemies = game.MaxPlayers, game.MaxEnemies })
	for range game.MaxPlayers {
		match.seat(nil)
	}
	const shooter, victim = 100, 101
	match.put(shooter, 17, 100) // beside the fence, where nobody spawns
	match.put(victim, 17, 200)
	match.tank(victim).Health = 25
	match.fire(shooter, match.pose(victim).Centre())
	if match.Leave(shooter); match.seat(nil) != shooter {
		t.Fatal("a full match had another id")
	}
	match.watch = func() {
		for _, impact := range match.events.Impacts {
			if impact.Shell.Owner == shooter && impact.Victim == victim && !impact.Hurt {
				match.watch = nil
			}
		}
	}
	if match.play(second); match.watch != nil || match.member(shooter).Score != 0 {
		t.Errorf("the shell should strike harmlessly; the newcomer is %+v", match.member(shooter).Profile)
	}
}

func TestAnAwayPlayerIsOffTheFieldAndComesBackNoBetter(t *testing.T) {
	match := emptyPlain(t, nil)
	shooter, id := match.seatAt(100, 100), match.seatAt(100, 150)
	match.shoot(shooter, id)
	match.member(id).Score = 100
	want := *match.member(id)
	want.Tank.Jumps++

	match.Command(id, tank.Input{Throttle: tank.FullAxis, Fire: true}, 0)
	match.SetAway(id, true)
	match.SetAway(id, true)
	if impact := match.shoot(shooter, id); impact.Surface != world.OnGround {
		t.Errorf("a shot at its place: %+v", impact)
	}
	match.AskPortal(id, world.Mirror)
	if match.play(10 * second); match.tank(id).Alive() || !match.member(id).Away {
		t.Fatalf("while away: %+v", *match.member(id))
	}
	if match.SetAway(id, false); *match.member(id) != want {
		t.Errorf("it came back as %+v, want %+v", *match.member(id), want)
	}
	if match.play(1); match.tank(id).Speed != 0 || len(match.now.Shells) != 0 {
		t.Error("it obeyed the controls from before")
	}
}

func TestAPlayerWhoLeftAWreckWaitsOutTheRespawn(t *testing.T) {
	match := emptyPlain(t, nil)
	ids := match.seatMany(2)
	match.destroy(ids[0], ids[1])
	match.SetAway(ids[1], true)
	match.play(5 * second)
	match.SetAway(ids[1], false)
	from := match.now.Tick
	if match.playUntil(5*second, match.tank(ids[1]).Alive); match.now.Tick-from != 3*second {
		t.Errorf("it returned after %d ticks", match.now.Tick-from)
	}
}

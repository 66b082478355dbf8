package match

import (
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

func (r *rig) refused(hello wire.Hello, cause pb.Cause) {
	r.t.Helper()
	if _, refusal := r.try(hello, perfect); refusal == nil || refusal.Cause != cause {
		r.t.Errorf("%+v: got %v, want %s", hello, refusal, cause)
	}
}

func TestNewcomersFillTheFullestMatchWithRoom(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.MaxPlayers, o.MaxMatches = 3, 2 })
	var players []*peer
	for range 6 {
		players = append(players, r.player("p", perfect))
	}
	r.refused(wire.Hello{Name: "p"}, pb.Cause_CAUSE_FULL)
	r.refused(wire.Hello{Name: "p", Match: "arena-1"}, pb.Cause_CAUSE_FULL)
	r.refused(wire.Hello{Name: "p", Match: "arena-3"}, pb.Cause_CAUSE_NO_MATCH)
	r.spectator("a full match can be watched").guest.Leave(true)

	for _, i := range []int{0, 1, 3} {
		players[i].guest.Leave(true)
	}
	if got := r.player("p", perfect).session.Seat().Match; got != "arena-2" {
		t.Errorf("seated in %s, which had one player against two", got)
	}

	for _, p := range r.peers {
		p.guest.Leave(true)
	}
	r.step()
	r.run(framePeriod)
	if wait := r.hub.Step(); len(r.hub.Channels()) != 0 || wait != restPoll {
		t.Errorf("with nobody there, %d matches are left and the next step is in %s", len(r.hub.Channels()), wait)
	}
}

func TestPasswordsGuardPlayingAndWatching(t *testing.T) {
	r := newRig(t, func(o *Options) {
		standing("club")(o)
		o.Standing[0].Password = "열쇠"
	})
	for _, spectate := range []bool{false, true} {
		r.refused(wire.Hello{Name: "p", Match: "club", Spectate: spectate}, pb.Cause_CAUSE_PASSWORD)
		r.refused(wire.Hello{Name: "p", Match: "club", Spectate: spectate, Password: "wrong"}, pb.Cause_CAUSE_PASSWORD)
		r.join(wire.Hello{Name: "p", Match: "club", Spectate: spectate, Password: "열쇠"}, perfect)
		if got := r.join(wire.Hello{Name: "p", Spectate: spectate}, perfect).session.Seat().Match; got == "club" {
			t.Error("a stranger was seated in the locked match")
		}
	}
}

func TestNamesAreDistinct(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.Enemies, o.Default.Rules.Bots = 1, 16 })
	for _, name := range []string{"Bot 1", "raider 1", "bot 15", "Ada", "ADA", "Ada", "Ada 2", "Bot 16", "Bot 8"} {
		r.player(name, perfect)
	}
	for range 29 {
		r.spectator("ada")
	}
	r.spectator("BOT 8")         // free, until a bot comes back
	r.peers[3].guest.Leave(true) // a bot takes the seat
	r.run(time.Second)
	m := r.peers[0].match()
	keys := map[string]bool{}
	for _, member := range m.game.Snapshot().Members {
		keys[wire.NameKey(member.Name)] = true
	}
	for c := range m.clients {
		keys[wire.NameKey(c.name)] = true
	}
	if want := len(m.game.Snapshot().Members) + 30; len(keys) != want {
		t.Errorf("%d names for %d tanks and spectators", len(keys), want)
	}
}

func TestATokenHoldsTankScoreAndSeat(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.MaxPlayers, o.MaxMatches = 1, 1 })
	p, watcher := r.player("Ada", poor), r.spectator("watcher")
	id, token := p.id(), p.session.Seat().Token
	p.put(500, 500, 0)
	p.truth().Score, p.truth().Tank.Health = 100, 75
	r.run(time.Second)

	p.cut = true
	r.run(2500 * time.Millisecond)
	if seen := watcher.view.Tank(id); seen.Away || !seen.Tank.Alive() || !p.view.Link.Lost {
		t.Errorf("after 2.5 s: %+v, and the player's link is %+v", seen.Member, p.view.Link)
	}
	r.run(time.Second)
	if seen := watcher.view.Tank(id); !seen.Away || seen.Tank.Alive() {
		t.Errorf("after 3.5 s the tank is still on the field: %+v", seen.Member)
	}
	r.run(50 * time.Second)
	r.refused(wire.Hello{Name: "Bob"}, pb.Cause_CAUSE_FULL)
	r.refused(wire.Hello{Name: "Ada", Token: strings.Repeat("A", len(token))}, pb.Cause_CAUSE_EXPIRED)

	// The old socket is still half open.
	back := r.join(wire.Hello{Token: token}, poor)
	p.guest.Leave(true)
	r.run(time.Second)
	if len(watcher.view.Tanks) != 1 || p.goodbye == nil || p.goodbye.Cause != pb.Cause_CAUSE_REPLACED {
		t.Fatalf("%d tanks; the old connection was told %v", len(watcher.view.Tanks), p.goodbye)
	}
	if own := back.own(); own.ID != id || own.Name != "Ada" || own.Score != 100 || own.Tank.Health != 75 || own.Away {
		t.Errorf("back as %+v", own.Member)
	}

	back.guest.Leave(false)
	r.run(wire.SeatHeldFor + time.Second)
	r.refused(wire.Hello{Token: token}, pb.Cause_CAUSE_EXPIRED)
	if next := r.player("Bob", perfect); next.session.Seat().Token == token {
		t.Error("the token was used again")
	}
}

func TestHeldSeatsCountTowardTheLimitPerAddress(t *testing.T) {
	r := newRig(t, func(o *Options) { o.MaxPerAddress = 2 })
	for i := range 3 {
		guest, refusal := r.hub.Join(&peer{rig: r}, wire.Hello{Name: "p"}, netip.MustParseAddr("127.0.0.9"))
		if (refusal != nil) != (i == 2) {
			t.Fatalf("seat %d: %v", i+1, refusal)
		}
		if guest != nil {
			guest.Leave(false)
		}
	}
}

func TestAReaderThatFallsBehindResumesFromAKeyframe(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.WinScore = 100 })
	shooter, victim, slow := r.player("shooter", perfect), r.player("victim", perfect), r.spectator("slow")
	slow.clogged = true
	r.run(framePeriod)
	frames := slow.view.Link.Frames
	late := r.player("late", perfect)
	shooter.put(500, 500, 0)
	victim.put(500, 520, 0)
	shooter.hold(tank.Input{Fire: true, AimPitch: -50})
	r.until(10*time.Second, "the win", func() bool { return late.view.Round.Over() })
	if slow.view.Link.Frames != frames {
		t.Fatal("frames were queued for a reader that is behind")
	}

	slow.clogged = false
	r.run(200 * time.Millisecond)
	if view := &slow.view; view.Round.WinnerName != "shooter" || len(view.Tanks) != 3 || view.Tank(shooter.id()).Score != 100 {
		t.Errorf("it resumed with %+v and %d tanks", view.Round, len(view.Tanks))
	}

	r.until(6*time.Second, "the next round", func() bool { return slow.view.Round.Number == 2 })
	if slow.view.Self != game.Nobody || len(slow.view.Tanks) != 3 {
		t.Error("the spectator was drafted")
	}
}

func TestASpectatorTakesASeatAndGivesItUp(t *testing.T) {
	const delay = 2 * time.Second
	r := newRig(t, func(o *Options) { o.Default.Rules.MaxPlayers, o.SpectatorDelay = 2, delay })
	r.player("first", perfect)
	p, third := r.spectator("second"), r.spectator("third")
	r.run(delay / 2)
	if p.view.Setup != nil {
		t.Fatal("a frame came through before the delay was over")
	}
	expect := func(seated bool, behind time.Duration) {
		t.Helper()
		r.run(delay)
		if (p.own() != nil) != seated || p.behind() < behind || p.behind() > behind+3*framePeriod {
			t.Fatalf("own tank %v, view %s behind; want seated %v and %s", p.own(), p.behind(), seated, behind)
		}
	}
	expect(false, delay)
	p.session.Ask(wire.Request{Action: pb.Action_ACTION_TAKE_SEAT})
	third.session.Ask(wire.Request{Action: pb.Action_ACTION_TAKE_SEAT})
	p.hold(tank.Input{Fire: true})
	expect(true, 0)
	if p.count(netplay.Fired, p.id()) == 0 || !slices.Contains(third.heard(), "all 2 seats are taken") {
		t.Errorf("the new player has not fired, or the third heard %q", third.heard())
	}
	p.session.Ask(wire.Request{Action: pb.Action_ACTION_GIVE_UP_SEAT})
	expect(false, delay)
	if len(p.match().seats) != 1 {
		t.Error("the seat is still taken")
	}
}

func TestDrainingLetsTheRoundFinish(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.WinScore = 100 })
	shooter, victim := r.player("shooter", perfect), r.player("victim", perfect)
	r.hub.Drain()
	r.refused(wire.Hello{Name: "late"}, pb.Cause_CAUSE_SHUTDOWN)
	r.run(10 * time.Second)
	if shooter.goodbye != nil || len(shooter.heard()) != 1 {
		t.Fatalf("in mid-round: goodbye %v, heard %q", shooter.goodbye, shooter.heard())
	}
	shooter.put(500, 500, 0)
	victim.put(500, 520, 0)
	shooter.hold(tank.Input{Fire: true, AimPitch: -50})
	r.until(15*time.Second, "the goodbye", func() bool { return victim.goodbye != nil })
	select {
	case <-r.hub.Drained():
	default:
		t.Error("the hub is not drained")
	}
	if victim.view.Round.WinnerName != "shooter" || victim.goodbye.Cause != pb.Cause_CAUSE_SHUTDOWN {
		t.Errorf("it ended with %+v and %v", victim.view.Round, victim.goodbye)
	}
}

func TestAStandingMatchIsNotLeftListingItsLastPlayer(t *testing.T) {
	for _, delay := range []time.Duration{0, time.Second} {
		r := newRig(t, func(o *Options) {
			standing("club")(o)
			o.SpectatorDelay = delay
		})
		p := r.player("p", perfect)
		r.run(2 * delay)
		p.guest.Leave(true)
		r.run(delay + time.Second)
		listed := -1
		r.hub.Channel("club").Look(func(shown *wire.Stream) { listed = len(shown.Snapshot.Members) })
		if wait := r.hub.Step(); listed != 0 || wait != restPoll {
			t.Errorf("with a delay of %s, it lists %d tanks and the next step is in %s", delay, listed, wait)
		}
	}
}

func TestNeitherTheTickNorAJoinWaitsForAnotherJoin(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rules.MaxPlayers = 1 })
	busy, other := r.player("busy", perfect), r.player("other", perfect)
	while := func(held *sync.Mutex, what string, do func()) {
		held.Lock()
		done := make(chan struct{})
		go func() { do(); close(done) }()
		select {
		case <-done:
		case <-time.After(5 * time.Second):
			t.Errorf("%s waits for the lock", what)
		}
		held.Unlock()
		<-done
	}
	while(&busy.match().mu, "a join to another match", func() {
		_, _ = r.try(wire.Hello{Name: "new"}, perfect)
		_, _ = r.try(wire.Hello{Match: "arena-2", Token: other.session.Seat().Token}, perfect)
	})
	busy.guest.Leave(true)
	while(&r.hub.mu, "the tick", func() { r.run(2 * framePeriod) })
}

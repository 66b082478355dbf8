package match

import (
	"net/netip"
	"slices"
	"testing"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// What a client cannot gain by going and coming back, or by coming several times.

var home = netip.MustParseAddr("127.0.1.1")

// atHome joins from the one address that some of a test's clients share.
func (r *rig) atHome(hello wire.Hello) *peer {
	r.t.Helper()
	r.from = home
	defer func() { r.from = netip.Addr{} }()
	return r.join(hello, perfect)
}

// eachWayBack runs a test with each way for a player at home to leave its seat and get a new one.
func eachWayBack(t *testing.T, test func(t *testing.T, comeBack func(*peer) *peer)) {
	t.Run("by the stands", func(t *testing.T) {
		test(t, func(p *peer) *peer {
			p.ask(pb.Action_ACTION_GIVE_UP_SEAT)
			p.ask(pb.Action_ACTION_TAKE_SEAT)
			return p
		})
	})
	t.Run("by a new connection", func(t *testing.T) {
		test(t, func(p *peer) *peer {
			p.guest.Leave(true)
			return p.rig.atHome(wire.Hello{Name: "another"})
		})
	})
}

func TestComingBackDoesNotHeal(t *testing.T) {
	eachWayBack(t, func(t *testing.T, comeBack func(*peer) *peer) {
		r := newRig(t, nil)
		r.player("other", perfect)
		p := r.atHome(wire.Hello{Name: "p"})
		p.truth().Tank.Health = 25
		if health := comeBack(p).truth().Tank.Health; health != 25 {
			t.Errorf("it left with 25 health and came back with %d", health)
		}
		if health := r.atHome(wire.Hello{Name: "housemate"}).truth().Tank.Health; health != 100 {
			t.Errorf("a housemate starts with %d health", health)
		}
	})
}

func TestLeavingUnderFireCountsAsBeingDestroyed(t *testing.T) {
	eachWayBack(t, func(t *testing.T, comeBack func(*peer) *peer) {
		r := newRig(t, nil)
		shooter, p := r.player("shooter", perfect), r.atHome(wire.Hello{Name: "p"})
		shooter.put(500, 500, 0)
		p.put(500, 520, 0)
		shooter.hold(tank.Input{Fire: true, AimPitch: -50})
		r.until(5*time.Second, "three hits", func() bool { return p.truth().Tank.Health == 25 })
		shooter.hold(tank.Input{})

		p = comeBack(p)
		if r.run(2 * time.Second); shooter.truth().Score != game.KillPoints || p.truth().Tank.Alive() {
			t.Errorf("the shooter has %d points, and the other is back as %+v", shooter.truth().Score, p.truth().Tank)
		}
		if r.run(time.Second + framePeriod); p.truth().Tank.Health != 100 {
			t.Errorf("after the wait of a destroyed tank it is %+v", p.truth().Tank)
		}
	})
}

func TestComingBackDoesNotRenewTheRightToCallAVote(t *testing.T) {
	eachWayBack(t, func(t *testing.T, comeBack func(*peer) *peer) {
		r := newRig(t, func(o *Options) { o.Default.Rotation = []Stage{plain(), plain()} })
		other, p := r.player("other", perfect), r.atHome(wire.Hello{Name: "p"})
		call := wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.NextMap}
		p.guest.Ask(&call)
		other.ask(pb.Action_ACTION_VOTE_NO)
		comeBack(p).guest.Ask(&call)
		if r.run(time.Second); other.view.Vote.Motion != game.NoVote {
			t.Error("it called a second vote at once")
		}
	})
}

func TestComingBackDoesNotRenewTheBurstOfChat(t *testing.T) {
	r := newRig(t, nil)
	other := r.player("other", perfect)
	for range 4 {
		loud := r.atHome(wire.Hello{Name: "loud", Spectate: true})
		for range requestBurst {
			loud.guest.Ask(&wire.Request{Action: pb.Action_ACTION_SAY, Text: "spam"})
		}
		loud.guest.Leave(true)
	}
	if r.run(time.Second); len(other.heard()) != requestBurst {
		t.Errorf("%d lines got through", len(other.heard()))
	}
}

func TestSeatsTakenFromTheStandsCountTowardTheLimitPerAddress(t *testing.T) {
	r := newRig(t, func(o *Options) { o.MaxPerAddress = 2 })
	for range 3 {
		p := r.atHome(wire.Hello{Name: "p", Spectate: true})
		p.ask(pb.Action_ACTION_TAKE_SEAT)
		p.guest.Leave(false)
	}
	if seats := len(r.peers[0].match().seats); seats != 2 {
		t.Errorf("the address holds %d seats", seats)
	}
}

// callKick has the first of two new players call a vote against a target, and returns the second.
func (r *rig) callKick(target *peer) (seconder *peer) {
	caller, seconder := r.player("caller", perfect), r.player("seconder", perfect)
	caller.guest.Ask(&wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.Kick, Target: target.id()})
	return seconder
}

func TestComingBackDuringAVoteDoesNotDodgeTheKick(t *testing.T) {
	eachWayBack(t, func(t *testing.T, comeBack func(*peer) *peer) {
		r := newRig(t, nil)
		housemate, spare := r.atHome(wire.Hello{Name: "housemate"}), r.atHome(wire.Hello{Name: "spare", Spectate: true})
		target := r.atHome(wire.Hello{Name: "target"})
		seconder := r.callKick(target)
		target = comeBack(target)
		seconder.ask(pb.Action_ACTION_VOTE_YES)
		spare.ask(pb.Action_ACTION_TAKE_SEAT)
		if target.goodbye == nil || spare.id() != game.Nobody || housemate.goodbye != nil {
			t.Errorf("the target was told %v and its housemate %v; its spare connection has tank %d", target.goodbye, housemate.goodbye, spare.id())
		}
	})
}

func TestAVoteNeverNamesWhoeverGetsItsTargetsID(t *testing.T) {
	r := newRig(t, nil)
	r.stride = 8 * time.Millisecond
	target := r.player("target", perfect)
	seconder := r.callKick(target)
	target.guest.Leave(true)
	r.run(20 * time.Second)
	newcomer := r.player("newcomer", perfect)
	if r.run(time.Second); newcomer.id() != target.id() || seconder.view.Vote.Target == newcomer.id() {
		t.Errorf("the newcomer has tank %d, and the vote is %+v", newcomer.id(), seconder.view.Vote)
	}
}

func TestAKickWearsOffWhileTheMatchIsEmpty(t *testing.T) {
	r := newRig(t, standing("club"))
	r.callKick(r.atHome(wire.Hello{Name: "target"})).ask(pb.Action_ACTION_VOTE_YES)
	for _, p := range r.peers {
		p.guest.Leave(true)
	}
	r.from, r.peers, r.stride = home, nil, restPoll
	r.run(4 * time.Minute)
	r.refused(wire.Hello{Name: "target", Match: "club"}, pb.Cause_CAUSE_KICKED)
	r.run(time.Minute)
	r.join(wire.Hello{Name: "target", Match: "club"}, perfect)
}

func TestOneAddressHasOneVote(t *testing.T) {
	r := newRig(t, nil)
	target, other := r.player("target", perfect), r.player("other", perfect)
	for range 3 {
		r.atHome(wire.Hello{Name: "puppet"})
	}
	puppets := r.peers[2:]
	puppets[0].guest.Ask(&wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.Kick, Target: target.id()})
	for _, p := range puppets {
		p.ask(pb.Action_ACTION_VOTE_YES)
	}
	if vote := other.view.Vote; target.goodbye != nil || vote.Yes != 1 || vote.Needed != 2 {
		t.Errorf("the target was told %v, and the vote is %+v", target.goodbye, vote)
	}
}

func TestPlayersWhoAllShareAnAddressVoteOneByOne(t *testing.T) {
	r := newRig(t, nil)
	r.from = home
	target := r.player("target", perfect)
	seconder := r.callKick(target)
	seconder.ask(pb.Action_ACTION_VOTE_YES)
	if got := len(seconder.match().seats); target.goodbye == nil || got != 2 || !slices.Contains(seconder.heard(), "target was voted out") {
		t.Errorf("the target was told %v, and %d players are left", target.goodbye, got)
	}
}

func TestNoDamageOutlastsANewMapOrARestart(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("p", perfect)
	for _, startAfresh := range []func(string) error{r.hub.NextMap, r.hub.Restart} {
		p.truth().Tank.Health = 25
		p.ask(pb.Action_ACTION_GIVE_UP_SEAT)
		if err := startAfresh(""); err != nil {
			t.Fatal(err)
		}
		if p.ask(pb.Action_ACTION_TAKE_SEAT); p.truth().Tank.Health != 100 {
			t.Errorf("it has %d health", p.truth().Tank.Health)
		}
	}
}

package match

import (
	"testing"
	"time"

	"tankarena/client/badlink"
	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// How a player's own tank and shots come through a break in the stream.

// checkDrives fails unless the server follows the player's controls.
func (p *peer) checkDrives() {
	p.rig.t.Helper()
	p.put(500, 100, 0)
	p.hold(tank.Input{Throttle: 100})
	p.rig.run(4 * time.Second)
	if _, z := p.truth().Tank.XZ(); z < 150 || p.truth().Away {
		p.rig.t.Errorf("after 4 s at full throttle from z = 100, the server has the tank at %v, away %v", z, p.truth().Away)
	}
}

func TestAPlayerWhoseMapCameSlowlyCanDrive(t *testing.T) {
	for _, download := range []time.Duration{100 * time.Millisecond, time.Second} {
		r := newRig(t, nil)
		p, _ := r.try(wire.Hello{Name: "p"}, perfect)
		p.cut = true
		r.run(download)
		p.cut = false
		r.until(time.Second, "the seat", func() bool { return p.own() != nil })
		p.checkDrives()
	}
}

func TestAPlayerWhoseMachineSleptCanDrive(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("p", poor)
	r.run(time.Second)
	r.peers = nil
	r.run(2 * time.Second)
	r.peers, p.slept = []*peer{p}, 2*time.Second
	p.checkDrives()
}

func TestAShotOnItsWayThroughAKeyframeShowsOnce(t *testing.T) {
	r := newRig(t, nil)
	p, watcher := r.player("p", poor), r.spectator("watcher")
	p.put(500, 500, 0)
	r.run(2 * time.Second)
	p.session.SetControls(p.clock(), tank.Input{AimPitch: 200, Fire: true})
	p.hold(tank.Input{AimPitch: 200})
	p.clogged = true
	r.run(framePeriod)
	p.clogged = false
	r.run(time.Second / 2)
	if own, seen := p.count(netplay.Fired, p.id()), watcher.count(netplay.Fired, p.id()); own != 1 || seen != 1 || len(p.view.Shells) != 1 {
		t.Errorf("of %d shots, the shooter saw %d flashes and %d shells", seen, own, len(p.view.Shells))
	}
}

func TestAShotJustAfterAPortalKeyShowsAsTheServerFiredIt(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("p", poor)
	for shells, key := range []pb.Action{pb.Action_ACTION_ENTER_ROOM, pb.Action_ACTION_LEAVE_ROOM} {
		r.run(4 * time.Second)
		p.events = nil
		p.session.Ask(wire.Request{Action: key})
		p.session.SetControls(p.clock(), tank.Input{AimPitch: 500, Fire: true})
		p.hold(tank.Input{AimPitch: 500})
		r.run(time.Second / 2)
		if flashes := p.count(netplay.Fired, p.id()); len(p.view.Shells) != shells || flashes != 1 {
			t.Errorf("after %s it shows %d shells and %d flashes", key, len(p.view.Shells), flashes)
		}
	}
}

func TestALateTapOnAWreckDoesNotCostTheNextTankItsShield(t *testing.T) {
	r := newRig(t, nil)
	p := r.player("p", perfect)
	r.peers = nil
	state, now := &p.truth().Tank, p.match().game.Snapshot()
	r.run(time.Second)
	state.Health, state.Respawn = 0, 4
	p.guest.Control(wire.Controls{Tick: now.Tick, Commands: [wire.FrameTicks]tank.Input{{AimYaw: state.AimYaw + 1000, Fire: true}}}, 0)
	if r.run(time.Second); state.Shield == 0 {
		t.Errorf("it came back as %+v", *state)
	}
}

func TestAShotWhoseCommandComesLateShowsOnce(t *testing.T) {
	for _, link := range []badlink.Link{perfect, poor} {
		r := newRig(t, nil)
		p, watcher := r.player("p", link), r.spectator("watcher")
		p.hold(tank.Input{})
		r.run(4 * time.Second)
		p.hold(tank.Input{AimPitch: 200, Fire: true})
		p.up.RTT += 600 * time.Millisecond // one way alone
		r.run(200 * time.Millisecond)
		p.up.RTT = link.RTT
		r.run(800 * time.Millisecond)
		if own, seen := p.count(netplay.Fired, p.id()), watcher.count(netplay.Fired, p.id()); own != 1 || seen != 1 {
			t.Errorf("RTT %s: of %d shots, the shooter saw %d", link.RTT, seen, own)
		}
	}
}

package camera

import (
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// The rhythm of the cutting, in seconds on the spectator's clock, so that a fast replay
// is cut no faster.
const (
	shortestShot = 1.5 // only a kill about to happen elsewhere ends a shot this soon
	usualShot    = 4   // before a better fight may take over
	idleShot     = 9   // on one player while nobody fights
	killHold     = 1.8 // on an explosion
	shortestHold = 0.7 // even with another kill coming

	// A fight takes over if it is this many times as interesting as the one on screen.
	takeover = 2
)

// director chooses what to show, and when to cut.
type director struct {
	attacks   attacks
	near, far game.TankID // the camera stands by near; far is its opponent, or Nobody
	nearLead  lead
	farLead   lead
	framing   framing
	camera    Camera

	age, hold float32 // of this shot, and what is left of its stay on a kill
	tick      float64
}

// startOn opens on a tank, if it is still there.
func (d *director) startOn(id game.TankID) {
	d.near, d.far, d.age, d.hold, d.nearLead = id, game.Nobody, shortestShot, 0, lead{}
}

// player returns the player in the shot.
func (d *director) player(view *netplay.View) game.TankID {
	if t := view.Tank(d.near); t != nil && t.Kind == game.Enemy {
		return d.far
	}
	return d.near
}

func (d *director) observe(view *netplay.View) {
	d.attacks.observe(view)
	for i := range view.Events {
		if e := &view.Events[i]; e.Kind == netplay.Destroyed && (e.Victim == d.near || e.Victim == d.far) {
			d.hold = killHold
		}
	}
}

func (d *director) update(view *netplay.View, dt float32) Camera {
	played := float32(view.Tick-d.tick) / tank.TickRate
	d.tick = view.Tick
	if view.Skipped {
		d.startOn(d.player(view))
	}
	d.dropAbsent(view)
	if played != 0 || d.near == game.Nobody { // a paused picture is left alone
		d.age, d.hold = d.age+dt, d.hold-dt
		d.choose(view)
	}

	near, far := view.Tank(d.near), view.Tank(d.far)
	if near == nil {
		d.camera = space{World: view.Setup.World}.overview(d.camera.Yaw + driftRate*dt)
		return d.camera
	}
	if d.nearLead.changed(view, near) {
		d.framing, d.age = framing{}, 0
	}
	d.camera = d.framing.update(view, near, far, max(played, 0))
	return d.camera
}

// dropAbsent lets go of a tank that has left, and of an opponent that is no longer in the
// same place. The shot stays with its player through death, respawn and portal.
func (d *director) dropAbsent(view *netplay.View) {
	near, far := view.Tank(d.near), view.Tank(d.far)
	nearGone := near == nil || near.Away
	nearJumped := !nearGone && d.nearLead.id == d.near && d.nearLead.jumps != near.Tank.Jumps
	switch {
	case nearGone || nearJumped && near.Kind == game.Enemy:
		d.near, d.far = game.Nobody, game.Nobody
		if far != nil && onAir(far) {
			d.near = far.ID
		}
	case far == nil || far.Away || nearJumped || d.farLead.changed(view, far):
		d.far = game.Nobody
	}
}

func (d *director) choose(view *netplay.View) {
	if d.near == game.Nobody {
		d.age, d.hold = idleShot, 0
	}
	if d.age < shortestShot || d.hold > killHold-shortestHold {
		return
	}
	if kill, coming := nextKill(view); coming {
		if !d.shows(view, view.Tank(kill.target)) {
			d.cutTo(view, kill)
		}
		return
	}
	if d.hold > 0 {
		return
	}
	best, current := d.attacks.best(view), d.interest(view)
	switch {
	case best.interest > current*takeover && (d.age >= usualShot || current == 0):
		d.cutTo(view, best)
	case best.interest == 0 && d.age >= idleShot:
		if next := nextPlayer(view, d.player(view), 1, onAir); next != game.Nobody && (next != d.near || d.far != game.Nobody) {
			d.startOn(next)
		}
	}
}

// interest returns that of the fight on screen, whichever way it goes.
func (d *director) interest(view *netplay.View) (interest float32) {
	for _, pair := range [...][2]game.TankID{{d.near, d.far}, {d.far, d.near}} {
		if f := d.attacks.fightOf(view, view.Tank(pair[0])); f.target == pair[1] {
			interest = max(interest, f.interest)
		}
	}
	return interest
}

// shows reports whether a tank is well in the picture as it is.
func (d *director) shows(view *netplay.View, t *netplay.Tank) bool {
	const height, smallest = 720, 2.5 // pixels, and pixels to a unit
	screen, centre := d.camera.Screen(height*safeAspect, height), t.Pose.Centre()
	return t.Tank.Dimension == d.camera.Dimension && screen.Shows(centre) && screen.Scale(centre) >= smallest &&
		space{view.Setup.World, t.Tank.Dimension}.obstruction(d.camera.Eye, centre) < 1
}

// cutTo starts a shot of a fight: from beside a target that one more hit will destroy,
// and otherwise over a player's shoulder.
func (d *director) cutTo(view *netplay.View, f fight) {
	near, far := view.Tank(f.shooter), view.Tank(f.target)
	if hitsLeft(view, far) == 1 || near.Kind == game.Enemy {
		near, far = far, near
	}
	d.startOn(near.ID)
	if far.Tank.Dimension == near.Tank.Dimension && !far.Away {
		d.far, d.farLead = far.ID, lead{view.Setup, far.ID, far.Tank.Jumps}
	}
}

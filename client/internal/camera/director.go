package camera

import (
	"slices"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// The rhythm of the cutting, in seconds on the spectator's clock, so that a fast replay
// is cut no faster.
const (
	shortestShot = 1   // only a kill about to happen elsewhere ends a shot this soon
	staleShot    = 4   // on tanks that do not fight, while others do
	usualShot    = 6   // by then, any clearly better fight may take over
	idleShot     = 9   // on one player while nobody fights
	killHold     = 1.8 // on an explosion
	shortestHold = 0.4 // even with another kill coming

	// A fight takes over if it is this many times as interesting as all that is on screen,
	// and early in a shot only if it is urgent too.
	takeover = 1.3
	urgent   = 0.55
)

// director chooses what to show, and when to cut.
type director struct {
	attacks   attacks
	fights    []fight
	near, far game.TankID // the camera stands by near; far is its opponent, or Nobody
	nearLead  lead
	farLead   lead
	framing   framing
	camera    Camera

	age, hold        float32 // of this shot, and what is left of its stay on a kill
	tick, searchedAt float64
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
		if e := &view.Events[i]; e.Kind == netplay.Destroyed && d.shows(view, view.Tank(e.Victim)) {
			d.hold = killHold
		}
	}
}

func (d *director) update(view *netplay.View, dt float32) Camera {
	played := float32(view.Tick-d.tick) / tank.TickRate
	d.tick = view.Tick
	if view.Skipped {
		d.startOn(d.player(view))
		d.age = usualShot // free to open on a fight instead
	}
	d.dropAbsent(view)
	d.findFights(view)
	if played != 0 || d.near == game.Nobody { // a paused picture is left alone
		d.age, d.hold = d.age+dt, d.hold-dt
		if d.searchedAt == view.Tick || d.near == game.Nobody {
			d.choose(view)
		}
	}

	near, far := view.Tank(d.near), view.Tank(d.far)
	if near == nil {
		d.camera = space{World: view.Setup.World}.overview(d.camera.Yaw + driftRate*dt)
		return d.camera
	}
	if d.nearLead.changed(view, near) {
		d.framing, d.age = framing{}, 0
	}
	d.camera = d.framing.update(view, near, far, d.fights, max(played, 0))
	return d.camera
}

// findFights keeps the best few. The search is of every pair of tanks, so it is not made for each frame.
func (d *director) findFights(view *netplay.View) {
	const period = 4 // ticks
	if since := view.Tick - d.searchedAt; since >= period || since < 0 || view.Skipped {
		d.fights, d.searchedAt = d.attacks.appendFights(d.fights[:0], view), view.Tick
	}
	d.fights = slices.DeleteFunc(d.fights[:min(len(d.fights), weighedFights)], func(f fight) bool {
		shooter, target := view.Tank(f.shooter), view.Tank(f.target)
		return shooter == nil || target == nil || !target.Tank.InArena()
	})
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
	shown, missed := d.weigh(view)
	patience := urgent * max(1-(d.age-shortestShot)/(usualShot-shortestShot), 0)
	if d.hold > 0 {
		patience = urgent
	}
	switch {
	case missed.interest > max(shown*takeover, patience):
		d.cutTo(view, missed)
	case d.hold > 0 || shown >= urgent || !d.stale(view):
	case len(d.fights) > 0:
		d.cutTo(view, d.fights[0])
	case d.age >= idleShot:
		if next := nextPlayer(view, d.player(view), 1, onAir); next != game.Nobody && (next != d.near || d.far != game.Nobody) {
			d.startOn(next)
		}
	}
}

// weigh returns the interest of all that is on screen, and the best fight that is not.
func (d *director) weigh(view *netplay.View) (shown float32, missed fight) {
	for _, f := range d.fights {
		if f.target == d.near || f.target == d.far || d.shows(view, view.Tank(f.target)) {
			shown += f.interest
		} else if missed.interest == 0 {
			missed = f
		}
	}
	return shown, missed
}

// stale reports whether the shot has nothing more to give.
func (d *director) stale(view *netplay.View) bool {
	near, far := view.Tank(d.near), view.Tank(d.far)
	switch {
	case near == nil || !near.Tank.Alive():
		return true
	case far == nil && len(d.fights) > 0 && (d.fights[0].shooter == d.near || d.fights[0].target == d.near):
		return d.age >= staleShot/2 // it has found an opponent, who should be seen
	case far != nil && far.Tank.InArena() && d.attacks[d.near].threat(view, near, far)+d.attacks[d.far].threat(view, far, near) > 0:
		return false
	}
	return d.age >= staleShot
}

// shows reports whether a tank, which may be nil, is plain to see in the picture as it is.
func (d *director) shows(view *netplay.View, t *netplay.Tank) bool {
	if t == nil || t.Tank.Dimension != d.camera.Dimension {
		return false
	}
	screen, centre := d.camera.Screen(usualAspect, 1), t.Pose.Centre()
	return screen.Shows(centre) && screen.Scale(centre)*tank.Length >= smallestTank &&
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

package camera

import (
	"slices"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

// Mode is one of a spectator's cameras.
type Mode int

const (
	Director    Mode = iota // cuts to the fight that matters
	Follow                  // behind one player
	FirstPerson             // from that player's hatch
	Free                    // flown by the spectator
	modes
)

func (m Mode) String() string {
	return [modes]string{"Director", "Follow", "First person", "Free camera"}[m]
}

// Next returns the mode after this one, round and round.
func (m Mode) Next() Mode { return (m + 1) % modes }

// Rig is a spectator's cameras. Its zero value starts with the director.
type Rig struct {
	mode     Mode
	home     Mode // to go back to after a look into the mirror room
	director director
	follower follower
	followed game.TankID
	free     Camera
	camera   Camera // as last returned
	setup    *game.Setup
}

// Mode returns the camera in use.
func (r *Rig) Mode() Mode { return r.mode }

// SetMode changes camera. The free camera takes off from where the last one stood, and
// the others stay with the player on screen.
func (r *Rig) SetMode(mode Mode) {
	if mode == r.mode {
		return
	}
	switch mode {
	case Free:
		r.free = r.camera
		r.free.Zoom = DefaultZoom
	case Director:
		r.director.startOn(r.followed)
	}
	r.mode, r.home, r.follower = mode, mode, follower{}
}

// Subject returns the tank that the camera is with, or Nobody.
func (r *Rig) Subject() game.TankID {
	switch r.mode {
	case Director:
		return r.director.near
	case Free:
		return game.Nobody
	}
	return r.followed
}

// Caption says whose view it is: a name, the two sides of the director's fight, or nothing.
func (r *Rig) Caption(view *netplay.View) (subject, opponent string) {
	if t := view.Tank(r.Subject()); t != nil {
		subject = t.Name
	}
	if t := view.Tank(r.director.far); t != nil && r.mode == Director {
		opponent = t.Name
	}
	return subject, opponent
}

// Cycle follows the next player, or the previous one if step is negative.
func (r *Rig) Cycle(view *netplay.View, step int) {
	if id := nextPlayer(view, r.followed, step, onAir); id != game.Nobody {
		r.Follow(id)
	}
}

// Follow goes to a tank, in first person if that is the mode already.
func (r *Rig) Follow(id game.TankID) {
	if r.mode != FirstPerson {
		r.SetMode(Follow)
	}
	r.followed = id
}

// LookAcross goes to the other dimension: to a player there, or else with the free camera.
// Coming back to the arena resumes the camera that was in use.
func (r *Rig) LookAcross(view *netplay.View) {
	if view.Setup == nil {
		return
	}
	other, home := world.Arena+world.Mirror-r.camera.Dimension, r.home
	player := nextPlayer(view, r.followed, 1, func(t *netplay.Tank) bool { return onAir(t) && t.Tank.Dimension == other })
	if home == Free || player == game.Nobody {
		r.SetMode(Free)
		r.free = space{view.Setup.World, other}.overview(r.camera.Yaw)
	} else {
		r.Follow(player)
		if other == world.Arena {
			r.SetMode(home)
		}
	}
	r.home, r.camera.Dimension = home, other
}

// Update returns the camera for a view, dt seconds after the last. Call it for every
// view, as the director learns from the events.
func (r *Rig) Update(view *netplay.View, in Controls, dt float32) Camera {
	if view.Setup == nil {
		return Camera{Zoom: DefaultZoom}
	}
	if r.setup != view.Setup {
		if r.setup == nil {
			r.free = space{World: view.Setup.World}.overview(0)
		}
		r.setup, r.director = view.Setup, director{}
	}
	r.director.observe(view)

	switch r.mode {
	case Director:
		r.camera = r.director.update(view, dt)
		r.followed = r.director.player(view)
	case Free:
		r.free = r.free.fly(view.Setup.World, in, dt)
		r.camera = r.free.stepped()
	default:
		r.camera = r.withPlayer(view, in, dt)
	}
	return r.camera
}

func (r *Rig) withPlayer(view *netplay.View, in Controls, dt float32) Camera {
	if t := view.Tank(r.followed); t == nil || t.Away {
		r.followed = nextPlayer(view, r.followed, 1, onAir)
	}
	subject := view.Tank(r.followed)
	switch {
	case subject == nil:
		return space{World: view.Setup.World}.overview(r.camera.Yaw + driftRate*dt)
	case r.mode == FirstPerson && subject.Tank.Alive():
		return r.follower.inside(view, subject, in, dt)
	}
	return r.follower.behind(view, subject, in, dt)
}

// onAir reports whether a tank is a player who is there to be watched.
func onAir(t *netplay.Tank) bool { return t.Kind != game.Enemy && !t.Away }

// nextPlayer returns the first wanted tank after an id, or before it if step is negative,
// going round the roster. The id need not be in use.
func nextPlayer(view *netplay.View, from game.TankID, step int, wanted func(*netplay.Tank) bool) game.TankID {
	count := len(view.Tanks)
	start, found := slices.BinarySearchFunc(view.Tanks, from, func(t netplay.Tank, id game.TankID) int { return int(t.ID - id) })
	direction := 1
	if step < 0 {
		start, direction = start-1, -1
	} else if found {
		start++
	}
	for i := range count {
		if t := &view.Tanks[(start+i*direction+count)%count]; wanted(t) {
			return t.ID
		}
	}
	return game.Nobody
}

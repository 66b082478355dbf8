package camera

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

const (
	// ChaseZoom is the chase camera's resting zoom unless the player sets another: 60° high.
	ChaseZoom = 0.6235

	boomLength = 33
	boomHeight = 11 // above the gun

	// sightRange is where the middle of the view meets the shell's path. Seen from the
	// boom, the arc is so flat that it stays within a degree of the middle from 50 to 170.
	sightRange = 130

	// The lens widens, as far as widestChase, to keep the tank's middle within this share of the way to the view's edge.
	lowestInView = 0.8
	widestChase  = 0.3 // 100° high

	// The wheel's travel, in notches from rest. In magnifies; out lengthens the boom.
	notchesIn, notchesOut = 8, 4
	notchRatio            = 1.18
)

// Chase is the camera behind a player's tank. Its zero value is ready to use.
type Chase struct {
	Zoom float32 // at rest; 0 means ChaseZoom

	notches     float32
	wheel       spring // notches, eased
	height      spring // of the gun, without the jolts
	lift, wreck spring
	widening    spring // zoom given up
	lead        lead
	camera      Camera
}

// Wheel zooms in by a number of notches, or out if it is negative.
func (c *Chase) Wheel(notches float32) {
	c.notches = mgl32.Clamp(c.notches+notches, -notchesOut, notchesIn)
}

// Magnification returns how far the wheel has narrowed the view, from 1 up.
// Divide mouse motion by it.
func (c *Chase) Magnification() float32 { return notchScale(c.wheel.value) }

// Update returns the camera for the player's own tank, dt seconds after the last.
// The aim is the player's, in radians, which the turret may not have reached yet.
func (c *Chase) Update(view *netplay.View, aimYaw, aimPitch, dt float32) Camera {
	if self := view.Tank(view.Self); self != nil {
		return c.behind(view, self, aimYaw, aimPitch, dt)
	}
	if view.Setup != nil && c.lead.setup != view.Setup {
		return space{World: view.Setup.World}.overview(aimYaw)
	}
	c.camera.Zoom = cmp.Or(c.camera.Zoom, ChaseZoom)
	return c.camera
}

func (c *Chase) behind(view *netplay.View, subject *netplay.Tank, aimYaw, aimPitch, dt float32) Camera {
	c.wheel.follow(c.notches, 0.08, dt)
	if c.lead.changed(view, subject) {
		dt = atOnce
	}
	space := space{view.Setup.World, subject.Tank.Dimension}

	// The hull's tilt and jolts are left out, or they would shake the aim.
	gun := above(subject.Pose.Position, tank.GunHeight)
	steady := gun
	steady[1] = mgl32.Clamp(c.height.follow(gun[1], 0.1, dt), gun[1]-3, gun[1]+3)

	var wrecked float32 // stand back from the explosion
	if !subject.Tank.Alive() {
		wrecked = 0.7
	}
	length := notchScale(-c.wheel.value) + c.wreck.follow(wrecked, 0.6, dt)
	// The boom swings less than the gun upward, where the ground is in the way, and more
	// downward, where the tank would come under the crosshair.
	back := tank.Direction(aimYaw, min(aimPitch*0.8, aimPitch*1.25)).Mul(-boomLength * length)
	eye := above(steady.Add(back), boomHeight*length)
	eye = above(eye, c.lift.follow(space.lift(gun, eye), 0.15, dt))

	c.camera = Camera{
		Eye:       space.confine(eye), // the scene lets it see through the sphere
		Dimension: space.dimension,
	}.LookAt(sightPoint(&view.Setup.Tuning, steady, aimYaw, aimPitch))
	// A bank behind the tank holds the eye up, and the middle of the view must stay on the aim.
	rest := cmp.Or(c.Zoom, ChaseZoom)
	widening := max(rest-c.camera.zoomToHold(subject.Pose.Centre()), 0)
	c.camera.Zoom = (rest - c.widening.follow(widening, 0.25, dt)) * c.Magnification()
	return c.camera
}

// zoomToHold returns the most zoom that keeps a point in view above the bottom edge.
func (c Camera) zoomToHold(point mgl32.Vec3) float32 {
	_, up, forward := c.Basis()
	ray := point.Sub(c.Eye)
	below := max(-ray.Dot(up), nearest)
	return max(lowestInView*0.5/focalHeights*ray.Dot(forward)/below, widestChase)
}

// sightPoint returns where a shell from a gun is after sightRange units.
func sightPoint(tuning *tank.Tuning, gun mgl32.Vec3, yaw, pitch float32) mgl32.Vec3 {
	seconds := sightRange / tuning.ShellSpeed
	return above(gun.Add(tank.Direction(yaw, pitch).Mul(sightRange)), -tuning.ShellGravity*seconds*seconds/2)
}

func notchScale(notches float32) float32 {
	return float32(math.Pow(notchRatio, float64(max(notches, 0))))
}

// lead remembers whom a camera is on, to tell when it must cut.
type lead struct {
	setup *game.Setup
	id    game.TankID
	jumps int32
}

// changed reports whether the subject is another, or has jumped in space or time, since the last call.
func (l *lead) changed(view *netplay.View, subject *netplay.Tank) bool {
	before := *l
	*l = lead{view.Setup, subject.ID, subject.Tank.Jumps}
	return *l != before || view.Skipped
}

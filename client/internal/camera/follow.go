package camera

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
)

// follower is the follow and first-person cameras.
type follower struct {
	chase      Chase
	lead       lead
	yaw, pitch spring     // the subject's aim, without its flicks
	look       mgl32.Vec2 // the yaw and pitch by which the spectator has turned away from that
}

// behind is the chase camera, which the mouse swings round the tank.
func (f *follower) behind(view *netplay.View, subject *netplay.Tank, in Controls, dt float32) Camera {
	yaw, pitch := f.aim(view, subject, in, 0.45, dt)
	f.look = mgl32.Vec2{wrap(f.look[0] + in.Yaw), mgl32.Clamp(f.look[1]+in.Pitch, -1, 0.4)}
	return f.chase.behind(view, subject, yaw+f.look[0], pitch+f.look[1], dt)
}

// inside looks along the barrel from just above the hatch.
func (f *follower) inside(view *netplay.View, subject *netplay.Tank, in Controls, dt float32) Camera {
	const hatchHeight = 2.6 // above the gun
	yaw, pitch := f.aim(view, subject, in, 0.06, dt)
	f.chase.wheel.follow(f.chase.notches, 0.08, dt)
	space, gun := space{view.Setup.World, subject.Tank.Dimension}, subject.Pose.Pivot()
	return Camera{
		Eye:       space.boom(gun, gun.Add(subject.Pose.Up.Mul(hatchHeight))),
		Zoom:      ChaseZoom * f.chase.Magnification(),
		Dimension: space.dimension,
	}.LookAt(sightPoint(&view.Setup.Tuning, gun, yaw, pitch))
}

func (f *follower) aim(view *netplay.View, subject *netplay.Tank, in Controls, lag, dt float32) (yaw, pitch float32) {
	f.chase.Wheel(in.Wheel)
	if f.lead.changed(view, subject) {
		dt, f.look = atOnce, mgl32.Vec2{}
	}
	return f.yaw.turn(subject.Pose.AimYaw, lag, dt), f.pitch.follow(subject.Pose.AimPitch, lag, dt)
}

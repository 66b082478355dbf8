package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// Controls is what a spectator did during one frame.
type Controls struct {
	Forward, Right, Up float32 // from -1 to 1
	Fast               bool
	Yaw, Pitch         float32 // radians to turn the view by: positive is left, and up
	Wheel              float32 // notches: positive zooms in
	TurnRound          bool    // true for the one frame of the key's press
}

const (
	flySpeed  = 60 // units/s
	fastSpeed = 240

	// How far the free camera may leave the arena, and its greatest height.
	flyMargin  = 100
	flyCeiling = 900
)

// fly moves the free camera. Its zoom is kept exact, between steps too, as a touchpad
// scrolls by fractions of a notch.
func (c Camera) fly(w *world.World, in Controls, dt float32) Camera {
	if in.TurnRound {
		c.Yaw += math.Pi
	}
	c.Yaw = wrap(c.Yaw + in.Yaw)
	c.Pitch = mgl32.Clamp(c.Pitch+in.Pitch, -math.Pi/2, math.Pi/2)
	c.Zoom = mgl32.Clamp(c.Zoom+in.Wheel*ZoomStep, MinZoom, MaxZoom)

	speed := float32(flySpeed)
	if in.Fast {
		speed = fastSpeed
	}
	right, _, forward := c.Basis()
	eye := c.Eye.Add(above(forward.Mul(in.Forward).Add(right.Mul(in.Right)), in.Up).Mul(speed * dt))

	space := space{w, c.Dimension}
	if c.Dimension == world.Arena {
		eye[0] = mgl32.Clamp(eye[0], -flyMargin, world.Size+flyMargin)
		eye[1] = min(eye[1], flyCeiling)
		eye[2] = mgl32.Clamp(eye[2], -flyMargin, world.Size+flyMargin)
	}
	if offset := eye.Sub(w.Sphere); space.inSphere(eye) && offset.Len() > 0 { // slide round it
		eye = w.Sphere.Add(offset.Normalize().Mul(world.SphereRadius + clearance + 0.01))
	}
	if eye = space.confine(eye); !space.inSphere(eye) {
		c.Eye = eye
	}
	return c
}

// stepped returns the camera with its zoom at the nearest step.
func (c Camera) stepped() Camera {
	c.Zoom = float32(math.Round(float64(c.Zoom/ZoomStep)) * ZoomStep)
	return c
}

// Package camera decides where a match is seen from: a player's chase camera, and a
// spectator's director, follow, first-person and free cameras. It needs no display.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// The lens. A point lands 1000 × zoom × offset ÷ depth pixels from the centre of a
// view that is 720 pixels high.
const (
	MinZoom     = 0.1
	MaxZoom     = 3
	ZoomStep    = 0.01
	DefaultZoom = 0.5

	focalHeights = 1000.0 / 720 // the focal length at zoom 1, in view heights

	// nearest is the depth at which lines and polygons are cut, just before the eye's plane.
	nearest = 0.05
)

// Camera is a point of view. It never rolls.
type Camera struct {
	Eye        mgl32.Vec3
	Yaw, Pitch float32 // in radians, as tank.Direction takes them
	Zoom       float32
	Dimension  world.Dimension
}

// ZoomFor returns the zoom that gives a vertical field of view in radians.
func ZoomFor(fieldOfView float32) float32 {
	return float32(0.5 / focalHeights / math.Tan(float64(fieldOfView)/2))
}

// FieldOfView returns the vertical field of view in radians.
func (c Camera) FieldOfView() float32 {
	return float32(2 * math.Atan(0.5/focalHeights/float64(c.Zoom)))
}

// LookAt returns the camera turned toward a point. Straight up or down, it keeps its yaw.
func (c Camera) LookAt(point mgl32.Vec3) Camera {
	x, y, z := point.Sub(c.Eye).Elem()
	if x != 0 || z != 0 {
		c.Yaw = atan2(x, z)
	}
	c.Pitch = atan2(y, mgl32.Vec2{x, z}.Len())
	return c
}

// Forward returns the direction of view.
func (c Camera) Forward() mgl32.Vec3 { return tank.Direction(c.Yaw, c.Pitch) }

// Basis returns the screen's right and up, and the direction of view. Right follows
// from the yaw alone, so the basis is defined straight up and down too.
func (c Camera) Basis() (right, up, forward mgl32.Vec3) {
	level := tank.Direction(c.Yaw, 0)
	right, forward = mgl32.Vec3{-level[2], 0, level[0]}, c.Forward()
	return right, right.Cross(forward), forward
}

// View returns the matrix from the world to OpenGL's eye space, which looks down -z.
func (c Camera) View() mgl32.Mat4 {
	right, up, forward := c.Basis()
	return mgl32.Mat4FromRows(
		right.Vec4(-right.Dot(c.Eye)),
		up.Vec4(-up.Dot(c.Eye)),
		forward.Mul(-1).Vec4(forward.Dot(c.Eye)),
		mgl32.Vec4{0, 0, 0, 1},
	)
}

// Project returns where a point lands in a view, in pixels from its top left corner
// with y down. The result may lie outside the view; it is false behind the eye.
func (c Camera) Project(point mgl32.Vec3, width, height float32) (mgl32.Vec2, bool) {
	screen := c.Screen(width, height)
	return screen.Point(point)
}

func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

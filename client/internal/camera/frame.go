package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
)

const (
	usualAspect = 16.0 / 9

	// Tanks are kept within these distances of the picture's middle, in its heights.
	// That fits a 4:3 window, and leaves the top and bottom to the HUD.
	safeSide, safeTop = 0.64, 0.32
	// That area is raised by this much, as the HUD is deeper at the bottom.
	raise = 0.035

	widestZoom, longestZoom = 0.5, 1.25

	// smallestTank is the least that still reads as a tank, in the picture's heights.
	smallestTank = 26.0 / 720
)

// frame is the angles that some tanks span, seen from an eye.
type frame struct {
	eye       mgl32.Vec3
	ahead     float32    // the yaw that the sides are measured from
	low, high mgl32.Vec2 // yaw and pitch
	farthest  float32
}

func frameOn(eye, centre mgl32.Vec3) frame {
	none := mgl32.Vec2{math.Pi, math.Pi}
	return frame{eye: eye, ahead: bearing(eye, centre), low: none, high: none.Mul(-1)}.with(centre)
}

// with returns the frame widened to hold a tank.
func (f frame) with(centre mgl32.Vec3) frame {
	toward, distance := Camera{Eye: f.eye}.LookAt(centre), max(centre.Sub(f.eye).Len(), tank.Length)
	half := mgl32.Vec2{tank.Length / 2, tank.Height}.Mul(1 / distance)
	for i, angle := range [...]float32{wrap(toward.Yaw - f.ahead), toward.Pitch} {
		f.low[i], f.high[i] = min(f.low[i], angle-half[i]), max(f.high[i], angle+half[i])
	}
	f.farthest = max(f.farthest, distance)
	return f
}

// aim returns the yaw and pitch of the frame's middle.
func (f frame) aim() (yaw, pitch float32) {
	return f.ahead + (f.low[0]+f.high[0])/2, (f.low[1] + f.high[1]) / 2
}

// zoom returns the longest that holds the frame.
func (f frame) zoom() float32 {
	fit := func(angle, room float32) float32 {
		return room / focalHeights / float32(math.Tan(float64(min(angle/2, 1.5))))
	}
	return min(fit(f.high[0]-f.low[0], safeSide), fit(f.high[1]-f.low[1], safeTop))
}

// legible reports whether one lens holds all the tanks, with even the farthest large enough.
func (f frame) legible() bool {
	zoom := min(f.zoom(), longestZoom)
	return zoom >= widestZoom && zoom*focalHeights*tank.Length/f.farthest >= smallestTank*1.05
}

package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Surface is what a moving point ran into.
type Surface int32

const (
	Nothing Surface = iota
	OnGround
	OnWater
	OnTree
	OnSphere
	OnTank
)

// Box is an oriented box. The columns of Axes are its x, y and z.
type Box struct {
	Centre mgl32.Vec3
	Axes   mgl32.Mat3
	Half   mgl32.Vec3
}

// Sweep returns the share of the way, 0 to 1, at which a segment first is inside the box.
func (b Box) Sweep(from, to mgl32.Vec3) (share float32, hit bool) {
	offset, path := from.Sub(b.Centre), to.Sub(from)
	enter, leave := float32(0), float32(1)
	for i, half := range b.Half {
		axis := b.Axes.Col(i)
		start, step := offset.Dot(axis), path.Dot(axis)
		if step == 0 {
			if mgl32.Abs(start) > half {
				return 0, false
			}
			continue
		}
		near, far := (-half-start)/step, (half-start)/step
		enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
	}
	return enter, enter <= leave
}

// Sweep returns the first thing in the arena, tanks aside, that a segment meets,
// and the share of the way at which it does: 1 if it meets Nothing.
func (w *World) Sweep(from, to mgl32.Vec3, seconds float64) (Surface, float32) {
	surface, first := w.sweepTerrain(from, to, seconds)
	if share, hit := sweepBall(w.Sphere, SphereRadius, from, to); hit && share < first {
		surface, first = OnSphere, share
	}
	left, right := min(from[0], to[0])-TreeWidth, max(from[0], to[0])+TreeWidth
	near, far := min(from[2], to[2])-TreeWidth, max(from[2], to[2])+TreeWidth
	for i := range w.Trees {
		tree := &w.Trees[i]
		if x, z := tree.Position[0], tree.Position[2]; x < left || x > right || z < near || z > far {
			continue
		}
		if share, hit := tree.Box().Sweep(from, to); hit && share < first {
			surface, first = OnTree, share
		}
	}
	return surface, first
}

// sweepTerrain walks a segment until it is under ground or water, then narrows down where.
func (w *World) sweepTerrain(from, to mgl32.Vec3, seconds float64) (Surface, float32) {
	const (
		stride   = 3 // units; control points are 12 apart, so no ridge is this thin
		halvings = 5
	)
	path := to.Sub(from)
	under := func(share float32) Surface {
		switch p := from.Add(path.Mul(share)); {
		case w.Ground.Buries(p):
			return OnGround
		case p[1] < HighWater && p[1] < WaterHeight(p[0], p[2], seconds):
			return OnWater
		}
		return Nothing
	}
	steps := int(path.Len()/stride) + 1
	for step := range steps {
		outside, inside := float32(step)/float32(steps), float32(step+1)/float32(steps)
		surface := under(inside)
		if surface == Nothing {
			continue
		}
		for range halvings {
			middle := (outside + inside) / 2
			if found := under(middle); found != Nothing {
				surface, inside = found, middle
			} else {
				outside = middle
			}
		}
		return surface, inside
	}
	return Nothing, 1
}

func sweepBall(centre mgl32.Vec3, radius float32, from, to mgl32.Vec3) (share float32, hit bool) {
	offset, path := from.Sub(centre), to.Sub(from)
	a, b, c := path.LenSqr(), offset.Dot(path), offset.LenSqr()-radius*radius
	if c <= 0 {
		return 0, true
	}
	discriminant := b*b - a*c
	if b >= 0 || discriminant < 0 {
		return 0, false
	}
	share = (-b - float32(math.Sqrt(float64(discriminant)))) / a
	return share, share <= 1
}

package camera

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// clearance is how far an eye stays from any surface, so that the near plane cuts none.
const clearance = 2

// space is where an eye may be, in one dimension of a map.
type space struct {
	*world.World
	dimension world.Dimension
}

// floor returns the lowest that an eye may be at a place in the arena. It takes the waves
// at their highest, so a camera over water does not bob.
func (s space) floor(at mgl32.Vec3) float32 {
	return max(s.Ground.Height(at[0], at[2]), world.HighWater) + clearance
}

// confine moves a point out of the ground and water, or into the mirror room.
func (s space) confine(point mgl32.Vec3) mgl32.Vec3 {
	if s.dimension == world.Arena {
		point[1] = max(point[1], s.floor(point))
		return point
	}
	const wall = world.RoomSide/2 - clearance
	for i := range point {
		point[i] = mgl32.Clamp(point[i], -wall, wall)
	}
	return point
}

func (s space) inSphere(point mgl32.Vec3) bool {
	return s.dimension == world.Arena && point.Sub(s.Sphere).Len() < world.SphereRadius+clearance
}

// lift returns how far an eye must rise to see an anchor over the ground between them.
func (s space) lift(anchor, eye mgl32.Vec3) (lift float32) {
	if s.dimension != world.Arena {
		return 0
	}
	const samples = 8
	for i := 3; i <= samples; i++ { // nearer than this, the anchor's own height does it
		share := float32(i) / samples
		point := between(anchor, eye, share)
		lift = max(lift, (s.floor(point)-point[1])/share)
	}
	return lift
}

// boom returns where an eye that is held out from an anchor may be: as far out as the
// sphere allows, and confined.
func (s space) boom(anchor, eye mgl32.Vec3) mgl32.Vec3 {
	const samples, halvings = 16, 12
	at := func(share float32) mgl32.Vec3 { return s.confine(between(anchor, eye, share)) }
	for i := range samples {
		free, blocked := float32(i)/samples, float32(i+1)/samples
		if !s.inSphere(at(blocked)) {
			continue
		}
		for range halvings {
			if middle := (free + blocked) / 2; s.inSphere(at(middle)) {
				blocked = middle
			} else {
				free = middle
			}
		}
		return at(free)
	}
	return at(1)
}

// overview returns a camera that takes in the heart of the space, looking along a yaw.
func (s space) overview(yaw float32) Camera {
	centre, distance, height := s.Sphere, float32(190), float32(45)
	if s.dimension == world.Mirror {
		centre, distance, height = mgl32.Vec3{}, 75, 25
	}
	cam := Camera{Yaw: yaw, Zoom: DefaultZoom, Dimension: s.dimension}
	eye := above(centre.Sub(cam.Forward().Mul(distance)), height)
	cam.Eye = above(eye, s.lift(centre, eye))
	return cam.LookAt(centre)
}

// obstruction returns 1 if a point is hidden from an eye, 0.6 if only branches are in the
// way, and 0 if the view is clear.
func (s space) obstruction(eye, point mgl32.Vec3) float32 {
	if s.dimension != world.Arena {
		return 0
	}
	// Any time will do: the waves are too low to matter.
	if surface, _ := s.Sweep(eye, point, 0); surface != world.Nothing && surface != world.OnWater {
		return 1
	}
	const crown = 9 // units that branches reach from a trunk
	for _, tree := range s.Trees {
		box := world.Box{Centre: above(tree.Position, world.TreeHeight*0.75), Axes: mgl32.Ident3(), Half: mgl32.Vec3{crown, world.TreeHeight * 0.6, crown}}
		if _, hit := box.Sweep(eye, point); hit {
			return 0.6
		}
	}
	return 0
}

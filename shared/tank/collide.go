package tank

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// maxPush limits a tick's push, in units, so that tanks that land on one another part smoothly.
// It is more than the fastest tank covers in a tick.
const maxPush = 1

// footprint is an oriented box seen from above.
type footprint struct {
	x, z                  float32
	sin, cos              float32 // of its yaw
	halfWidth, halfLength float32
	gear                  float32 // 1 if it moves forward, -1 if backward, or 0
}

func (s *State) footprint() footprint {
	x, z := s.XZ()
	sin, cos := s.Yaw.Sincos()
	return footprint{x, z, sin, cos, Width / 2, Length / 2, float32(cmp.Compare(s.Speed, 0))}
}

// extent returns how far the box reaches from its centre along a unit axis.
func (f *footprint) extent(x, z float32) float32 {
	return f.halfLength*mgl32.Abs(f.sin*x+f.cos*z) + f.halfWidth*mgl32.Abs(f.cos*x-f.sin*z)
}

// overlap returns the shortest way to move a out of b. The depth is 0 if they do not touch.
func overlap(a, b footprint) (x, z, depth float32) {
	depth = math.MaxFloat32
	for _, axis := range [...][2]float32{{a.sin, a.cos}, {a.cos, -a.sin}, {b.sin, b.cos}, {b.cos, -b.sin}} {
		apart := (a.x-b.x)*axis[0] + (a.z-b.z)*axis[1]
		shared := a.extent(axis[0], axis[1]) + b.extent(axis[0], axis[1]) - mgl32.Abs(apart)
		if shared <= 0 {
			return 0, 0, 0
		}
		if shared < depth {
			x, z, depth = axis[0], axis[1], shared
			if apart < 0 {
				x, z = -x, -z
			}
		}
	}
	return x, z, depth
}

// Separate pushes two overlapping tanks apart, half the way each.
func Separate(a, b *State) {
	const apart = 2 * Reach * PositionSteps
	dx, dz := float32(a.X-b.X), float32(a.Z-b.Z)
	if dx*dx+dz*dz > apart*apart || !a.Solid() || !b.Solid() {
		return
	}
	first, second := a.footprint(), b.footprint()
	if x, z, depth := overlap(first, second); depth > 0 {
		glance(a, second, x, z, depth/2)
		glance(b, first, -x, -z, depth/2)
	}
}

// keepInBounds moves a tank out of any tree and back inside the fence.
func (p *Physics) keepInBounds(s *State) {
	const near = Reach + world.TreeWidth
	x, z := s.XZ()
	for i := range p.World.Trees {
		tree := &p.World.Trees[i]
		dx, dz := x-tree.Position[0], z-tree.Position[2]
		if dx*dx+dz*dz > near*near || float32(s.Altitude)/PositionSteps > tree.Position[1]+world.TreeHeight {
			continue
		}
		sin, cos := AngleOf(tree.Yaw).Sincos()
		trunk := footprint{tree.Position[0], tree.Position[2], sin, cos, world.TreeWidth / 2, world.TreeWidth / 2, 0}
		if outX, outZ, depth := overlap(s.footprint(), trunk); depth > 0 {
			glance(s, trunk, outX, outZ, depth)
		}
	}

	const low, high = world.Fence * PositionSteps, (world.Size - world.Fence) * PositionSteps
	s.X, s.Z = clamp(s.X, low, high), clamp(s.Z, low, high)
}

// glance pushes a tank out of an obstacle along a unit normal. A tank that is driving
// into it slows, and slips toward its freer side so that it slides past.
func glance(s *State, obstacle footprint, x, z, depth float32) {
	const (
		slowing = 0.12 // share of the speed lost in a tick of head-on contact
		slip    = 0.14 // units a tick
		square  = 0.05 // radians within which a contact is head-on
	)
	own := s.footprint()
	push(s, x, z, min(depth, maxPush))
	headOn := -(own.sin*x + own.cos*z) * own.gear
	if headOn <= 0 {
		return
	}
	s.Speed -= round(float32(s.Speed) * slowing * headOn * headOn)

	// It slips the way that the two are already sliding, since slipping against that would pin it.
	side := (own.sin*z-own.cos*x)*own.gear - (obstacle.sin*z-obstacle.cos*x)*obstacle.gear
	if mgl32.Abs(side) < square {
		side = (own.x-obstacle.x)*z - (own.z-obstacle.z)*x
	}
	if side < 0 {
		headOn = -headOn
	}
	push(s, z, -x, slip*headOn)
}

func push(s *State, x, z, distance float32) {
	s.X += round(x * distance * PositionSteps)
	s.Z += round(z * distance * PositionSteps)
}

func hypot(x, z float32) float32 { return float32(math.Sqrt(float64(x*x + z*z))) }

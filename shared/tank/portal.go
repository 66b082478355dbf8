package tank

import (
	"tankarena/shared/world"
)

const (
	// SphereContact is how near a tank's centre is to the sphere's when they touch.
	SphereContact = world.SphereRadius + Width/2
	// WallContact is how far a tank's centre is from the mirror room's when it touches a wall.
	WallContact = (world.RoomSide - Length) / 2
)

// TouchPortals moves a tank that touches the sphere to the mirror room, and one
// that touches a side wall of the room back.
func (p *Physics) TouchPortals(s *State, tick int64) {
	const wall = WallContact * PositionSteps
	switch {
	case !s.Alive():
	case s.Dimension == world.Mirror:
		if max(s.X, -s.X, s.Z, -s.Z) >= wall {
			p.LeaveRoom(s)
		}
	case p.nearSphere(s):
		pose := s.Pose(p.World, Seconds(tick))
		if pose.Centre().Sub(p.World.Sphere).Len() <= SphereContact {
			EnterRoom(s)
		}
	}
}

// SkirtSphere keeps a tank that uses no portals out of the sphere.
func (p *Physics) SkirtSphere(s *State) {
	if !p.nearSphere(s) {
		return
	}
	x, z := s.XZ()
	dx, dz := x-p.World.Sphere[0], z-p.World.Sphere[2]
	distance := max(hypot(dx, dz), 1)
	push(s, dx/distance, dz/distance, min(SphereContact-distance, maxPush))
}

func (p *Physics) nearSphere(s *State) bool {
	x, z := s.XZ()
	dx, dz := x-p.World.Sphere[0], z-p.World.Sphere[2]
	return dx*dx+dz*dz < SphereContact*SphereContact
}

// EnterRoom puts a tank at the centre of the mirror room.
func EnterRoom(s *State) {
	s.Dimension, s.X, s.Z, s.Altitude, s.Speed = world.Mirror, 0, 0, 0, 0
	s.Jumps++
}

// LeaveRoom puts a tank at the return point, shielded for its way down.
func (p *Physics) LeaveRoom(s *State) {
	x, y, z := p.World.ReturnPoint.Elem()
	s.SetXZ(x, z)
	s.Dimension, s.Altitude, s.Speed = world.Arena, round(y*PositionSteps), 0
	s.Shield = p.Tuning.LandingTicks
	s.Jumps++
}

// sink lowers a returning tank until it meets the ground or water.
func (p *Physics) sink(s *State, pose *Pose) {
	if s.Shield > 0 {
		s.Shield = p.Tuning.LandingTicks
	}
	if landed := round(pose.Position[1]*PositionSteps) > s.Altitude; landed {
		s.Altitude = 0
		return
	}
	s.Altitude = max(s.Altitude-round(p.Tuning.SinkRate*PositionSteps/TickRate), 0)
}

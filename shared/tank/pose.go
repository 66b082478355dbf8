package tank

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// A tank's measures, which its models follow. Its origin is on the ground under
// its middle; it faces +z, with +x on its left.
const (
	Length       = 12
	Width        = 7.6
	Height       = 5.6
	GunHeight    = 4.4 // of the barrel's pivot, which is above the origin
	BarrelLength = 8.5 // from the pivot to the muzzle
	Draft        = 1.8 // how deep it lies in open water

	// Reach is the farthest that the hull extends from the origin, seen from above.
	Reach = 7.2
)

// Pose is where a tank is and how it lies, in units and radians.
type Pose struct {
	Position         mgl32.Vec3
	Up               mgl32.Vec3
	Yaw              float32
	AimYaw, AimPitch float32
	Afloat           float32 // 0 on land or in the air, 1 in open water
}

// Pose returns how the tank lies at a time on the match clock.
func (s *State) Pose(w *world.World, seconds float64) Pose {
	x, z := s.XZ()
	pose := Settle(w, s.Dimension, mgl32.Vec3{x, float32(s.Altitude) / PositionSteps, z}, seconds)
	pose.Yaw, pose.AimYaw, pose.AimPitch = s.Yaw.Radians(), s.AimYaw.Radians(), s.AimPitch.Radians()
	return pose
}

// Settle returns the position, tilt and buoyancy of a tank at a place whose y is
// its altitude: 0 puts it on the ground or water there. The angles are left at zero.
func Settle(w *world.World, dimension world.Dimension, at mgl32.Vec3, seconds float64) Pose {
	x, altitude, z := at.Elem()
	if dimension == world.Mirror {
		y, up := world.WaterSurface(x, z, seconds)
		return Pose{Position: mgl32.Vec3{x, y - world.WaterLevel, z}, Up: up}
	}

	var afloat float32
	y, up := w.Ground.Surface(x, z)
	if y < world.HighWater {
		if water, waveUp := world.WaterSurface(x, z, seconds); water > y {
			// The tank takes on its draft gradually, so nothing jumps at the shoreline.
			depth := water - y
			y = water - Draft*depth/(depth+Draft)
			afloat = min(depth/(2*Draft), 1)
			up = blendUp(up, waveUp, afloat)
		}
	}
	if altitude > y {
		const levelAbove = 8 // units; lower down, a sinking tank leans in to meet the slope
		airborne := min((altitude-y)/levelAbove, 1)
		y, up, afloat = altitude, blendUp(up, mgl32.Vec3{0, 1, 0}, airborne), afloat*(1-airborne)
	}
	return Pose{Position: mgl32.Vec3{x, y, z}, Up: up, Afloat: afloat}
}

func blendUp(from, to mgl32.Vec3, share float32) mgl32.Vec3 {
	return from.Add(to.Sub(from).Mul(share)).Normalize()
}

// Axes returns the hull's rotation: its columns are left, up and forward.
func (p *Pose) Axes() mgl32.Mat3 {
	forward := Direction(p.Yaw, 0)
	forward[1] = -forward.Dot(p.Up) / p.Up[1]
	forward = forward.Normalize()
	return mgl32.Mat3FromCols(p.Up.Cross(forward), p.Up, forward)
}

// Centre returns the middle of the hit box.
func (p *Pose) Centre() mgl32.Vec3 { return p.Position.Add(p.Up.Mul(Height / 2)) }

// HitBox returns what shells are swept against.
func (p *Pose) HitBox() world.Box {
	return world.Box{Centre: p.Centre(), Axes: p.Axes(), Half: mgl32.Vec3{Width / 2, Height / 2, Length / 2}}
}

// Pivot returns the point that the gun turns around. Shells start there, so a
// barrel pushed through cover hits the cover.
func (p *Pose) Pivot() mgl32.Vec3 { return p.Position.Add(p.Up.Mul(GunHeight)) }

// Muzzle returns the barrel's tip.
func (p *Pose) Muzzle() mgl32.Vec3 {
	return p.Pivot().Add(Direction(p.AimYaw, p.AimPitch).Mul(BarrelLength))
}

// Direction returns the unit vector of a yaw and a pitch, in radians.
func Direction(yaw, pitch float32) mgl32.Vec3 {
	sinYaw, cosYaw := math.Sincos(float64(yaw))
	sinPitch, cosPitch := math.Sincos(float64(pitch))
	return mgl32.Vec3{float32(sinYaw * cosPitch), float32(sinPitch), float32(cosYaw * cosPitch)}
}

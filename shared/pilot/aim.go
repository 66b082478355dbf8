package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// Solution is how to point a gun at something.
type Solution struct {
	Yaw, Pitch tank.Angle
	Seconds    float32 // of flight
	Reaches    bool    // if not, the angles are the nearest that the gun can do
}

// Aim returns the low arc from a gun's pivot to a point.
func Aim(tuning *tank.Tuning, pivot, target mgl32.Vec3) Solution {
	speed, gravity := float64(tuning.ShellSpeed), float64(tuning.ShellGravity)
	across, up := float64(below(pivot).distance(below(target))), float64(target[1]-pivot[1])
	spare := speed*speed*speed*speed - gravity*(gravity*across*across+2*up*speed*speed)
	ideal := tank.MaxPitch
	if spare >= 0 {
		// This form of the quadratic's root stays exact at short range.
		ideal = tank.AngleOf(float32(math.Atan2(gravity*across*across+2*up*speed*speed, across*(speed*speed+math.Sqrt(spare)))))
	}
	pitch := min(max(ideal, tank.MinPitch), tank.MaxPitch)
	_, level := pitch.Sincos()
	return Solution{
		Yaw:     below(pivot).bearing(below(target)),
		Pitch:   pitch,
		Seconds: float32(across/speed) / level,
		Reaches: spare >= 0 && pitch == ideal,
	}
}

// Lead returns the shot that, fired at a time on the match clock, meets a tank that holds its course and speed.
func Lead(physics *tank.Physics, pivot mgl32.Vec3, target *tank.State, seconds float64) Solution {
	flight := below(pivot).distance(spotOf(target)) / physics.Tuning.ShellSpeed
	var solution Solution
	for range 2 {
		later := advanced(*target, flight)
		pose := later.Pose(physics.World, seconds+float64(flight))
		solution = Aim(&physics.Tuning, pivot, pose.Centre())
		flight = solution.Seconds
	}
	return solution
}

// advanced returns a tank as it will be after some seconds at its present course and speed.
func advanced(s tank.State, seconds float32) tank.State {
	at := spotOf(&s).ahead(s.Yaw, float32(s.Speed)/tank.SpeedSteps*seconds)
	s.SetXZ(at.x, at.z)
	return s
}

// standing returns where a tank stands, taking the water as flat.
func standing(w *world.World, at spot) mgl32.Vec3 {
	return mgl32.Vec3{at.x, max(w.Ground.Height(at.x, at.z), world.WaterLevel), at.z}
}

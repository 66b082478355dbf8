package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A step of atOnce seconds settles every spring, which is how a camera cuts.
const atOnce = 1000

// spring follows a goal without overshoot, easing in and out alike at any frame rate.
type spring struct{ value, speed float32 }

// follow advances by dt seconds, trailing a goal in steady motion by lag seconds.
func (s *spring) follow(goal, lag, dt float32) float32 {
	rate := 2 / lag
	decay := float32(math.Exp(float64(-rate * dt)))
	gap := s.value - goal
	drift := s.speed + rate*gap
	s.value, s.speed = goal+(gap+drift*dt)*decay, (s.speed-rate*drift*dt)*decay
	return s.value
}

// turn is follow for an angle: it goes the short way round.
func (s *spring) turn(goal, lag, dt float32) float32 {
	s.value = goal + wrap(s.value-goal)
	return s.follow(goal, lag, dt)
}

// pointSpring is a spring for a position.
type pointSpring [3]spring

func (p *pointSpring) follow(goal mgl32.Vec3, lag, dt float32) (point mgl32.Vec3) {
	for i := range p {
		point[i] = p[i].follow(goal[i], lag, dt)
	}
	return point
}

// wrap returns the same angle within half a turn of zero.
func wrap(angle float32) float32 { return float32(math.Remainder(float64(angle), 2*math.Pi)) }

func between(from, to mgl32.Vec3, share float32) mgl32.Vec3 { return from.Add(to.Sub(from).Mul(share)) }

func above(point mgl32.Vec3, height float32) mgl32.Vec3 { return point.Add(mgl32.Vec3{0, height, 0}) }

// bearing returns the yaw from one point to another.
func bearing(from, to mgl32.Vec3) float32 { return atan2(to[0]-from[0], to[2]-from[2]) }

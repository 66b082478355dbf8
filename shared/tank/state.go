// Package tank moves tanks and shells. The server, its enemies and the client's
// prediction all call the same Step, which knows no clock and does no I/O.
package tank

import (
	"math"

	"tankarena/shared/world"
)

// TickRate is how many steps make a second.
const TickRate = 60

// Seconds returns the match clock at a tick.
func Seconds(tick int64) float64 { return float64(tick) / TickRate }

// State is held in whole steps, so that prediction resumes from exactly the server's numbers.
const (
	PositionSteps = 128  // to a unit
	SpeedSteps    = 16   // to a unit per second
	FullTurn      = 8192 // steps of an Angle
)

// Angle is in steps of 1/FullTurn. As a yaw, 0 faces +z and a quarter turn faces +x, to the left.
type Angle int32

// AngleOf returns the nearest Angle, wrapped.
func AngleOf(radians float32) Angle { return Angle(round(radians * (FullTurn / (2 * math.Pi)))).Wrap() }

// Wrap returns the same direction in [-FullTurn/2, FullTurn/2).
func (a Angle) Wrap() Angle { return (a+FullTurn/2)&(FullTurn-1) - FullTurn/2 }

// Radians converts the angle without wrapping it.
func (a Angle) Radians() float32 { return float32(a) * (2 * math.Pi / FullTurn) }

// Sincos returns the x and z of the direction that a yaw faces.
func (a Angle) Sincos() (sin, cos float32) {
	return sines[a&(FullTurn-1)], sines[(a+FullTurn/4)&(FullTurn-1)]
}

var sines = func() (table [FullTurn]float32) {
	for i := range table {
		table[i] = float32(math.Sin(float64(i) * 2 * math.Pi / FullTurn))
	}
	return table
}()

// State is all that there is to a tank. Its height and tilt follow from the world: see Pose.
type State struct {
	X, Z     int32 // in PositionSteps
	Altitude int32 // y in PositionSteps while it sinks from the return point, otherwise 0
	Speed    int32 // along the hull, in SpeedSteps
	Yaw      Angle
	Turn     Angle // added to Yaw each tick

	// The gun is stabilised: it points this way in the world, however the hull tilts.
	AimYaw, AimPitch Angle

	Health    int32 // 0 while the tank is off the field: destroyed, or its player away
	Dimension world.Dimension
	Jumps     int32 // counts portals and respawns; nothing is blended across a change

	// Countdowns in ticks.
	Reload  int32
	Shield  int32
	Respawn int32
	Shaken  int32 // since damage; the key to the mirror room works at 0
}

// Alive reports whether the tank is on the field.
func (s *State) Alive() bool { return s.Health > 0 }

// InArena reports whether the tank can be seen and shot at from the arena.
func (s *State) InArena() bool { return s.Alive() && s.Dimension == world.Arena }

// Solid reports whether the tank collides with others.
func (s *State) Solid() bool { return s.InArena() && s.Altitude == 0 }

// XZ returns the tank's place in units.
func (s *State) XZ() (x, z float32) {
	return float32(s.X) / PositionSteps, float32(s.Z) / PositionSteps
}

// SetXZ moves the tank to a place given in units.
func (s *State) SetXZ(x, z float32) { s.X, s.Z = round(x*PositionSteps), round(z*PositionSteps) }

// FullAxis is the throttle or steering of a key held down.
const FullAxis = 100

// The gun's travel.
const (
	MinPitch Angle = -FullTurn * 25 / 360
	MaxPitch Angle = FullTurn * 40 / 360
)

// Input is one tick's controls.
type Input struct {
	Throttle         int32 // positive is forward
	Steer            int32 // positive is left
	AimYaw, AimPitch Angle // where the gun should point, in the world
	Fire             bool
}

// Neutral returns the input of a player who has let go: the gun stays where it was aimed.
func (in Input) Neutral() Input { return Input{AimYaw: in.AimYaw, AimPitch: in.AimPitch} }

// Clamped returns the nearest input that real controls can give.
func (in Input) Clamped() Input {
	in.Throttle, in.Steer = clamp(in.Throttle, -FullAxis, FullAxis), clamp(in.Steer, -FullAxis, FullAxis)
	in.AimYaw, in.AimPitch = in.AimYaw.Wrap(), clamp(in.AimPitch, MinPitch, MaxPitch)
	return in
}

func clamp[T ~int32](v, low, high T) T { return min(max(v, low), high) }

func round(v float32) int32 { return int32(math.Floor(float64(v) + 0.5)) }

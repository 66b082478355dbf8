package tank

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

const (
	// ShotSteps is the number of steps to a unit in a shot's origin.
	ShotSteps = 8
	// ShellLife is the most ticks that a shell flies.
	ShellLife = 8 * TickRate
	// MaxRewind is the most ticks by which a shell's targets are set back for a lagging shooter.
	MaxRewind = 0.3 * TickRate
	// RewindFade is the age in ticks by which a shell's rewind has faded to none.
	RewindFade = TickRate
)

// Shot is how a shell left its gun. Its whole flight follows from this.
type Shot struct {
	Origin     [3]int32 // the gun's pivot, in ShotSteps
	Yaw, Pitch Angle
}

// Shot returns the shot that a tank in this pose fires.
func (p *Pose) Shot() Shot {
	x, y, z := p.Pivot().Mul(ShotSteps).Elem()
	return Shot{[3]int32{round(x), round(y), round(z)}, AngleOf(p.AimYaw), AngleOf(p.AimPitch)}
}

// Flight returns a shell's position and velocity at an age in ticks.
func (t *Tuning) Flight(shot Shot, age float32) (position, velocity mgl32.Vec3) {
	sinYaw, cosYaw := shot.Yaw.Sincos()
	sinPitch, cosPitch := shot.Pitch.Sincos()
	velocity = mgl32.Vec3{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch}.Mul(t.ShellSpeed)
	seconds := age / TickRate
	for i, steps := range shot.Origin {
		position[i] = float32(steps)/ShotSteps + velocity[i]*seconds
	}
	position[1] -= t.ShellGravity * seconds * seconds / 2
	velocity[1] -= t.ShellGravity * seconds
	return position, velocity
}

// Landing returns what a shot fired at the given time meets if no tank is in its way,
// and its age in ticks by then.
func (p *Physics) Landing(shot Shot, seconds float64) (world.Surface, float32) {
	from, _ := p.Tuning.Flight(shot, 0)
	for age := range ShellLife {
		to, _ := p.Tuning.Flight(shot, float32(age+1))
		if surface, share := p.World.Sweep(from, to, seconds+float64(age+1)/TickRate); surface != world.Nothing {
			return surface, float32(age) + share
		}
		from = to
	}
	return world.Nothing, ShellLife
}

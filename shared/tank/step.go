package tank

import (
	"tankarena/shared/world"
)

// Physics is what a tank moves in and by.
type Physics struct {
	World  *world.World
	Tuning Tuning
}

// Step brings a tank to the given tick and reports whether it fired. Portals and
// other tanks come afterwards: see TouchPortals and Separate.
func (p *Physics) Step(s *State, in Input, tick int64) (fired bool) {
	s.Reload, s.Shield = max(s.Reload-1, 0), max(s.Shield-1, 0)
	s.Respawn, s.Shaken = max(s.Respawn-1, 0), max(s.Shaken-1, 0)
	if !s.Alive() {
		return false
	}
	in = in.Clamped()
	pose := s.Pose(p.World, Seconds(tick))
	if s.Altitude != 0 {
		p.sink(s, &pose)
	}
	p.steer(s, in)
	p.drive(s, in, &pose)
	if s.Dimension == world.Arena {
		p.keepInBounds(s)
	}
	p.aim(s, in)

	fired = in.Fire && s.Reload == 0
	if fired {
		_, alongHull := (s.AimYaw - s.Yaw).Sincos()
		s.Speed -= round(p.Tuning.Recoil * alongHull * SpeedSteps)
		s.Reload, s.Shield = p.Tuning.ReloadTicks, 0
	}
	return fired
}

func (p *Physics) steer(s *State, in Input) {
	wanted := AngleOf(p.Tuning.TurnRate * float32(in.Steer) / FullAxis / TickRate)
	s.Turn = approach(s.Turn, wanted, AngleOf(p.Tuning.TurnResponse/TickRate/TickRate))
	s.Yaw = (s.Yaw + s.Turn).Wrap()
}

func (p *Physics) drive(s *State, in Input, pose *Pose) {
	tuning := &p.Tuning
	sin, cos := s.Yaw.Sincos()
	throttle := float32(in.Throttle) / FullAxis
	climb := -(sin*pose.Up[0] + cos*pose.Up[2])
	if throttle < 0 {
		throttle, climb = throttle*tuning.ReverseShare, -climb
	}
	// Speed is measured on the map, where a slope is shorter than it is under the tracks.
	const crawl = 0.15 // of the top speed; any face can be climbed, so no tank is ever trapped
	onLand := max((1-tuning.SlopeDrag*climb)*pose.Up[1], crawl)
	grip := onLand + (tuning.WaterShare-onLand)*pose.Afloat
	wanted := round(throttle * tuning.TopSpeed * grip * SpeedSteps)

	force := tuning.Acceleration * max(grip, 0.5)
	if (wanted-s.Speed)*s.Speed < 0 {
		force = tuning.Braking * (1 - pose.Afloat*0.7) // a floating tank coasts
	}
	s.Speed = approach(s.Speed, wanted, round(force*SpeedSteps/TickRate))

	distance := float32(s.Speed) * PositionSteps / SpeedSteps / TickRate
	s.X += round(sin * distance)
	s.Z += round(cos * distance)
}

func (p *Physics) aim(s *State, in Input) {
	rate := AngleOf(p.Tuning.TurretRate / TickRate)
	s.AimYaw = (s.AimYaw + approach(0, (in.AimYaw-s.AimYaw).Wrap(), rate)).Wrap()
	s.AimPitch = approach(s.AimPitch, in.AimPitch, rate)
}

func approach[T ~int32](from, to, step T) T { return clamp(to, from-step, from+step) }

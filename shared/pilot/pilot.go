// Package pilot turns what a tank sees into its controls. It drives the server's
// enemies and bots, and the clients of a load test.
package pilot

import (
	"math/rand/v2"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// A pilot thinks less often than it moves. In between it holds its controls and
// turns its gun at a steady rate, which costs neither time nor bytes in a frame.
const (
	thinkTicks = 12
	lookTicks  = 3 * thinkTicks
)

// Pilot drives one tank on one map.
type Pilot struct {
	setup  *game.Setup
	chart  *Chart
	style  Style
	random *rand.Rand

	thoughtAt, thinkAt int64 // ticks
	controls           tank.Input
	life
}

// life is what a pilot forgets when its tank is destroyed or jumps.
type life struct {
	begun bool
	jumps int32
	senses
	plan
	helm
	gunner
}

// New returns a pilot. The same seed and snapshots give the same controls.
func New(setup *game.Setup, chart *Chart, style Style, seed uint64) *Pilot {
	return &Pilot{setup: setup, chart: chart, style: style, random: rand.New(rand.NewPCG(seed, 0))}
}

// Drive returns the controls of a tank. Call it for every tick, or for every other.
func (p *Pilot) Drive(s *game.Snapshot, self game.TankID) tank.Input {
	if s.Tick >= p.thinkAt || s.Tick < p.thoughtAt {
		p.think(s, s.Member(self))
		// Each id has its own beat, which spreads the pilots of a match over the frames.
		p.thoughtAt, p.thinkAt = s.Tick, s.Tick+thinkTicks-(s.Tick+2*int64(self))%thinkTicks
	}
	in := p.controls
	in.AimYaw, in.AimPitch = p.gunAfter(s.Tick - p.thoughtAt + 1)
	return in
}

func (p *Pilot) think(s *game.Snapshot, self *game.Member) {
	if self == nil || !self.Tank.Alive() {
		p.controls, p.yawRate, p.pitchRate, p.begun = tank.Input{}, 0, 0, false
		return
	}
	own := &self.Tank
	if !p.begun || p.jumps != own.Jumps || s.Tick < p.thoughtAt {
		p.begin(own, s.Tick)
	}
	p.gunYaw, p.gunPitch = p.gunAfter(min(s.Tick-p.thoughtAt, thinkTicks))
	if own.Dimension == world.Mirror {
		p.controls = tank.Input{Throttle: tank.FullAxis} // to the wall, and so back to the fight
		p.scan(own)
		return
	}
	target := p.watch(s, self)
	heading, throttle := p.decide(s.Tick, own, target)
	p.controls.Throttle, p.controls.Steer = p.steer(s, self, heading, throttle)
	p.controls.Fire = p.shoot(s.Tick, own, target)
}

func (p *Pilot) begin(own *tank.State, tick int64) {
	p.life = life{
		begun:  true,
		jumps:  own.Jumps,
		senses: senses{health: own.Health},
		plan:   plan{circling: 1 - 2*tank.Angle(p.random.IntN(2))},
		helm:   helm{mark: spotOf(own), markedAt: tick},
		gunner: gunner{gunYaw: own.AimYaw, gunPitch: own.AimPitch},
	}
}

// seconds returns a random number of ticks within a span of seconds.
func (p *Pilot) seconds(least, most float32) int64 {
	return int64((least + (most-least)*p.random.Float32()) * tank.TickRate)
}

func (p *Pilot) anyHeading() tank.Angle { return tank.Angle(p.random.IntN(tank.FullTurn)) }

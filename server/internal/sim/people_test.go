package sim

import (
	"math"
	"math/rand/v2"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
)

// dodger never shoots. It keeps moving round its starting place, and changes what it does about once a second.
type dodger struct {
	random   *rand.Rand
	home     *tank.State
	changeAt int64
	controls tank.Input
}

func (d *dodger) Drive(s *game.Snapshot, self game.TankID) tank.Input {
	own := s.Member(self).Tank
	if d.home == nil || d.home.Jumps != own.Jumps {
		d.home = &own
	}
	if s.Tick >= d.changeAt {
		d.changeAt = s.Tick + 30 + d.random.Int64N(50)
		d.controls = tank.Input{Throttle: tank.FullAxis, Steer: tank.FullAxis * (d.random.Int32N(3) - 1)}
		if d.random.IntN(5) == 0 {
			d.controls.Throttle = -tank.FullAxis
		}
		if apart(&own, d.home) > 60 {
			d.controls = tank.Input{Throttle: tank.FullAxis, Steer: steerToward(&own, d.home)}
		}
	}
	return d.controls
}

// newcomer models someone's first minutes. It finds the controls, drives at the nearest blip on
// the radar, stops to shoot, and aims slowly, roughly and with little lead.
type newcomer struct {
	table    *table
	random   *rand.Rand
	fireAt   int64
	controls tank.Input
}

func (n *newcomer) Drive(s *game.Snapshot, self game.TankID) tank.Input {
	const (
		reading    = 8 * second
		reaction   = second / 3
		stopsAt    = 110 // units
		shootsFrom = 220
		shakiness  = 0.07 // radians; about two shots in five hit
	)
	if s.Tick < reading || s.Tick%reaction != 0 {
		return n.controls
	}
	own, blip := &s.Member(self).Tank, nearestOpponent(s, self)
	if blip == nil || !own.Alive() {
		n.controls = n.controls.Neutral()
		return n.controls
	}
	pose := n.table.pose(self)
	inView := apart(own, &blip.Tank) < shootsFrom && n.table.chart.Sees(pose.Position, n.table.pose(blip.ID).Position)
	n.controls = tank.Input{Throttle: tank.FullAxis, Steer: steerToward(own, &blip.Tank), AimYaw: own.Yaw}
	if !inView {
		n.fireAt = s.Tick + second
		return n.controls
	}
	if apart(own, &blip.Tank) < stopsAt {
		n.controls.Throttle, n.controls.Steer = 0, 0
	}
	guess := blip.Tank
	guess.Speed = int32(float32(guess.Speed) * n.random.Float32())
	aim := pilot.Lead(&n.table.setup.Physics, pose.Pivot(), &guess, tank.Seconds(s.Tick))
	n.controls.AimYaw = aim.Yaw + tank.AngleOf(float32(n.random.NormFloat64()*shakiness))
	n.controls.AimPitch = aim.Pitch + tank.AngleOf(float32(n.random.NormFloat64()*shakiness/2))
	if s.Tick >= n.fireAt {
		n.controls.Fire, n.fireAt = true, s.Tick+int64(n.table.setup.Tuning.ReloadTicks)+n.random.Int64N(second)
	}
	return n.controls
}

func nearestOpponent(s *game.Snapshot, self game.TankID) (nearest *game.Member) {
	own := s.Member(self)
	for i := range s.Members {
		m := &s.Members[i]
		if m.Tank.InArena() && own.Hostile(&m.Profile) && (nearest == nil || apart(&own.Tank, &m.Tank) < apart(&own.Tank, &nearest.Tank)) {
			nearest = m
		}
	}
	return nearest
}

func apart(a, b *tank.State) float64 {
	return math.Hypot(float64(a.X-b.X), float64(a.Z-b.Z)) / tank.PositionSteps
}

// steerToward steers as with keys: fully or not at all.
func steerToward(own, goal *tank.State) int32 {
	const straightEnough = tank.FullTurn / 16
	off := (tank.AngleOf(float32(math.Atan2(float64(goal.X-own.X), float64(goal.Z-own.Z)))) - own.Yaw).Wrap()
	return tank.FullAxis * int32(min(max(off/straightEnough, -1), 1))
}

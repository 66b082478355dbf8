package pilot

import (
	"math"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// helm keeps a tank off obstacles, and frees it when it is held up.
type helm struct {
	mark     spot // where the tank last made headway
	markedAt int64

	escape      tank.Angle // the heading that frees it
	escapeUntil int64
}

// lookAhead is how far along a heading the helm checks for obstacles.
const lookAhead = 34

// steer returns the throttle and steering for the free heading nearest to the one wanted.
func (p *Pilot) steer(s *game.Snapshot, self *game.Member, wanted tank.Angle, throttle int32) (int32, int32) {
	own := &self.Tank
	var room [12]obstacle
	obstacles := p.obstacles(s, self, room[:0])
	if p.heldUp(s.Tick, spotOf(own), throttle) {
		p.markedAt, p.escape, p.escapeUntil = s.Tick, wayOut(own, obstacles), s.Tick+p.seconds(1.1, 1.5)
		p.straightUntil, p.goalUntil = 0, 0
	}
	if s.Tick < p.escapeUntil {
		if off := (p.escape - own.Yaw).Wrap(); abs(off) < quarterTurn {
			return tank.FullAxis, rudder(off, p.controls.Steer)
		}
		return -tank.FullAxis, rudder((p.escape + 2*quarterTurn - own.Yaw).Wrap(), p.controls.Steer)
	}
	off := (p.freeHeading(own, wanted, obstacles) - own.Yaw).Wrap()
	if abs(off) > quarterTurn {
		throttle = min(throttle, tank.FullAxis/2) // for a tighter turn
	}
	return throttle, rudder(off, p.controls.Steer)
}

// rudder picks one of five steering positions, and leaves it only for a clear reason:
// each change of a tank's rate of turn costs bytes in every frame until it is done.
func rudder(off tank.Angle, held int32) int32 {
	const (
		degree = tank.FullTurn / 360
		gentle = tank.FullAxis / 4
	)
	side := int32(1)
	if off < 0 {
		side = -1
	}
	switch off, held = abs(off), held*side; {
	case off > 150*degree && held == -tank.FullAxis:
		return -side * tank.FullAxis // either way round will do
	case off > 42*degree || off > 24*degree && held == tank.FullAxis:
		return side * tank.FullAxis
	case off > 13*degree || off > 2*degree && held > 0:
		return side * gentle
	}
	return 0
}

// heldUp reports whether the tank has tried to move for a while, and made no headway.
func (p *Pilot) heldUp(tick int64, here spot, throttle int32) bool {
	const (
		headway  = 4 // units
		patience = 5 * tank.TickRate / 4
	)
	if throttle == 0 || !here.within(p.mark, headway) {
		p.mark, p.markedAt = here, tick
	}
	return tick-p.markedAt > patience
}

// wayOut returns the heading away from what is pressing on a tank, or backwards if nothing is.
func wayOut(own *tank.State, obstacles []obstacle) tank.Angle {
	away := spot{}.ahead(own.Yaw, -1e-4)
	for _, o := range obstacles {
		squared := max(o.offset.dot(o.offset), 1)
		weight := o.berth / (squared * squared)
		away = away.sub(spot{o.offset.x * weight, o.offset.z * weight})
	}
	return spot{}.bearing(away)
}

// obstacle is something round, placed relative to the tank.
type obstacle struct {
	offset spot
	berth  float32 // to keep from its centre
}

// obstacles appends the trees, tanks and sphere that are near, as far as the list has room.
func (p *Pilot) obstacles(s *game.Snapshot, self *game.Member, list []obstacle) []obstacle {
	here := spotOf(&self.Tank)
	add := func(at spot, berth float32) {
		if here.within(at, lookAhead+berth) && len(list) < cap(list) {
			list = append(list, obstacle{at.sub(here), berth})
		}
	}
	w := p.setup.World
	add(below(w.Sphere), world.SphereRadius+tank.Length)
	for i := range w.Trees {
		add(below(w.Trees[i].Position), tank.Reach+world.TreeWidth/2)
	}
	for i := range s.Members {
		if m := &s.Members[i]; m != self && m.Tank.Solid() {
			add(spotOf(&m.Tank), tank.Length)
		}
	}
	return list
}

// freeHeading weighs headings on both sides of the one wanted.
func (p *Pilot) freeHeading(own *tank.State, wanted tank.Angle, obstacles []obstacle) tank.Angle {
	const (
		fan       = tank.FullTurn / 16
		perDetour = 9.0 / fan // in the chart's costs
		perTurn   = 3.0 / fan
	)
	here := spotOf(own)
	best, least := wanted, float32(math.MaxFloat32)
	for _, step := range [...]tank.Angle{0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6} {
		heading := wanted + step*fan
		cost := float32(abs(step*fan)) * perDetour
		if cost >= least {
			break
		}
		cost += float32(abs((heading-own.Yaw).Wrap()))*perTurn + danger(heading, obstacles)
		for _, distance := range [...]float32{lookAhead * 0.4, lookAhead * 0.8} {
			cost += float32(max(p.chart.cost(here.ahead(heading, distance)), 2*waterCost)-2*waterCost) / 2
		}
		if cost < least {
			best, least = heading, cost
		}
	}
	return best
}

// danger is the cost of running into things along a heading: the sooner, the dearer.
func danger(heading tank.Angle, obstacles []obstacle) (cost float32) {
	forward := spot{}.ahead(heading, 1)
	for _, o := range obstacles {
		along, aside := o.offset.dot(forward), o.offset.dot(spot{forward.z, -forward.x})
		if along > 0 && aside*aside < o.berth*o.berth {
			cost += 30 + 2*(lookAhead+o.berth-along)
		}
	}
	return cost
}

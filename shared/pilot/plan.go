package pilot

import (
	"math"

	"tankarena/shared/game"
	"tankarena/shared/tank"
)

const (
	quarterTurn = tank.FullTurn / 4
	arrived     = 22 // units from a goal
)

// plan is where a pilot means to go.
type plan struct {
	goal          spot // of the patrol
	goalUntil     int64
	straightUntil int64 // it heads straight for where it is going, whatever lies between

	circling    tank.Angle // 1 or -1: the side on which it keeps its target
	circleUntil int64
	brakeUntil  int64

	cover     spot
	hideUntil int64
}

// decide returns the heading and throttle that the pilot wants.
func (p *Pilot) decide(tick int64, own *tank.State, target *game.Member) (tank.Angle, int32) {
	here := spotOf(own)
	if hurt := p.struck && own.Health <= p.setup.Tuning.Health/2; hurt && target != nil && tick >= p.hideUntil && !p.style.Restless {
		p.seekCover(tick, here, spotOf(&target.Tank))
	}
	switch {
	case tick < p.hideUntil:
		return p.hide(tick, own)
	case target != nil && p.engaged:
		return p.fight(tick, here, &target.Tank)
	case tick < p.trailUntil && !here.within(p.trail, arrived):
		return p.travel(tick, here, p.trail), tank.FullAxis
	}
	p.trailUntil = 0
	return p.patrol(tick, here)
}

func (p *Pilot) patrol(tick int64, here spot) (tank.Angle, int32) {
	const vagueness = 45 // units by which a rumour is off
	switch {
	case tick < p.goalUntil && !here.within(p.goal, arrived):
	case p.drawn:
		p.goal, p.goalUntil = p.rumour.ahead(p.anyHeading(), vagueness), tick+p.seconds(3, 5)
	default:
		p.goal, p.goalUntil = p.quietPlace(here), tick+p.seconds(8, 14)
	}
	return p.travel(tick, here, p.goal), p.style.Throttle
}

// quietPlace draws a few places, and returns the one that lies most on the pilot's own side of the rumour.
func (p *Pilot) quietPlace(here spot) spot {
	const draws = 4
	var best spot
	most := float32(-math.MaxFloat32)
	for range draws {
		place := below(p.chart.Spawns[p.random.IntN(len(p.chart.Spawns))].Position)
		if merit := place.distance(p.rumour) - place.distance(here); merit > most {
			best, most = place, merit
		}
	}
	return best
}

// travel returns the heading of the quickest way to a goal.
func (p *Pilot) travel(tick int64, here, goal spot) tank.Angle {
	const straightTicks = 6 * tank.TickRate
	if tick >= p.straightUntil {
		var forced bool
		if goal, forced = p.chart.waypoint(here, goal); forced {
			p.straightUntil = tick + straightTicks
		}
	}
	return here.bearing(goal)
}

// fight closes to the style's range and circles there, turning about now and then.
func (p *Pilot) fight(tick int64, here spot, target *tank.State) (tank.Angle, int32) {
	there := spotOf(target)
	beyond := here.distance(there)/p.style.Range - 1
	if beyond > 0.5 {
		return p.travel(tick, here, there), tank.FullAxis
	}
	bearing := here.bearing(there)
	if blocked := p.chart.cost(here.ahead(bearing+p.circling*quarterTurn, 2*cellSize)) >= cliffCost; blocked && tick >= p.circleUntil-4*tank.TickRate {
		p.circleUntil = tick
	}
	if tick >= p.circleUntil {
		p.circling, p.circleUntil = -p.circling, tick+p.seconds(6, 10)
	}
	heading := bearing + p.circling*tank.Angle(quarterTurn*(1-1.4*max(beyond, -0.5)))

	if justFired := target.Reload > p.setup.Tuning.ReloadTicks-thinkTicks; justFired && p.random.Float32() < p.style.Dodge {
		p.brakeUntil = tick + p.seconds(0.5, 0.8)
	}
	if tick < p.brakeUntil {
		return heading, 0
	}
	return heading, p.style.Throttle
}

// seekCover looks for a place nearby that a threat cannot see, nearest first.
func (p *Pilot) seekCover(tick int64, here, threat spot) {
	w := p.setup.World
	eye, away := standing(w, threat), threat.bearing(here)
	for _, distance := range [...]float32{35, 65, 100} {
		for _, turn := range [...]tank.Angle{0, 1, -1, 2, -2, 3, -3} {
			place := here.ahead(away+turn*tank.FullTurn/10, distance)
			if p.chart.cost(place) < cliffCost && p.chart.straightRun(here, place) && !p.chart.Sees(eye, standing(w, place)) {
				p.cover, p.hideUntil = place, tick+p.seconds(7, 9)
				return
			}
		}
	}
}

// hide makes for the cover, and waits there for a moment before it returns to the fight.
func (p *Pilot) hide(tick int64, own *tank.State) (tank.Angle, int32) {
	const waitTicks = 3 * tank.TickRate / 2
	here := spotOf(own)
	if !here.within(p.cover, tank.Length) {
		return here.bearing(p.cover), tank.FullAxis
	}
	p.hideUntil = min(p.hideUntil, tick+waitTicks)
	return here.bearing(p.trail), 0
}

package pilot

import (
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

	circling   tank.Angle // 1 or -1: the side on which it keeps its target
	circledAt  int64
	brakeUntil int64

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

// quietPlace draws places until one is well away from the rumour, and on the pilot's own side of it.
func (p *Pilot) quietPlace(here spot) (place spot) {
	const draws, berth = 8, 280
	for range draws {
		place = below(p.chart.Spawns[p.random.IntN(len(p.chart.Spawns))].Position)
		if away := place.distance(p.rumour); away > berth && away > place.distance(here) {
			break
		}
	}
	return place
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
	p.chooseSide(tick, here, bearing)
	heading := bearing + p.circling*tank.Angle(quarterTurn*(1-1.4*max(beyond, -0.5)))

	if justFired := target.Reload > p.setup.Tuning.ReloadTicks-thinkTicks; justFired && p.random.Float32() < p.style.Dodge {
		p.brakeUntil = tick + p.seconds(0.5, 0.8)
	}
	if tick < p.brakeUntil {
		return heading, 0
	}
	return heading, p.style.Throttle
}

// chooseSide turns the circling about when it has gone on for long, or when the other way has better ground.
// Ground nearer the sphere counts as better, which keeps fights from drifting out to sea.
func (p *Pilot) chooseSide(tick int64, here spot, bearing tank.Angle) {
	const (
		shortest, longest = 5 * tank.TickRate / 2, 9 * tank.TickRate
		margin            = 8 // in the chart's costs
	)
	cost := func(side tank.Angle) float32 {
		at := here.ahead(bearing+side*quarterTurn, 2*cellSize)
		return float32(p.chart.cost(at)) + at.distance(below(p.setup.World.Sphere))/8
	}
	if held := tick - p.circledAt; held > longest || held > shortest && cost(p.circling) > cost(-p.circling)+margin {
		p.circling, p.circledAt = -p.circling, tick
	}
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

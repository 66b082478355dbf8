package pilot

import (
	"math"

	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// senses is what a pilot has noticed.
type senses struct {
	lookAt int64

	target    game.TankID // in view
	noticedAt int64
	engaged   bool // it is this pilot's turn to close in on the target

	trail      spot // where the target was last seen
	trailUntil int64

	rumour spot // where the nearest opponent is, as the radar shows it
	drawn  bool // it is this pilot's turn to patrol toward the rumour; the others patrol away from it

	health     int32
	struck     bool  // since the last thought
	alertUntil int64 // having been struck, it looks farther and waits for nobody
}

// watch keeps the senses up to date, and returns the target if there is one in view.
func (p *Pilot) watch(s *game.Snapshot, self *game.Member) *game.Member {
	const (
		alertTicks = 8 * tank.TickRate
		trailTicks = 9 * tank.TickRate
	)
	p.struck, p.health = self.Tank.Health < p.health, self.Tank.Health
	if p.struck {
		p.alertUntil = s.Tick + alertTicks
	}
	if s.Tick >= p.lookAt || p.struck {
		p.look(s, self)
	}
	target := s.Member(p.target)
	if target == nil {
		return nil
	}
	if !target.Tank.InArena() || !self.Hostile(&target.Profile) {
		p.target, p.trailUntil = game.Nobody, 0
		return nil
	}
	if p.engaged {
		p.trail, p.trailUntil = spotOf(&target.Tank), s.Tick+trailTicks
	}
	return target
}

// look picks a target among the nearest few opponents.
func (p *Pilot) look(s *game.Snapshot, self *game.Member) {
	alert := s.Tick < p.alertUntil
	sight := p.style.Sight
	if alert {
		sight *= 1.6
	}
	here, previous := spotOf(&self.Tank), p.target
	candidates := p.nearestOpponents(s, self)
	p.lookAt, p.target, p.drawn = s.Tick+lookTicks, game.Nobody, false
	if nearest := candidates[0].member; nearest != nil {
		p.rumour, p.drawn = spotOf(&nearest.Tank), p.hasTurn(s, self, nearest)
	}
	for _, candidate := range candidates {
		if candidate.member == nil {
			return
		}
		there := spotOf(&candidate.member.Tank)
		if here.within(there, sight) && p.chart.Sees(standing(p.setup.World, here), standing(p.setup.World, there)) {
			p.target, p.engaged = candidate.member.ID, alert || p.hasTurn(s, self, candidate.member)
			if p.target != previous {
				p.noticedAt = s.Tick
			}
			return
		}
	}
}

type opponent struct {
	member     *game.Member
	remoteness float32
}

// nearestOpponents returns the best targets, best first. The present one counts as
// nearer than it is, so that the pilot does not dither, and a shielded one as farther.
func (p *Pilot) nearestOpponents(s *game.Snapshot, self *game.Member) (best [3]opponent) {
	for i := range best {
		best[i].remoteness = math.MaxFloat32
	}
	here := spotOf(&self.Tank)
	for i := range s.Members {
		m := &s.Members[i]
		if !m.Tank.InArena() || !self.Hostile(&m.Profile) {
			continue
		}
		offset := spotOf(&m.Tank).sub(here)
		next := opponent{m, offset.dot(offset)}
		if m.Tank.Shield > 0 {
			next.remoteness *= 4
		} else if m.ID == p.target {
			next.remoteness /= 3
		}
		for rank := range best {
			if next.remoteness < best[rank].remoteness {
				best[rank], next = next, best[rank]
			}
		}
	}
	return best
}

// hasTurn reports whether the pilot may close in on a player. Only the nearest few
// enemies do, so that a lone player meets them in fights that can be won.
func (p *Pilot) hasTurn(s *game.Snapshot, self, player *game.Member) bool {
	if self.Kind != game.Enemy {
		return true
	}
	there := spotOf(&player.Tank)
	own, nearer := there.distance(spotOf(&self.Tank)), 0
	for i := range s.Members {
		if m := &s.Members[i]; m.Kind == game.Enemy && m != self && m.Tank.InArena() && there.within(spotOf(&m.Tank), own) {
			nearer++
		}
	}
	return nearer < p.style.Pack
}

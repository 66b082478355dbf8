package camera

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	fightRange  = 420 // units; no shot from farther is taken as meant for a tank
	fightCone   = 0.3 // radians to either side of a shot in which its target is sought
	fightMemory = 4 * tank.TickRate

	// A shell that will pass this near a tank's centre is expected to hit.
	hitRadius = 8
)

// fight is one tank shooting at another.
type fight struct {
	shooter, target game.TankID
	interest        float32
}

// attack is a tank's latest shot at another.
type attack struct {
	target game.TankID
	tick   float64
	hit    bool // the shot before it, or this one
}

// attacks knows who is shooting at whom, by shooter.
type attacks [game.MaxTanks + 1]attack

func (a *attacks) observe(view *netplay.View) {
	if view.Skipped {
		*a = attacks{}
	}
	for i := range view.Events {
		event := &view.Events[i]
		shooter := view.Tank(event.Tank)
		switch {
		case shooter == nil || event.Dimension != world.Arena:
		case event.Kind == netplay.Fired:
			last, target := a[shooter.ID], aimedAt(view, shooter, event.Shot.Yaw.Radians())
			a[shooter.ID] = attack{target, view.Tick, last.hit && last.target == target}
		case event.Kind == netplay.Struck && event.Hurt:
			a[shooter.ID] = attack{event.Victim, view.Tick, true}
		case event.Kind == netplay.Struck:
			a[shooter.ID].hit = false
		}
	}
}

// aimedAt returns the tank that a shot along a yaw is most likely meant for.
func aimedAt(view *netplay.View, shooter *netplay.Tank, yaw float32) (target game.TankID) {
	best := float32(2)
	for i := range view.Tanks {
		t := &view.Tanks[i]
		if !inArena(t) || !shooter.Hostile(&t.Profile) {
			continue
		}
		off := mgl32.Abs(wrap(bearing(shooter.Pose.Position, t.Pose.Position)-yaw)) / fightCone
		far := t.Pose.Position.Sub(shooter.Pose.Position).Len() / fightRange
		if off < 1 && far < 1 && off+far < best {
			target, best = t.ID, off+far
		}
	}
	return target
}

// fightOf returns the fight that a tank is waging. Its interest is 0 if there is none, and
// grows as a kill nears: with hits, at short range, and above all as the target weakens.
func (a *attacks) fightOf(view *netplay.View, shooter *netplay.Tank) fight {
	if shooter == nil || !inArena(shooter) {
		return fight{}
	}
	attack := a[shooter.ID]
	target, fresh := view.Tank(attack.target), float32(1-(view.Tick-attack.tick)/fightMemory)
	if target == nil || !inArena(target) || fresh <= 0 {
		return fight{}
	}
	distance := target.Pose.Position.Sub(shooter.Pose.Position).Len()
	hits := float32(hitsLeft(view, target))
	interest := min(fresh*2, 1) * max(1.2-distance/fightRange, 0.2) / (hits * hits)
	if attack.hit {
		interest *= 1.6
	}
	return fight{shooter.ID, target.ID, interest * stakes(view, shooter)}
}

// stakes weighs a kill by a tank: a player's counts for more, and most if it wins the round.
func stakes(view *netplay.View, shooter *netplay.Tank) float32 {
	switch {
	case shooter.Kind == game.Enemy:
		return 1
	case shooter.Score+game.KillPoints >= view.Setup.Rules.WinScore && !view.Round.Over():
		return 1.6
	}
	return 1.3
}

// best returns the most interesting fight.
func (a *attacks) best(view *netplay.View) (best fight) {
	for i := range view.Tanks {
		if f := a.fightOf(view, &view.Tanks[i]); f.interest > best.interest {
			best = f
		}
	}
	return best
}

// nextKill returns the fight whose killing shell is in the air and will land first.
func nextKill(view *netplay.View) (kill fight, found bool) {
	soonest := float32(1.5) // seconds; further ahead, a tank may be anywhere
	for i := range view.Tanks {
		target := &view.Tanks[i]
		if !inArena(target) || hitsLeft(view, target) > 1 {
			continue
		}
		for j := range view.Shells {
			shell := &view.Shells[j]
			seconds, miss := closestPass(&view.Setup.Tuning, shell, target)
			if seconds <= 0 || seconds >= soonest || miss > hitRadius {
				continue
			}
			if shooter := view.Tank(shell.Owner); shooter != nil && shooter.Hostile(&target.Profile) {
				kill, found, soonest = fight{shooter: shooter.ID, target: target.ID}, true, seconds
			}
		}
	}
	return kill, found
}

// closestPass returns when and how near a shell passes a tank that holds its course.
func closestPass(tuning *tank.Tuning, shell *netplay.Shell, target *netplay.Tank) (seconds, miss float32) {
	course := target.Pose.Axes().Col(2).Mul(float32(target.Tank.Speed) / tank.SpeedSteps)
	offset, closing := target.Pose.Centre().Sub(shell.Position), shell.Velocity.Sub(course)
	seconds = offset.Dot(closing) / closing.LenSqr()
	then, _ := tuning.Flight(shell.Shot, shell.Age+seconds*tank.TickRate)
	return seconds, target.Pose.Centre().Add(course.Mul(seconds)).Sub(then).Len()
}

func hitsLeft(view *netplay.View, t *netplay.Tank) int32 {
	damage := max(view.Setup.Tuning.Damage, 1)
	return (t.Tank.Health + damage - 1) / damage
}

func inArena(t *netplay.Tank) bool { return t.Tank.Alive() && t.Tank.Dimension == world.Arena }

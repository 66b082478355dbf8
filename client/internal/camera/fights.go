package camera

import (
	"cmp"
	"slices"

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
)

// fight is a tank under fire, and the one that is most likely to hit it.
type fight struct {
	shooter, target game.TankID
	interest        float32 // about 1 for a kill that is sure to come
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
		if !t.Tank.InArena() || !shooter.Hostile(&t.Profile) {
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

// appendFights appends a fight for each tank under fire, the most interesting first.
func (a *attacks) appendFights(fights []fight, view *netplay.View) []fight {
	for i := range view.Tanks {
		if target := &view.Tanks[i]; target.Tank.InArena() {
			if f := a.fightFor(view, target); f.interest > 0 {
				fights = append(fights, f)
			}
		}
	}
	slices.SortFunc(fights, func(a, b fight) int { return cmp.Compare(b.interest, a.interest) })
	return fights
}

// fightFor weighs what may hit a tank soon: the shells in the air, and its attackers' next.
func (a *attacks) fightFor(view *netplay.View, target *netplay.Tank) fight {
	hits := outlook{1}
	var likeliest float32
	var shooter *netplay.Tank
	expect := func(from *netplay.Tank, chance float32) {
		if chance == 0 || from == nil || !from.Hostile(&target.Profile) {
			return
		}
		if hits.add(chance); chance > likeliest {
			likeliest, shooter = chance, from
		}
	}

	tuning, centre := &view.Setup.Tuning, target.Pose.Centre()
	course := target.Pose.Axes().Col(2).Mul(float32(target.Tank.Speed) / tank.SpeedSteps)
	for i := range view.Shells {
		if shell := &view.Shells[i]; heading(shell, &centre) {
			expect(view.Tank(shell.Owner), chanceToHit(tuning, shell, centre, course))
		}
	}
	for i := range view.Tanks {
		if from := &view.Tanks[i]; from.Tank.InArena() {
			expect(from, a[from.ID].threat(view, from, target))
		}
	}
	if shooter == nil {
		return fight{}
	}
	return fight{shooter.ID, target.ID, hits.interest(hitsLeft(view, target)) * stakes(view, shooter)}
}

// threat returns the chance that the attacker's next shot comes soon and hits a target.
func (a *attack) threat(view *netplay.View, from, target *netplay.Tank) float32 {
	if age := float32(view.Tick - a.tick); a.target == target.ID && age < fightMemory {
		chance := 0.25 * min(2-2*age/fightMemory, 1)
		if a.hit {
			chance *= 1.8
		}
		return chance * (1 - 0.5*min(float32(from.Tank.Reload)/float32(view.Setup.Tuning.ReloadTicks), 1))
	}
	// A gun that merely points at a tank counts if one hit is all that it would take.
	const reach, cone = 200, 0.2
	if hitsLeft(view, target) == 1 && target.Pose.Position.Sub(from.Pose.Position).LenSqr() < reach*reach &&
		mgl32.Abs(wrap(bearing(from.Pose.Position, target.Pose.Position)-from.Pose.AimYaw)) < cone {
		return 0.2
	}
	return 0
}

// outlook is the chance of taking no hit, one, two, or more.
type outlook [4]float32

func (o *outlook) add(chance float32) {
	for hits := len(o) - 2; hits >= 0; hits-- {
		o[hits+1] += o[hits] * chance
		o[hits] *= 1 - chance
	}
}

// interest is highest if the tank will be destroyed, and falls with the hits that it will still need.
func (o *outlook) interest(needed int32) (interest float32) {
	worth := [...]float32{1, 0.22, 0.08, 0.04}
	for hits := int32(1); hits < int32(len(o)); hits++ {
		interest += o[hits] * worth[min(max(needed-hits, 0), int32(len(worth)-1))]
	}
	return interest
}

// heading is a quick test that rules out most shells: those not flying roughly toward a point.
func heading(shell *netplay.Shell, point *mgl32.Vec3) bool {
	x, z, v := point[0]-shell.Position[0], point[2]-shell.Position[2], &shell.Velocity
	along, across := x*v[0]+z*v[2], x*v[2]-z*v[0]
	return along > 0 && (across*across < along*along/8 || x*x+z*z < 30*30)
}

// chanceToHit judges a shell by how near it passes a tank that holds its course.
func chanceToHit(tuning *tank.Tuning, shell *netplay.Shell, centre, course mgl32.Vec3) float32 {
	const (
		sure, hopeless = 3.5, 8 // units from the tank's centre
		swerve         = 4      // units/s by which a tank may make up for a miss
		foreseeable    = 2      // seconds
	)
	closing := shell.Velocity.Sub(course)
	seconds := centre.Sub(shell.Position).Dot(closing) / closing.LenSqr()
	if !(seconds > 0 && seconds < foreseeable) {
		return 0
	}
	then, _ := tuning.Flight(shell.Shot, shell.Age+seconds*tank.TickRate)
	miss := centre.Add(course.Mul(seconds)).Sub(then).Len()
	return (0.95 - 0.1*seconds) * mgl32.Clamp(1-(miss-sure)/(hopeless+swerve*seconds-sure), 0, 1)
}

// stakes weighs a kill by a tank: a player's counts for more, and most if it wins the round.
func stakes(view *netplay.View, shooter *netplay.Tank) float32 {
	switch {
	case shooter.Kind == game.Enemy:
		return 0.9
	case shooter.Score+game.KillPoints >= view.Setup.Rules.WinScore && !view.Round.Over():
		return 1.15
	}
	return 1
}

func hitsLeft(view *netplay.View, t *netplay.Tank) int32 {
	damage := view.Setup.Tuning.Damage
	return (t.Tank.Health + damage - 1) / damage
}

package netplay

import (
	"slices"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// confirmWithin is how many ticks late the server may fire a predicted shot, as after a stall.
const confirmWithin = 2 * tank.TickRate

// gunner shows the player's own shells from the moment that they are fired.
type gunner struct {
	shots []ownShot
}

type ownShot struct {
	game.Shell
	lag       float32 // ticks by which the other tanks were drawn behind it
	confirmed bool

	surface  world.Surface // that it meets unless a tank is in the way
	lifetime float32
	age      float32 // as last drawn
	flashed  bool
	spent    bool
}

// ShellAge returns the age in ticks at which a player's own shell is drawn, some ticks after it was fired.
//
// The server tests it against targets set back by the lag, fading to none over a second. Drawn
// this much slower for that second, the shell meets on screen exactly what it meets there.
func ShellAge(elapsed, lag float32) float32 {
	lag = min(lag, tank.MaxRewind)
	return max(elapsed*tank.RewindFade/(tank.RewindFade+lag), elapsed-lag)
}

func (g *gunner) fire(physics *tank.Physics, shell game.Shell, lag float32) {
	shot := ownShot{Owner: shell.Owner, Tick: shell.Tick, lag: lag}
	shot.follow(physics, shell)
	g.shots = append(g.shots, shot)
}

// awaits reports whether a shot from less than a reload ago is still unconfirmed. While its command is
// late, each frame says that the gun is loaded, and a held trigger would predict that shot again.
func (g *gunner) awaits(physics *tank.Physics, tick int64) bool {
	return slices.ContainsFunc(g.shots, func(s ownShot) bool {
		return !s.confirmed && tick < s.Tick+int64(physics.Tuning.ReloadTicks)
	})
}

// follow puts the shot on a shell's path.
func (s *ownShot) follow(physics *tank.Physics, shell game.Shell) {
	if s.Shot, s.Blank, s.spent = shell.Shot, shell.Blank, shell.Blank; !shell.Blank {
		s.surface, s.lifetime = physics.Landing(shell.Shot, tank.Seconds(shell.Tick))
	}
}

// forgetUpTo drops the shots that a keyframe covers, as the timeline draws its shells.
func (g *gunner) forgetUpTo(tick int64) {
	g.shots = slices.DeleteFunc(g.shots, func(s ownShot) bool { return s.confirmed || s.Tick <= tick })
}

// confirm matches the server's launches with the predicted ones, and forgets the shots that are over.
func (g *gunner) confirm(physics *tank.Physics, own game.TankID, now *game.Snapshot, events *game.Events, lag float32) {
	for _, shell := range events.Launches {
		if shell.Owner != own {
			continue
		}
		i := g.nearestUnconfirmed(shell.Tick)
		if i < 0 {
			i = len(g.shots)
			g.fire(physics, shell, lag)
		} else if shot := &g.shots[i]; shot.Blank != shell.Blank || shot.Shot != shell.Shot && !shot.spent {
			shot.follow(physics, shell)
		}
		g.shots[i].ID, g.shots[i].confirmed = shell.ID, true
	}
	for _, impact := range events.Impacts {
		i := slices.IndexFunc(g.shots, func(s ownShot) bool { return s.confirmed && s.ID == impact.Shell.ID })
		if i < 0 {
			continue
		}
		shot := &g.shots[i]
		// If the shell was hidden in a tank that it really missed, its true end is still to show.
		shot.spent = shot.spent && (shot.surface != world.OnTank || impact.Surface == world.OnTank)
		shot.surface, shot.lifetime = impact.Surface, impact.Ticks()
	}
	g.shots = slices.DeleteFunc(g.shots, func(s ownShot) bool {
		return !s.confirmed && now.Tick > s.Tick+confirmWithin || now.Tick > s.Tick+tank.ShellLife+confirmWithin
	})
}

func (g *gunner) nearestUnconfirmed(tick int64) int {
	nearest, gap := -1, int64(confirmWithin)
	for i, shot := range g.shots {
		if apart := max(tick-shot.Tick, shot.Tick-tick); !shot.confirmed && apart <= gap {
			nearest, gap = i, apart
		}
	}
	return nearest
}

// show adds the shells, their flashes and their ends on the ground to a view. A hit on a
// tank is the server's to announce, so there the shell only disappears.
func (g *gunner) show(view *View, clock float64) {
	tuning := &view.Setup.Tuning
	for i := range g.shots {
		shot := &g.shots[i]
		elapsed := float32(clock - float64(shot.Tick))
		if overlooked := elapsed > shot.lifetime+confirmWithin; overlooked {
			shot.flashed, shot.spent = true, true
		}
		if !shot.flashed {
			shot.flashed = true
			view.Events = append(view.Events, firedEvent(shot.Shell))
		}
		if shot.spent {
			continue
		}
		age := min(max(ShellAge(elapsed, shot.lag), shot.age), shot.lifetime)
		if share, hit := sweepTanks(view, shot, age); hit {
			age, shot.surface = shot.age+(age-shot.age)*share, world.OnTank
			shot.lifetime = age
		}
		shot.age, shot.spent = age, age == shot.lifetime
		view.Shells = append(view.Shells, shellAt(tuning, shot.Shell, age))
		if shot.spent && shot.surface != world.OnTank && shot.surface != world.Nothing {
			view.Events = append(view.Events, struckEvent(tuning, shot.Shell, shot.surface, age))
		}
	}
}

// sweepTanks tests the stretch that a shot has flown since it was last drawn against the tanks in view.
func sweepTanks(view *View, shot *ownShot, age float32) (share float32, hit bool) {
	from, _ := view.Setup.Tuning.Flight(shot.Shot, shot.age)
	to, _ := view.Setup.Tuning.Flight(shot.Shot, age)
	reach := to.Sub(from).Len() + tank.Length
	for i := range view.Tanks {
		other := &view.Tanks[i]
		if other.ID == shot.Owner || !other.Tank.Alive() || !other.Tank.InArena() || other.Pose.Position.Sub(to).Len() > reach {
			continue
		}
		if share, hit = other.Pose.HitBox().Sweep(from, to); hit {
			return share, true
		}
	}
	return 0, false
}

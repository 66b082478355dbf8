package sim

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	// boxReach is the farthest that a hit box extends from its tank's origin, however it tilts.
	boxReach = 9.1
	// drift is more than a tank moves in a tick, downhill and shoved.
	drift = 2
)

// flight is the private side of a shell.
type flight struct {
	position mgl32.Vec3
	lag      int32 // of its shooter
	dud      bool  // it hurts nobody, and so credits nobody
}

func (g *Game) launch(m *game.Member, lag int32) {
	pose := m.Tank.Pose(g.setup.World, tank.Seconds(g.now.Tick))
	shell := game.Shell{ID: g.nextShell, Owner: m.ID, Tick: g.now.Tick, Shot: pose.Shot(), Blank: m.Tank.Dimension == world.Mirror}
	g.nextShell = (g.nextShell + 1) % game.ShellIDs
	g.events.Launches = append(g.events.Launches, shell)
	if !shell.Blank {
		position, _ := g.setup.Tuning.Flight(shell.Shot, 0)
		g.now.Shells, g.flights = append(g.now.Shells, shell), append(g.flights, flight{position: position, lag: lag})
	}
}

// disarm makes duds of a tank's shells in flight, when it has left the match or the arena.
// A player could otherwise fire, and hide in the mirror room or behind the shield of a return from it.
func (g *Game) disarm(owner game.TankID) {
	for i := range g.now.Shells {
		if g.now.Shells[i].Owner == owner {
			g.flights[i].dud = true
		}
	}
}

// flyShells moves every shell by a tick. Those that strike do their harm in the order
// in which they struck, so the earlier of two in one tick gets the kill or the win.
func (g *Game) flyShells() {
	first, flying := len(g.events.Impacts), 0
	for i := range g.now.Shells {
		if !g.fly(&g.now.Shells[i], &g.flights[i]) {
			continue
		}
		if flying != i {
			g.now.Shells[flying], g.flights[flying] = g.now.Shells[i], g.flights[i]
		}
		flying++
	}
	g.now.Shells, g.flights = g.now.Shells[:flying], g.flights[:flying]

	impacts := g.events.Impacts[first:]
	slices.SortStableFunc(impacts, func(a, b game.Impact) int { return cmp.Compare(a.Tick(), b.Tick()) })
	for i := range impacts {
		if impacts[i].Hurt {
			g.harm(&impacts[i])
		}
	}
}

// fly sweeps a shell along this tick's part of its arc, and reports whether it flies on.
func (g *Game) fly(shell *game.Shell, f *flight) bool {
	age := int32(g.now.Tick - shell.Tick)
	if age == 0 {
		return true
	}
	from := f.position
	f.position, _ = g.setup.Tuning.Flight(shell.Shot, float32(age))
	surface, share := g.setup.World.Sweep(from, f.position, tank.Seconds(g.now.Tick))
	rewind := float32(f.lag) * max(1-float32(age)/tank.RewindFade, 0)
	victim, share := g.firstTank(shell.Owner, from, f.position, rewind, share)
	if victim == nil && surface == world.Nothing && age < tank.ShellLife {
		return true
	}

	impact := game.Impact{Shell: *shell, Age: (age-1)*game.AgeSteps + min(int32(share*game.AgeSteps)+1, game.AgeSteps), Surface: surface}
	if victim != nil {
		impact.Surface, impact.Victim = world.OnTank, victim.ID
		impact.Hurt = !f.dud && victim.Tank.Shield == 0 && g.now.Member(shell.Owner).Hostile(&victim.Profile)
	}
	g.events.Impacts = append(g.events.Impacts, impact)
	return false
}

// firstTank returns the first tank that a segment meets within a share of its way, and the share at which it does.
func (g *Game) firstTank(owner game.TankID, from, to mgl32.Vec3, rewind, within float32) (first *game.Member, share float32) {
	reach := boxReach + drift*(rewind+1)
	right := max(from[0], to[0]) + reach
	near, far := min(from[2], to[2])-reach, max(from[2], to[2])+reach
	for _, p := range g.field.from(min(from[0], to[0]) - reach) {
		if p.x > right {
			break
		}
		if p.z < near || p.z > far {
			continue
		}
		m := &g.now.Members[p.member]
		if m.ID == owner || !m.Tank.InArena() {
			continue
		}
		if at, hit := g.seats[m.ID].history.sweep(g.setup.World, from, to, g.now.Tick, rewind); hit && at <= within {
			first, within = m, at
		}
	}
	return first, within
}

// harm takes an impact's damage from its victim.
func (g *Game) harm(impact *game.Impact) {
	victim, tuning := g.now.Member(impact.Victim), &g.setup.Tuning
	if !victim.Tank.Alive() {
		impact.Hurt = false // an earlier shell of this tick destroyed it
		return
	}
	victim.Tank.Health, victim.Tank.Shaken = max(victim.Tank.Health-tuning.Damage, 0), tuning.ShakenTicks
	g.seats[victim.ID].hurtBy = impact.Shell.Owner
	if impact.Fatal = !victim.Tank.Alive(); impact.Fatal {
		g.destroy(victim, g.now.Member(impact.Shell.Owner))
	}
}

func (g *Game) destroy(victim, killer *game.Member) {
	victim.Deaths++
	victim.Tank.Health, victim.Tank.Speed, victim.Tank.Turn, victim.Tank.Respawn = 0, 0, 0, g.setup.Tuning.RespawnTicks
	g.credit(killer)
}

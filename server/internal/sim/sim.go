// Package sim is the rules of a match. It knows no clock and does no I/O: the same
// seed and the same calls give the same match.
package sim

import (
	"math/rand/v2"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// Game is one match. Only one goroutine at a time may use it.
type Game struct {
	// NameIsTaken, if set, keeps new bots from names that the game does not know of, such as spectators'.
	NameIsTaken func(name string) bool

	setup  *game.Setup
	chart  *pilot.Chart
	random *rand.Rand

	now    game.Snapshot
	events game.Events

	seats      [game.MaxTanks + 1]*seat // by id
	reusableAt [game.MaxTanks + 1]int64 // the tick from which nothing remembers an id's last tank
	field      field
	flights    []flight // one for each of now.Shells
	nextShell  int32
	spawnOrder []int

	mapIsWon bool
}

// seat is the private side of a tank.
type seat struct {
	pilot   *pilot.Pilot // nil for a human
	input   tank.Input
	lag     int32
	parked  tank.State // while its player is away
	history history
	hurtBy  game.TankID // last
}

// New starts a match with its enemies and bots.
func New(setup *game.Setup, chart *pilot.Chart, seed uint64) *Game {
	g := &Game{random: rand.New(rand.NewPCG(seed, 0))}
	g.useMap(setup, chart)
	g.startRound(1)
	for range min(setup.Rules.Enemies, game.MaxEnemies) {
		g.add(game.Profile{Name: g.unusedName("Raider"), Kind: game.Enemy})
	}
	g.fillSeats()
	return g
}

// Snapshot returns the game's own state, which Step changes in place.
func (g *Game) Snapshot() *game.Snapshot { return &g.now }

// Events returns what has happened since the caller last cleared them.
func (g *Game) Events() *game.Events { return &g.events }

// Command sets a player's controls until the next call. The lag is how many
// ticks behind the match the player saw the other tanks.
func (g *Game) Command(id game.TankID, in tank.Input, lagTicks int32) {
	if seat := g.seats[id]; seat != nil {
		seat.input, seat.lag = in, min(max(lagTicks, 0), tank.MaxRewind)
	}
}

// AskPortal takes a player to the mirror room or back, if the rules allow it now.
func (g *Game) AskPortal(id game.TankID, to world.Dimension) {
	m := g.now.Member(id)
	if m == nil || !g.setup.Rules.PortalKeys || !m.Tank.Alive() || m.Tank.Dimension == to {
		return
	}
	switch {
	case to == world.Arena:
		g.setup.LeaveRoom(&m.Tank)
	case to == world.Mirror && m.Tank.Shaken == 0:
		tank.EnterRoom(&m.Tank)
		g.disarm(id)
	}
}

// Step plays one tick.
func (g *Game) Step() {
	members := g.now.Members
	for i := range members {
		if seat := g.seats[members[i].ID]; seat.pilot != nil {
			seat.input = seat.pilot.Drive(&g.now, members[i].ID)
		}
	}
	g.now.Tick++
	for i := range members {
		if !members[i].Away {
			g.move(&members[i])
		}
	}
	g.field.sort(members)
	g.field.separate(members)
	for i := range members {
		g.seats[members[i].ID].history.record(&members[i].Tank, g.now.Tick)
	}
	g.flyShells()
	g.keepTime()
}

func (g *Game) move(m *game.Member) {
	physics, seat := &g.setup.Physics, g.seats[m.ID]
	if physics.Step(&m.Tank, seat.input, g.now.Tick) {
		g.launch(m, seat.lag)
	}
	switch {
	case !m.Tank.Alive():
		if m.Tank.Respawn == 0 {
			g.spawn(m)
		}
	case m.Kind == game.Human:
		if physics.TouchPortals(&m.Tank, g.now.Tick); m.Tank.Dimension == world.Mirror {
			g.disarm(m.ID)
		}
	default:
		physics.SkirtSphere(&m.Tank)
	}
}

// ChangeMap moves the match to another map, where everyone starts afresh. The round's number goes on.
func (g *Game) ChangeMap(setup *game.Setup, chart *pilot.Chart) {
	number := g.now.Round.Number
	if g.now.Round.Over() {
		number++
	}
	g.useMap(setup, chart)
	g.reset(number)
}

// Restart begins the match again on the same map.
func (g *Game) Restart() { g.reset(1) }

func (g *Game) useMap(setup *game.Setup, chart *pilot.Chart) {
	g.setup, g.chart, g.spawnOrder = setup, chart, g.random.Perm(len(chart.Spawns))
}

func (g *Game) reset(round int32) {
	g.now.Shells, g.flights, g.mapIsWon = g.now.Shells[:0], g.flights[:0], false
	g.events.Launches, g.events.Impacts = g.events.Launches[:0], g.events.Impacts[:0]
	for i := range g.now.Members {
		m := &g.now.Members[i]
		m.Wins, m.Kills, m.Deaths = 0, 0, 0
		m.Tank = tank.State{X: m.Tank.X, Z: m.Tank.Z, Jumps: m.Tank.Jumps}
		g.seats[m.ID].parked = m.Tank
	}
	g.startRound(round)
	for i := range g.now.Members {
		if m := &g.now.Members[i]; !m.Away {
			g.enter(m)
		}
	}
}

package sim

import (
	"fmt"
	"slices"
	"strings"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
)

// idRest is how long an id stays unused, in ticks. It outlasts the shells and the kill feed lines of its last tank.
const idRest = tank.ShellLife + 7*tank.TickRate

// Join seats a player, for whom a bot makes way. The caller keeps to the rules' MaxPlayers.
func (g *Game) Join(name string) game.TankID {
	team := g.sideFor(game.Human)
	if bot := g.spareBot(team); bot != nil {
		g.remove(bot.ID)
	}
	return g.add(game.Profile{Name: name, Kind: game.Human, Team: team})
}

// Leave gives up a player's seat, which a bot may take, and returns the tank as it was left.
// Leaving is no escape from a fight: a tank that is still shaken counts as destroyed.
func (g *Game) Leave(id game.TankID) (left tank.State) {
	m, seat := g.now.Member(id), g.seats[id]
	if attacker := g.now.Member(seat.hurtBy); attacker != nil && m.Tank.Alive() && m.Tank.Shaken > 0 {
		if g.destroy(m, attacker); isPlayer(attacker) {
			g.events.Chats = append(g.events.Chats, game.Chat{Text: m.Name + " left under fire, so the kill goes to " + attacker.Name})
		}
	}
	if left = m.Tank; m.Away {
		left = seat.parked
	}
	g.remove(id)
	g.fillSeats()
	// A side that has shrunk may already have the points that it now needs.
	if leader := g.leader(); leader != nil {
		g.judge(leader)
	}
	return left
}

// Resume gives a tank that has just joined the damage of one that left some ticks ago,
// or what remains of its wait if that one was destroyed.
func (g *Game) Resume(id game.TankID, left *tank.State, ticksAgo int32) {
	switch s := &g.now.Member(id).Tank; {
	case left.Alive():
		s.Health = left.Health
	case left.Respawn > ticksAgo:
		s.Health, s.Shield, s.Respawn = 0, 0, left.Respawn-ticksAgo
	}
}

// SetAway takes a player's tank off the field, or puts it back as it was. Its
// countdowns wait meanwhile, so that nothing is gained by being away.
func (g *Game) SetAway(id game.TankID, away bool) {
	m := g.now.Member(id)
	if m == nil || m.Away == away {
		return
	}
	seat := g.seats[id]
	m.Away, seat.input = away, seat.input.Neutral()
	if away {
		m.Tank.Speed, m.Tank.Turn = 0, 0
		seat.parked = m.Tank
		m.Tank.Health, m.Tank.Reload, m.Tank.Shield, m.Tank.Respawn, m.Tank.Shaken = 0, 0, 0, 0, 0
		return
	}
	m.Tank = seat.parked
	if m.Tank.Alive() {
		m.Tank.Jumps++
	}
}

func (g *Game) add(profile game.Profile) game.TankID {
	profile.ID = g.freeID()
	at, _ := g.now.Find(profile.ID)
	g.now.Members = slices.Insert(g.now.Members, at, game.Member{Profile: profile})
	g.seats[profile.ID] = new(seat)
	g.enter(&g.now.Members[at])
	return profile.ID
}

// enter puts a tank on a map that is new to it.
func (g *Game) enter(m *game.Member) {
	g.spawn(m)
	seat := g.seats[m.ID]
	seat.input = tank.Input{AimYaw: m.Tank.AimYaw}
	if m.Kind != game.Human {
		seat.pilot = pilot.New(g.setup, g.chart, pilot.StyleOf(g.setup.Rules.Difficulty), g.random.Uint64())
	}
}

func (g *Game) remove(id game.TankID) {
	at, _ := g.now.Find(id)
	g.now.Members = slices.Delete(g.now.Members, at, at+1)
	g.seats[id], g.reusableAt[id] = nil, g.now.Tick+idRest
	g.disarm(id)
}

// freeID returns the lowest id that has had its rest, or else the one that has rested longest.
func (g *Game) freeID() game.TankID {
	best := game.Nobody
	for id := game.TankID(1); id <= game.MaxTanks; id++ {
		switch {
		case g.seats[id] != nil:
		case g.reusableAt[id] <= g.now.Tick:
			return id
		case best == game.Nobody || g.reusableAt[id] < g.reusableAt[best]:
			best = id
		}
	}
	return best
}

func (g *Game) fillSeats() {
	rules := &g.setup.Rules
	for g.count(isPlayer) < int(min(rules.Bots, rules.MaxPlayers)) {
		g.add(game.Profile{Name: g.unusedName("Bot"), Kind: game.Bot, Team: g.sideFor(game.Bot)})
	}
}

// spareBot returns the bot with the fewest points, from the given side if it has one.
func (g *Game) spareBot(team game.Team) (spare *game.Member) {
	for i := range g.now.Members {
		switch m := &g.now.Members[i]; {
		case m.Kind != game.Bot:
		case spare == nil, m.Team == team && spare.Team != team, m.Team == spare.Team && m.Score <= spare.Score:
			spare = m
		}
	}
	return spare
}

// sideFor returns the side for a new player: humans are spread evenly, and bots make up the numbers.
func (g *Game) sideFor(kind game.Kind) game.Team {
	switch g.setup.Rules.Mode {
	case game.Coop:
		return game.Blue
	case game.Teams:
		lead := g.blueLead(isPlayer)
		if humans := g.blueLead(isHuman); kind == game.Human && humans != 0 {
			lead = humans
		}
		if lead > 0 {
			return game.Orange
		}
		return game.Blue
	}
	return game.NoTeam
}

// evenSides moves players until the sides differ by one at most. Bots move first, and then the highest ids.
func (g *Game) evenSides() {
	for _, kind := range [...]game.Kind{game.Bot, game.Human} {
		for i := len(g.now.Members) - 1; i >= 0; i-- {
			switch m := &g.now.Members[i]; {
			case m.Kind != kind:
			case m.Team == game.Blue && g.blueLead(isPlayer) > 1:
				m.Team = game.Orange
			case m.Team == game.Orange && g.blueLead(isPlayer) < -1:
				m.Team = game.Blue
			}
		}
	}
}

func isPlayer(m *game.Member) bool { return m.Kind != game.Enemy }
func isHuman(m *game.Member) bool  { return m.Kind == game.Human }

func (g *Game) count(counts func(*game.Member) bool) (n int) {
	for i := range g.now.Members {
		if counts(&g.now.Members[i]) {
			n++
		}
	}
	return n
}

// blueLead returns how many more of some kind of tank Blue has than Orange.
func (g *Game) blueLead(counts func(*game.Member) bool) int {
	size := func(team game.Team) int {
		return g.count(func(m *game.Member) bool { return m.Team == team && counts(m) })
	}
	return size(game.Blue) - size(game.Orange)
}

func (g *Game) unusedName(stem string) string {
	for number := 1; ; number++ {
		name := fmt.Sprint(stem, " ", number)
		taken := g.NameIsTaken != nil && g.NameIsTaken(name)
		if !taken && g.count(func(m *game.Member) bool { return strings.EqualFold(m.Name, name) }) == 0 {
			return name
		}
	}
}

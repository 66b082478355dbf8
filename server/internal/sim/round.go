package sim

import (
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// MapIsDone reports whether someone has won enough rounds for a rotation to move on,
// and the last one's banner has been shown.
func (g *Game) MapIsDone() bool { return g.mapIsWon && !g.now.Round.Over() }

func (g *Game) startRound(number int32) {
	g.now.Round = game.Round{Number: number}
	if limit := g.setup.Rules.TimeLimit; limit > 0 {
		g.now.Round.Deadline = g.now.Tick + int64(limit)*tank.TickRate
	}
	for i := range g.now.Members {
		g.now.Members[i].Score = 0
	}
	if g.setup.Rules.Mode == game.Teams {
		g.evenSides()
	}
}

// keepTime ends the banner, or a round whose time is up.
func (g *Game) keepTime() {
	switch round := &g.now.Round; {
	case round.Over():
		if g.now.Tick >= round.NextAt {
			g.startRound(round.Number + 1)
		}
	case round.Deadline == 0 || g.now.Tick < round.Deadline:
	case g.setup.Rules.Mode == game.Coop:
		g.endRound(nil) // the side has no rival but the clock
	default:
		g.endRound(g.leader())
	}
}

// credit counts a kill. Under the banner it is worth no points, so the scores stay as they ended.
func (g *Game) credit(killer *game.Member) {
	killer.Kills++
	if isPlayer(killer) && !g.now.Round.Over() {
		killer.Score += game.KillPoints
		g.judge(killer)
	}
}

// judge ends the round if a player, or the player's side, has reached the goal.
func (g *Game) judge(m *game.Member) {
	if standing := g.now.Standing(&m.Profile, &g.setup.Rules); standing.Points >= standing.Goal && !g.now.Round.Over() {
		g.endRound(m)
	}
}

// leader returns the player who is farthest toward the goal, or the top scorer of
// the side that is. It returns nil if nobody has scored, or if rivals are level.
func (g *Game) leader() *game.Member {
	var best *game.Member
	var most float64
	var level bool
	for i := range g.now.Members {
		m := &g.now.Members[i]
		if m.Score == 0 {
			continue
		}
		standing := g.now.Standing(&m.Profile, &g.setup.Rules)
		switch progress := float64(standing.Points) / float64(standing.Goal); {
		case progress > most:
			best, most, level = m, progress, false
		case progress < most:
		case !m.SharesScore(&best.Profile):
			level = true
		case m.Score > best.Score:
			best = m
		}
	}
	if level {
		return nil
	}
	return best
}

// endRound shows the banner for a winner, or for a draw if there is none.
func (g *Game) endRound(winner *game.Member) {
	round := &g.now.Round
	round.NextAt = g.now.Tick + game.BannerTicks
	if winner == nil {
		return
	}
	round.Winner, round.WinnerName, round.WinnerTeam = winner.ID, winner.Name, winner.Team
	for i := range g.now.Members {
		if m := &g.now.Members[i]; round.WonBy(&m.Profile) {
			m.Wins++
			g.mapIsWon = g.mapIsWon || m.Wins >= game.WinsPerMap
		}
	}
}

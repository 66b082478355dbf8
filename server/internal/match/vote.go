package match

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"

	pb "tankarena/proto"
	"tankarena/server/internal/address"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const (
	voteTicks     = 30 * tank.TickRate
	voteRestTicks = 60 * tank.TickRate     // before the same player calls another
	barredTicks   = 5 * 60 * tank.TickRate // for which a kicked player's address stays out
)

// poll is the server's side of the open vote.
type poll struct {
	target *client
	// ballots holds those who were seated when it was called, so that joining in numbers
	// decides nothing: +1 for yes, -1 for no, and 0 until they vote.
	ballots map[*client]int
}

func (m *Match) callVote(c *client, motion game.Motion, target game.TankID) error {
	now := m.game.Snapshot()
	switch {
	case c.tank == game.Nobody:
		return errors.New("only players call votes")
	case now.Vote.Motion != game.NoVote:
		return errors.New("another vote is open")
	case now.Tick < c.nextVote:
		return fmt.Errorf("you can call another vote in %d s", (c.nextVote-now.Tick)/tank.TickRate+1)
	case motion != game.NextMap && motion != game.Kick:
		return errors.New("there is no such vote")
	case motion == game.NextMap && len(m.plan.Rotation) == 1:
		return errors.New("this match has only one map")
	}

	vote := game.Vote{Motion: motion, Caller: c.tank, Deadline: now.Tick + voteTicks}
	m.vote = poll{ballots: map[*client]int{}}
	if motion == game.Kick {
		i := slices.IndexFunc(m.seats, func(other *client) bool { return other.tank == target && other != c })
		if i < 0 {
			return errors.New("only another player can be kicked")
		}
		vote.Target, m.vote.target = target, m.seats[i]
	}
	for _, voter := range m.seats {
		if voter != m.vote.target && !voter.away {
			m.vote.ballots[voter] = 0
		}
	}
	m.vote.ballots[c] = 1
	if motion == game.Kick && len(m.vote.ballots) < 2 {
		return errors.New("a kick needs at least two players to vote for it")
	}
	now.Vote, c.nextVote = vote, now.Tick+voteRestTicks
	return nil
}

func (m *Match) castVote(c *client, yes bool) error {
	if m.game.Snapshot().Vote.Motion == game.NoVote {
		return errors.New("no vote is open")
	}
	if _, mayVote := m.vote.ballots[c]; !mayVote {
		return errors.New("you have no say in this vote")
	}
	if m.vote.ballots[c] = -1; yes {
		m.vote.ballots[c] = 1
	}
	return nil
}

// countVotes keeps the tally, and closes the vote once it is decided.
func (m *Match) countVotes() {
	now := m.game.Snapshot()
	vote := &now.Vote
	if vote.Motion == game.NoVote {
		return
	}
	voters := int32(len(m.vote.ballots))
	vote.Yes, vote.No, vote.Needed = 0, 0, voters/2+1
	for _, ballot := range m.vote.ballots {
		if ballot > 0 {
			vote.Yes++
		} else if ballot < 0 {
			vote.No++
		}
	}
	passed := vote.Yes >= vote.Needed
	if !passed && voters-vote.No >= vote.Needed && now.Tick < vote.Deadline {
		return
	}

	target := m.vote.target
	*vote, m.vote = game.Vote{}, poll{}
	switch {
	case !passed:
		m.announce("the vote failed")
	case target == nil:
		m.announce("the vote for the next map passed")
		m.nextMap()
	default:
		m.announce(target.name + " was voted out")
		m.voteOut(target, now.Tick)
	}
}

func (m *Match) voteOut(c *client, tick int64) {
	maps.DeleteFunc(m.barred, func(_ netip.Prefix, until int64) bool { return until <= tick })
	m.barred[address.Household(c.from)] = tick + barredTicks
	if _, present := m.clients[c]; present {
		m.remove(c, wire.Refuse(pb.Cause_CAUSE_KICKED, "the other players voted you out"))
	}
}

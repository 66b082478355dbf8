package match

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const (
	voteTicks = 30 * tank.TickRate
	voteRest  = time.Minute     // before the same address calls another
	barredFor = 5 * time.Minute // for which a kicked player's address stays out
)

// poll is the server's side of the open vote.
type poll struct {
	target *client
	// voters were seated when it was called, so that joining in numbers decides nothing.
	// Each has the index of its ballot, or none if it was away.
	voters  map[*client]int
	ballots []int // +1 for yes, -1 for no, and 0 until it is cast
}

const noBallot = -1

// newPoll gives the players at one address one ballot between them, so that nobody gets more by
// connecting again. Where all are at one address, each has their own.
func (m *Match) newPoll(caller, target *client) poll {
	p := poll{target: target, voters: map[*client]int{}}
	oneAddress := !slices.ContainsFunc(m.seats, func(c *client) bool { return c.household != caller.household })
	byHousehold := map[netip.Prefix]int{}
	for _, c := range m.seats {
		if c == target || c.away && c != caller {
			p.voters[c] = noBallot
			continue
		}
		if _, given := byHousehold[c.household]; !given || oneAddress || m.options.MaxPerAddress == 0 {
			byHousehold[c.household], p.ballots = len(p.ballots), append(p.ballots, 0)
		}
		p.voters[c] = byHousehold[c.household]
	}
	p.ballots[p.voters[caller]] = 1
	return p
}

func (m *Match) callVote(c *client, motion game.Motion, target game.TankID) error {
	now, wait := m.game.Snapshot(), m.traceOf(c.from).nextVote-m.options.Now()
	switch {
	case c.tank == game.Nobody:
		return errors.New("only players call votes")
	case now.Vote.Motion != game.NoVote:
		return errors.New("another vote is open")
	case wait > 0:
		return fmt.Errorf("you can call another vote in %d s", wait/time.Second+1)
	case motion != game.NextMap && motion != game.Kick:
		return errors.New("there is no such vote")
	case motion == game.NextMap && len(m.plan.Rotation) == 1:
		return errors.New("this match has only one map")
	}

	vote := game.Vote{Motion: motion, Caller: c.tank, Deadline: now.Tick + voteTicks}
	var accused *client
	if motion == game.Kick {
		i := slices.IndexFunc(m.seats, func(other *client) bool { return other.tank == target && other != c })
		if i < 0 {
			return errors.New("only another player can be kicked")
		}
		if vote.Target, accused = target, m.seats[i]; m.isHost(accused) {
			return errors.New("the host cannot be voted out")
		}
	}
	p := m.newPoll(c, accused)
	if motion == game.Kick && len(p.ballots) < 2 {
		return errors.New("a kick needs at least two votes, and an address has one")
	}
	now.Vote, m.vote, m.note(c.from).nextVote = vote, p, m.options.Now()+voteRest
	return nil
}

// isHost reports whether the server runs in a client's own program, and would stop if it left.
func (m *Match) isHost(c *client) bool { return c.name == m.options.Host }

func (m *Match) castVote(c *client, yes bool) error {
	if m.game.Snapshot().Vote.Motion == game.NoVote {
		return errors.New("no vote is open")
	}
	ballot, seated := m.vote.voters[c]
	if !seated || ballot == noBallot {
		return errors.New("you have no say in this vote")
	}
	if m.vote.ballots[ballot] = -1; yes {
		m.vote.ballots[ballot] = 1
	}
	return nil
}

// dropFromVote stops the open vote from showing an id that another tank may get.
func (m *Match) dropFromVote(id game.TankID) {
	switch vote := &m.game.Snapshot().Vote; id {
	case vote.Caller:
		vote.Caller = game.Nobody
	case vote.Target:
		vote.Target = game.Nobody
	}
}

// countVotes keeps the tally, and closes the vote once it is decided.
func (m *Match) countVotes() {
	now := m.game.Snapshot()
	vote := &now.Vote
	if vote.Motion == game.NoVote {
		return
	}
	ballots := int32(len(m.vote.ballots))
	vote.Yes, vote.No, vote.Needed = 0, 0, ballots/2+1
	for _, ballot := range m.vote.ballots {
		if ballot > 0 {
			vote.Yes++
		} else if ballot < 0 {
			vote.No++
		}
	}
	passed := vote.Yes >= vote.Needed
	if !passed && ballots-vote.No >= vote.Needed && now.Tick < vote.Deadline {
		return
	}

	switch p := m.closeVote(); {
	case !passed:
		m.announce("the vote failed")
	case p.target == nil:
		m.announce("the vote for the next map passed")
		m.nextMap()
	default:
		m.announce(p.target.name + " was voted out")
		m.voteOut(p)
	}
}

func (m *Match) closeVote() (closed poll) {
	closed, m.vote, m.game.Snapshot().Vote = m.vote, poll{}, game.Vote{}
	return closed
}

// voteOut removes the target, and whoever at its address has taken a seat since the call: it may be the same player.
func (m *Match) voteOut(p poll) {
	m.note(p.target.from).barredUntil = m.options.Now() + barredFor
	for c := range m.clients {
		_, wasSeated := p.voters[c]
		if c == p.target || !wasSeated && c.tank != game.Nobody && m.checkBar(c.from) != nil && !m.isHost(c) {
			m.remove(c, wire.Refuse(pb.Cause_CAUSE_KICKED, "the other players voted you out"))
		}
	}
}

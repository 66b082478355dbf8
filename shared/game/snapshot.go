package game

import "tankarena/shared/tank"

// TankID names a tank within its match, from 1 to MaxTanks. A later tank may reuse it.
type TankID int32

// Nobody is the TankID of no tank.
const Nobody TankID = 0

// Kind says who drives a tank.
type Kind int32

const (
	Human Kind = iota
	Bot        // the server, in a player's seat: it scores and can win
	Enemy      // the server, against all players: it never scores
)

// Team is a side. In a free-for-all, and for enemies, it is NoTeam; in co-op all players are Blue.
type Team int32

const (
	NoTeam Team = iota
	Blue
	Orange
)

// Profile is a tank's line on the scoreboard.
type Profile struct {
	ID     TankID
	Name   string
	Kind   Kind
	Team   Team
	Score  int32 // in this round
	Wins   int32 // rounds, on this map
	Kills  int32
	Deaths int32
	Away   bool // its player has lost the link, and the tank is off the field
}

// Hostile reports whether two tanks can hurt each other.
func (p *Profile) Hostile(other *Profile) bool {
	allied := p.Team != NoTeam && p.Team == other.Team || p.Kind == Enemy && other.Kind == Enemy
	return p.ID != other.ID && !allied
}

// Member is one tank of a match.
type Member struct {
	Profile
	Tank tank.State
}

// Round is the race to the win score.
type Round struct {
	Number   int32 // from 1
	Deadline int64 // the tick at which time runs out; 0 without a limit

	// While the banner shows, NextAt is the tick of the next round, and otherwise 0.
	NextAt     int64
	Winner     TankID // Nobody if time ran out on a draw; of a side, who took it over the line
	WinnerName string // outlasts a winner who leaves
	WinnerTeam Team
}

// Over reports whether the round is decided and its banner shows.
func (r *Round) Over() bool { return r.NextAt != 0 }

// WonBy reports whether a player, alone or with a side, has won the round.
func (r *Round) WonBy(p *Profile) bool {
	return r.Over() && (r.Winner == p.ID || r.WinnerTeam != NoTeam && r.WinnerTeam == p.Team)
}

// Motion is what a vote is about.
type Motion int32

const (
	NoVote Motion = iota
	NextMap
	Kick
)

// Vote is the open vote, if any.
type Vote struct {
	Motion          Motion
	Caller, Target  TankID
	Yes, No, Needed int32
	Deadline        int64 // tick
}

// ShellIDs is the number of ids that shells take in turn.
const ShellIDs = 1 << 14

// Shell is a shot in flight.
type Shell struct {
	ID    int32
	Owner TankID
	Tick  int64 // at which it was fired; its age is 0 then
	Shot  tank.Shot
	Blank bool // fired in the mirror room: a flash, and nothing flies
}

// Snapshot is all that is public about a match at one tick.
type Snapshot struct {
	Tick    int64
	Members []Member // by rising ID
	Shells  []Shell  // in flight, oldest first
	Round   Round
	Vote    Vote
}

// Find returns where a tank is, or would be, in Members.
func (s *Snapshot) Find(id TankID) (index int, found bool) {
	// Ids are dense unless tanks have left, so this seldom takes a step.
	index = min(max(int(id)-1, 0), len(s.Members))
	for index > 0 && s.Members[index-1].ID >= id {
		index--
	}
	return index, index < len(s.Members) && s.Members[index].ID == id
}

// Member returns the tank with an id, or nil.
func (s *Snapshot) Member(id TankID) *Member {
	if i, found := s.Find(id); found {
		return &s.Members[i]
	}
	return nil
}

// CopyFrom makes s a deep copy of another snapshot, reusing its own memory.
func (s *Snapshot) CopyFrom(other *Snapshot) {
	members, shells := append(s.Members[:0], other.Members...), append(s.Shells[:0], other.Shells...)
	*s = *other
	s.Members, s.Shells = members, shells
}

// Package game describes a match: its setup, its state at a tick, and what happens in it.
// The server's simulation fills these types, and every client gets them back from the wire.
package game

import (
	"cmp"
	"fmt"
	"math"

	"tankarena/shared/tank"
)

// Setup is what stays the same for as long as a match is on one map.
type Setup struct {
	Match string // its name
	Rules Rules
	tank.Physics
}

// Mode says who fights whom.
type Mode string

const (
	FreeForAll Mode = "ffa"
	Teams      Mode = "teams"
	Coop       Mode = "coop"
)

// Difficulty is how well the server's tanks fight.
type Difficulty string

const (
	Easy   Difficulty = "easy"
	Normal Difficulty = "normal"
	Hard   Difficulty = "hard"
)

const (
	KillPoints  = 100
	BannerTicks = 5 * tank.TickRate // from a win to the next round
	WinsPerMap  = 5                 // rounds that someone must win for a rotation to move on

	MaxPlayers = 128
	MaxEnemies = 64
	MaxTanks   = MaxPlayers + MaxEnemies
)

// Rules are a host's choices for one match.
type Rules struct {
	Mode       Mode
	Difficulty Difficulty
	WinScore   int32 // a side needs this times its size
	TimeLimit  int32 // seconds to a round; 0 is none
	MaxPlayers int32
	Enemies    int32
	Bots       int32 // bots take empty seats until there are this many players
	PortalKeys bool  // whether players may ask to go to the mirror room and back
}

// DefaultRules returns the standard game.
func DefaultRules() Rules {
	return Rules{Mode: FreeForAll, Difficulty: Normal, WinScore: 200, MaxPlayers: 16, Enemies: 8, PortalKeys: true}
}

// Check returns the first reason that a match cannot be played by these rules.
func (r *Rules) Check() error {
	const maxWinScore, maxTimeLimit = math.MaxInt32, 24 * 60 * 60
	switch {
	case r.Mode != FreeForAll && r.Mode != Teams && r.Mode != Coop:
		return fmt.Errorf("the mode %.40q is none of ffa, teams and coop", r.Mode)
	case r.Difficulty != Easy && r.Difficulty != Normal && r.Difficulty != Hard:
		return fmt.Errorf("the difficulty %.40q is none of easy, normal and hard", r.Difficulty)
	}
	return cmp.Or(
		checkRange("the win score", r.WinScore, 1, maxWinScore),
		checkRange("the time limit in seconds", r.TimeLimit, 0, maxTimeLimit),
		checkRange("the most players in a match", r.MaxPlayers, 1, MaxPlayers),
		checkRange("the number of enemies", r.Enemies, 0, MaxEnemies),
		checkRange("the number of bots", r.Bots, 0, r.MaxPlayers),
	)
}

func checkRange(what string, value, low, high int32) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %d to %d, not %d", what, low, high, value)
	}
	return nil
}

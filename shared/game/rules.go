// Package game describes a match: its setup, its state at a tick, and what happens in it.
// The server's simulation fills these types, and every client gets them back from the wire.
package game

import "tankarena/shared/tank"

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

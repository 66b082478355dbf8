// Package wire turns a match into bytes and back: the frame encoder and its one decoder,
// the clients' messages, and the limits that both ends know. See docs/protocol.md.
package wire

import (
	"time"

	"tankarena/shared/tank"
)

// Version is the protocol's. The two ends must agree on it exactly.
const Version = 1

const (
	FrameTicks = 2 // ticks from one frame to the next
	FrameRate  = tank.TickRate / FrameTicks
)

// Sizes.
const (
	MaxClientMessage = 1 << 10   // bytes
	MaxServerMessage = 512 << 10 // bytes; the roughest map takes about half of it
	MaxName          = 20        // characters
	MaxChat          = 200       // characters
	MaxMatchName     = 32        // characters
	MaxPassword      = 128       // bytes
)

// What a player's link owes the server.
const (
	// HeartbeatTicks is the longest that a player goes without sending controls.
	HeartbeatTicks = tank.TickRate / 10
	// RepeatTicks is how long the server repeats the last command before it goes neutral.
	RepeatTicks = tank.TickRate / 4
	// AwayAfter is the silence after which a tank leaves the field.
	AwayAfter = 3 * time.Second
	// SeatHeldFor is the silence after which a player loses tank, score and seat.
	SeatHeldFor = 60 * time.Second
)

// TickTime returns how long a number of ticks takes.
func TickTime(ticks int64) time.Duration {
	return time.Duration(ticks/tank.TickRate)*time.Second + time.Duration(ticks%tank.TickRate)*time.Second/tank.TickRate
}

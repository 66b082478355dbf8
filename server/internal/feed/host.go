package feed

import (
	"net/netip"
	"time"

	"tankarena/shared/wire"
)

// Host is what stands behind the game port: a hub of matches, or a relay.
type Host interface {
	Directory
	// Join takes in a client that has said hello, or refuses it.
	Join(link Link, hello wire.Hello, from netip.Addr) (Guest, *wire.Goodbye)
}

// Guest is a client that a Host has taken in.
type Guest interface {
	// Inbox returns what collects the client's messages, or nil if they should be passed on as they come.
	Inbox() *Inbox
	// Control takes controls that reached this machine some time ago.
	Control(controls wire.Controls, age time.Duration)
	Ask(*wire.Request)
	// Leave ends the visit. Unless it is for good, a player's seat is held.
	Leave(forGood bool)
}

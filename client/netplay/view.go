// Package netplay is the client's half of a match: connection, clock, prediction and
// interpolation. It hands a View to whoever draws or drives, and needs no display.
package netplay

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// View is the match as it should be shown right now. Keep one and refill it each
// frame: its slices are reused.
type View struct {
	Setup  *game.Setup // nil until the first frame; a new pointer means a new map or match
	Tick   float64     // the moment shown, on the match clock
	Self   game.TankID // Nobody for a spectator
	Tanks  []Tank      // by rising ID, with those off the field
	Shells []Shell
	Round  game.Round
	Vote   game.Vote

	// Events came due since the last View. Each is handed out once.
	Events []Event
	// Skipped says that time jumped since the last View, so trails and effects should start anew.
	Skipped bool

	Link Link
}

// Seconds returns the moment shown, as the waves take it.
func (v *View) Seconds() float64 { return v.Tick / tank.TickRate }

// Tank returns the tank with an id, or nil.
func (v *View) Tank(id game.TankID) *Tank {
	for i := range v.Tanks {
		if v.Tanks[i].ID == id {
			return &v.Tanks[i]
		}
	}
	return nil
}

// Snapshot fills a snapshot with the tanks as shown, for a pilot to drive by.
func (v *View) Snapshot(s *game.Snapshot) {
	*s = game.Snapshot{Tick: int64(v.Tick), Members: s.Members[:0], Round: v.Round, Vote: v.Vote}
	for i := range v.Tanks {
		s.Members = append(s.Members, v.Tanks[i].Member)
	}
}

// Tank is a tank to draw. The own tank is predicted and the rest are interpolated.
type Tank struct {
	game.Member           // as of the last whole tick; when Tank.Jumps changes, cut cameras and trails
	Pose        tank.Pose // smooth between ticks
}

// Shell is a shell to draw. All shells are in the arena.
type Shell struct {
	Owner              game.TankID
	Shot               tank.Shot
	Age                float32 // in ticks; Tuning.Flight gives earlier points, for a tracer
	Position, Velocity mgl32.Vec3
}

// EventKind says which fields of an Event count.
type EventKind int

const (
	Fired     EventKind = iota // Tank fired Shot; Position is the muzzle
	Struck                     // Tank's Shot met Surface at Position; on a tank, that is Victim
	Destroyed                  // Tank destroyed Victim, which stood at Position; follows its Struck
	Jumped                     // Tank came through a portal to Position in Dimension
	Spawned                    // Tank took the field at Position
	Said                       // Chat
)

// Event is something to show or sound once.
type Event struct {
	Kind         EventKind
	Tank, Victim game.TankID
	Dimension    world.Dimension
	Position     mgl32.Vec3
	Shot         tank.Shot
	Surface      world.Surface
	Hurt         bool // a Struck took health from its Victim
	Chat         game.Chat
}

// Link is the state of the connection. It is zero in a replay.
type Link struct {
	Lost  bool          // the server has gone quiet, and the client is trying to get back
	Ping  time.Duration // round trip
	Delay time.Duration // how long frames wait before they are shown
	Lag   time.Duration // by which the other tanks are shown behind the own one

	// SpectatorDelay is how far the server holds this client's frames back. In a match
	// younger than that, there is nothing to show yet.
	SpectatorDelay time.Duration

	// Running totals.
	Frames      int64
	Bytes       int64 // of payload received, maps aside
	Corrections int64 // of the own tank, by more than 0.1 unit
	Reconnects  int64
}

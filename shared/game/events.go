package game

import (
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// AgeSteps is the number of steps to a tick in an impact's age.
const AgeSteps = 16

// Impact ends a shell's flight.
type Impact struct {
	Shell   Shell
	Age     int32         // of the shell, in AgeSteps
	Surface world.Surface // Nothing if it flew for tank.ShellLife
	Victim  TankID        // the tank that it struck, if any
	Hurt    bool          // false against a shield or an ally
	Fatal   bool
}

// Ticks returns the shell's age when it struck.
func (i *Impact) Ticks() float32 { return float32(i.Age) / AgeSteps }

// Tick returns when the shell struck.
func (i *Impact) Tick() float64 { return float64(i.Shell.Tick) + float64(i.Ticks()) }

// MaxImpactAge is the age of a shell that met nothing.
const MaxImpactAge = tank.ShellLife * AgeSteps

// Chat is a line that someone said.
type Chat struct {
	From     TankID // Nobody for a spectator or the server
	Name     string // empty for the server
	Text     string
	TeamOnly bool // said to a side, or among spectators
}

// Events is what happened between two snapshots, in order.
type Events struct {
	Launches []Shell
	Impacts  []Impact
	Chats    []Chat
}

// Clear empties the lists, keeping their memory.
func (e *Events) Clear() {
	e.Launches, e.Impacts, e.Chats = e.Launches[:0], e.Impacts[:0], e.Chats[:0]
}

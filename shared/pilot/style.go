package pilot

import (
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// Style is a pilot's skill and temper.
type Style struct {
	Sight    float32 // units within which it notices a tank in view
	Range    float32 // units that it keeps from its target
	Throttle int32   // in a fight
	Dodge    float32 // chance of braking out of a shot's way
	Pack     int     // how many enemies close in on one player; the others only shoot in passing

	Scatter    float32    // of its aim, in radians
	Lead       float32    // the least share of the right lead that it gives a moving target
	Traverse   tank.Angle // the most that it turns the gun in a tick
	Reaction   int64      // ticks from noticing a target to the first shot
	Hesitation int64      // ticks that it waits with a loaded gun, on average

	Restless bool // it never rests its tracks, turret or trigger
}

// Busy is the style of load bots.
var Busy = Style{Sight: 300, Range: 90, Throttle: tank.FullAxis, Scatter: 0.008, Lead: 1, Traverse: 60, Restless: true}

// StyleOf returns how the server's tanks fight at a difficulty.
func StyleOf(difficulty game.Difficulty) Style {
	switch difficulty {
	case game.Easy:
		return Style{Sight: 190, Range: 115, Throttle: 55, Pack: 1, Scatter: 0.14, Lead: 0.2, Traverse: 22, Reaction: 90, Hesitation: 190}
	case game.Hard:
		return Style{Sight: 300, Range: 130, Throttle: 100, Dodge: 0.7, Pack: 2, Scatter: 0.03, Lead: 0.95, Traverse: 80, Reaction: 15, Hesitation: 45}
	}
	return Style{Sight: 230, Range: 145, Throttle: 92, Dodge: 0.15, Pack: 1, Scatter: 0.1, Lead: 0.6, Traverse: 40, Reaction: 50, Hesitation: 130}
}

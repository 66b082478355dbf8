package match

import (
	"time"

	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const (
	// aheadTicks is how early a command may come. Earlier ones are dropped.
	aheadTicks = 64
	// paceTicks is how often a player hears how early its commands are.
	paceTicks = 16
	// tapTicks is how long a late tap waits for the gun to swing to where it was aimed.
	tapTicks = 45
)

// commands turns a player's messages, however many and whenever they come, into exactly one input a tick.
type commands struct {
	ahead [aheadTicks]struct {
		tick  int64
		input tank.Input
	}
	current   tank.Input
	currentOf int64 // the tick that current was meant for
	freshAt   int64 // the tick from which it has been in use
	lag       int32

	tap      tank.Input // a press of fire that came too late for its tick
	tapUntil int64

	tightest wire.Pace
	pacedAt  int64
}

// add takes a message. The match has stepped to tick, and the message came untilFrame before the next frame is due.
func (c *commands) add(controls wire.Controls, tick int64, untilFrame time.Duration, state *tank.State) {
	slack := untilFrame + wire.TickTime(controls.Tick-tick-wire.FrameTicks)
	if c.tightest.Tick == 0 || slack < c.tightest.Slack {
		c.tightest = wire.Pace{Tick: controls.Tick, Slack: slack}
	}
	c.lag = controls.Lag
	for i, input := range controls.Commands {
		switch meant := controls.Tick - wire.FrameTicks + 1 + int64(i); {
		case meant > tick+aheadTicks || meant <= c.currentOf:
		case meant > tick:
			slot := &c.ahead[meant%aheadTicks]
			slot.tick, slot.input = meant, input
		default:
			// Late, as after a stall: it still says best what the player wants now.
			if input.Fire && state.Alive() && state.Reload <= 1 && c.tapUntil <= tick {
				c.tap, c.tapUntil = input, tick+tapTicks
			}
			c.current, c.currentOf, c.freshAt = input, meant, tick
		}
	}
}

// next returns the input for a tick.
func (c *commands) next(tick int64, state *tank.State, tuning *tank.Tuning) tank.Input {
	if slot := &c.ahead[tick%aheadTicks]; slot.tick == tick {
		c.current, c.currentOf, c.freshAt = slot.input, tick, tick
	} else if tick-c.freshAt > wire.RepeatTicks {
		c.current = c.current.Neutral()
	}
	input := c.current
	if tick <= c.tapUntil {
		swing := tank.AngleOf(tuning.TurretRate / tank.TickRate)
		yaw, pitch := (c.tap.AimYaw - state.AimYaw).Wrap(), c.tap.AimPitch-state.AimPitch
		input.AimYaw, input.AimPitch = c.tap.AimYaw, c.tap.AimPitch
		if input.Fire = max(yaw, -yaw, pitch, -pitch) <= swing; input.Fire {
			c.tapUntil = 0
		}
	}
	return input
}

// pace returns the report that is due after a tick, if one is.
func (c *commands) pace(tick int64) (pace wire.Pace, due bool) {
	if c.tightest.Tick == 0 || c.pacedAt != 0 && tick-c.pacedAt < paceTicks {
		return pace, false
	}
	pace, c.tightest, c.pacedAt = c.tightest, wire.Pace{}, tick
	return pace, true
}

package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// historyTicks covers the longest rewind, and the tick before it to blend from.
const historyTicks = tank.MaxRewind + 2

// history is where a tank has lately been, for the shells of players who saw it there.
type history struct {
	jumps  int32
	since  int64 // the first tick after its last jump
	places [historyTicks]place
}

type place struct {
	x, altitude, z int32
	yaw            tank.Angle
}

func (h *history) record(s *tank.State, tick int64) {
	if s.Jumps != h.jumps {
		h.jumps, h.since = s.Jumps, tick
	}
	h.places[tick%historyTicks] = place{s.X, s.Altitude, s.Z, s.Yaw}
}

// rewind returns a tank's position and yaw some ticks ago, but never from before its last jump.
// The position's y is its altitude, as tank.Settle takes it.
func (h *history) rewind(now int64, ticks float32) (position mgl32.Vec3, yaw float32) {
	ticks = min(ticks, float32(now-h.since))
	whole := int64(ticks)
	share := ticks - float32(whole)
	later, earlier := h.places[(now-whole)%historyTicks], h.places[max(now-whole-1, h.since)%historyTicks]
	blend := func(a, b int32) float32 { return (float32(a) + float32(b-a)*share) / tank.PositionSteps }
	if later.altitude == 0 {
		earlier.altitude = 0 // it has just landed, and 0 is not a height to blend with
	}
	position = mgl32.Vec3{blend(later.x, earlier.x), blend(later.altitude, earlier.altitude), blend(later.z, earlier.z)}
	return position, later.yaw.Radians() + (earlier.yaw-later.yaw).Wrap().Radians()*share
}

// sweep returns the share of the way at which a segment meets the tank as it was some ticks ago.
func (h *history) sweep(w *world.World, from, to mgl32.Vec3, now int64, ticks float32) (share float32, hit bool) {
	position, yaw := h.rewind(now, ticks)
	if max(mgl32.Abs(position[0]-to[0]), mgl32.Abs(position[2]-to[2])) > boxReach+to.Sub(from).Len() {
		return 0, false
	}
	pose := tank.Settle(w, world.Arena, position, tank.Seconds(now)-float64(ticks)/tank.TickRate)
	pose.Yaw = yaw
	return pose.HitBox().Sweep(from, to)
}

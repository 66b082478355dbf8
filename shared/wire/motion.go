package wire

import (
	"slices"

	"tankarena/shared/tank"
)

// A delta frame holds, for each tank, how its state misses a guess made from the frame
// before. The guess uses integers alone, so every machine makes the same one.

// trend is how a tank's state changed in the last frame.
type trend struct {
	speed            int32
	aimYaw, aimPitch tank.Angle
}

func trendOf(before, after *tank.State) trend {
	// Recoil and collisions do not go on, so the speed's trend is held to what an engine gives.
	const engine = 16
	return trend{
		speed:    min(max(after.Speed-before.Speed, -engine), engine),
		aimYaw:   (after.AimYaw - before.AimYaw).Wrap(),
		aimPitch: (after.AimPitch - before.AimPitch).Wrap(),
	}
}

const (
	motionFields = 7 // these change in most frames, and the others seldom
	allFields    = 15
)

// misses is how far each field of one tank is from its guess.
type misses struct {
	values  [allFields]int32
	next    int
	restore bool // whether settle sets the state from the values, or the values from the state
}

// settle relates a tank's state to the one before. It serves encoder and decoder alike,
// and each guess may use the fields that were settled before it.
func (m *misses) settle(s, before *tank.State, trend trend) {
	const turnResponse = 4 // how much the standard tuning changes Turn in a tick

	m.angle(&s.Turn, before.Turn)
	firstTurn := min(max(s.Turn, before.Turn-turnResponse), before.Turn+turnResponse)
	m.angle(&s.Yaw, before.Yaw+firstTurn+s.Turn)
	m.number(&s.Speed, before.Speed+trend.speed)
	firstYaw, firstSpeed := s.Yaw-s.Turn, (before.Speed+s.Speed)/2
	m.number(&s.X, before.X+stride(firstYaw, firstSpeed)+stride(s.Yaw, s.Speed))
	m.number(&s.Z, before.Z+stride(firstYaw+tank.FullTurn/4, firstSpeed)+stride(s.Yaw+tank.FullTurn/4, s.Speed))
	m.angle(&s.AimYaw, before.AimYaw+trend.aimYaw)
	m.angle(&s.AimPitch, before.AimPitch+trend.aimPitch)

	m.number(&s.Altitude, before.Altitude)
	m.number(&s.Health, before.Health)
	m.number((*int32)(&s.Dimension), int32(before.Dimension))
	m.number(&s.Jumps, before.Jumps)
	m.number(&s.Reload, max(before.Reload-FrameTicks, 0))
	m.number(&s.Shield, max(before.Shield-FrameTicks, 0))
	m.number(&s.Respawn, max(before.Respawn-FrameTicks, 0))
	m.number(&s.Shaken, max(before.Shaken-FrameTicks, 0))
}

func (m *misses) number(field *int32, guess int32) {
	if m.restore {
		*field = guess + m.values[m.next]
	} else {
		m.values[m.next] = *field - guess
	}
	m.next++
}

func (m *misses) angle(field *tank.Angle, guess tank.Angle) {
	if m.restore {
		*field = (guess + tank.Angle(m.values[m.next])).Wrap()
	} else {
		m.values[m.next] = int32((*field - guess).Wrap())
	}
	m.next++
}

// stride returns how far a tick at some speed moves a tank along x, by Bhaskara's rational sine.
func stride(yaw tank.Angle, speed int32) int32 {
	const half = tank.FullTurn / 2
	angle := int64(yaw.Wrap())
	size := max(angle, -angle)
	above := 16 * angle * (half - size) * int64(speed) * (tank.PositionSteps / tank.SpeedSteps)
	below := (5*half*half - 4*size*(half-size)) * tank.TickRate
	if above < 0 {
		return int32((above - below/2) / below)
	}
	return int32((above + below/2) / below)
}

func writeMotion(w *bitWriter, s, before *tank.State, trend trend) {
	var m misses
	m.settle(s, before, trend)
	missed := func(miss int32) bool { return miss != 0 }
	count := 0
	if slices.ContainsFunc(m.values[motionFields:], missed) {
		count = allFields
	} else if slices.ContainsFunc(m.values[:motionFields], missed) {
		count = motionFields
	}
	if w.flag(count > 0); count > 0 {
		w.flag(count == allFields)
	}
	for _, miss := range m.values[:count] {
		w.number(miss)
	}
}

func readMotion(r *bitReader, before *tank.State, trend trend) (s tank.State) {
	m := misses{restore: true}
	if r.flag() {
		count := motionFields
		if r.flag() {
			count = allFields
		}
		for i := range count {
			m.values[i] = r.number()
		}
	}
	m.settle(&s, before, trend)
	return s
}

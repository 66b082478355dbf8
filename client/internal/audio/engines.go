package audio

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets/sounds"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	maxEngines  = 6 // the nearest tanks are heard
	spareMotors = 4 // for tanks that fade in while others fade out
)

// motor is the running sound of one tank.
type motor struct {
	tank   game.TankID // Nobody while it is free
	effort float32     // 0 at idle and 1 at top speed
	revs   float32     // follows the effort, as a heavy engine would
	loops  [3]voice    // by Sound: engine, treads, wake
}

type engines [maxEngines + spareMotors]motor

type nearTank struct {
	*netplay.Tank
	heard hearing
}

// follow gives the motors to the tanks that are heard best.
func (pool *engines) follow(view *netplay.View, ears *listener) {
	var room [maxEngines + 1]nearTank
	nearest := room[:0]
	for i := range view.Tanks {
		t := &view.Tanks[i]
		heard := ears.hear(sounds.Engine, placeOf(t))
		if !t.Tank.Alive() || heard.loudness() < silent {
			continue
		}
		nearest = append(nearest, nearTank{t, heard})
		for at := len(nearest) - 1; at > 0 && outranks(nearest[at], nearest[at-1], view.Self); at-- {
			nearest[at], nearest[at-1] = nearest[at-1], nearest[at]
		}
		nearest = nearest[:min(len(nearest), maxEngines)]
	}

	pool.hush()
	for _, near := range nearest {
		if m := pool.motorFor(near.ID); m != nil {
			m.drive(near, &view.Setup.Tuning)
		}
	}
}

func outranks(a, b nearTank, self game.TankID) bool {
	return a.ID == self || b.ID != self && a.heard.loudness() > b.heard.loudness()
}

func placeOf(t *netplay.Tank) place { return place{t.Tank.Dimension, t.Pose.Position} }

// hush asks every motor to fade out.
func (pool *engines) hush() {
	for i := range pool {
		for j := range pool[i].loops {
			pool[i].loops[j].want.gain = [2]float32{}
		}
	}
}

// motorFor returns the tank's motor, or starts one. It returns nil if all are still fading.
func (pool *engines) motorFor(id game.TankID) *motor {
	if i := slices.IndexFunc(pool[:], func(m motor) bool { return m.tank == id }); i >= 0 {
		return &pool[i]
	}
	i := slices.IndexFunc(pool[:], func(m motor) bool { return m.tank == game.Nobody })
	if i < 0 {
		return nil
	}
	pool[i] = motor{tank: id}
	for sound := range pool[i].loops {
		// Each tank starts elsewhere in the loop, or two together would sound like one in a pipe.
		pool[i].loops[sound] = voice{sound: sounds.Sound(sound), cursor: float64(id) * 0.377 * sounds.Rate}
	}
	return &pool[i]
}

func (m *motor) drive(t nearTank, tuning *tank.Tuning) {
	state := &t.Tank.Tank
	speed := mgl32.Abs(float32(state.Speed)) / tank.SpeedSteps / max(tuning.TopSpeed, 1)
	turning := mgl32.Abs(state.Turn.Radians()) * tank.TickRate / max(tuning.TurnRate, 0.1)
	m.effort = unit(max(speed, 0.45*turning))

	var onLand, afloat float32
	if state.Dimension == world.Arena && state.Altitude == 0 {
		onLand, afloat = 1-t.Pose.Afloat, t.Pose.Afloat
	}
	shares := [...]float32{
		sounds.Engine: 0.6 + 0.4*m.effort,
		sounds.Treads: onLand * m.effort,
		sounds.Wake:   afloat * (0.25 + m.effort),
	}
	for sound, share := range shares {
		m.loops[sound].want = t.heard.times(share * balance[sound].level)
	}
}

func (pool *engines) mix(out *block, bank *sounds.Bank, volume float32) {
	for i := range pool {
		m := &pool[i]
		if m.tank == game.Nobody {
			continue
		}
		if gap := m.effort - m.revs; mgl32.Abs(gap) > silent {
			m.revs += gap * 0.015
		}
		character := 1 + 0.015*float32(m.tank*5%7-3) // no two neighbours are quite alike
		m.loops[sounds.Engine].pitch = (0.9 + 0.95*m.revs) * character
		m.loops[sounds.Treads].pitch = (0.6 + 0.6*m.revs) * character
		m.loops[sounds.Wake].pitch = (0.8 + 0.3*m.revs) * character
		sounding := false
		for sound := range m.loops {
			m.loops[sound].mix(out, bank[sound], volume)
			sounding = sounding || m.loops[sound].audible()
		}
		if !sounding && m.loops[sounds.Engine].want.loudness() == 0 {
			m.tank = game.Nobody
		}
	}
}

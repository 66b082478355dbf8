package netplay

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/tank"
)

const (
	// maxAhead is how far the own tank drives on without word from the server.
	maxAhead = 2 * tank.TickRate
	// keptCommands covers maxAhead.
	keptCommands = 128

	// noticeable is the size in units from which a correction is counted.
	noticeable = 0.1
	// tooFarToSmooth is the size from which it is shown at once.
	tooFarToSmooth = 30
	// smoothing is the time in which the drawn error falls to 1/e.
	smoothing = 100 * time.Millisecond
	// neighbourhood is the distance within which other tanks may be run into before the server's next word.
	neighbourhood = 50 * tank.PositionSteps
)

// predictor runs the own tank ahead of the server, with the commands that are on their way there.
type predictor struct {
	physics  *tank.Physics
	tick     int64 // of state
	state    tank.State
	commands [keptCommands]tank.Input // by tick

	confirmedTick int64
	confirmed     tank.State
	neighbours    []tank.State // as of confirmedTick

	// What the drawing adds to the state, to hide corrections.
	errorAt    mgl32.Vec3
	errorYaw   float32
	smoothedAt time.Duration
}

// command returns the slot for a tick's input.
func (p *predictor) command(tick int64) *tank.Input { return &p.commands[tick%keptCommands] }

// confirm restarts from the server's state and runs the later commands again.
// It reports whether that moved the tank noticeably.
func (p *predictor) confirm(physics *tank.Physics, now *game.Snapshot, own *game.Member) (corrected bool) {
	p.physics, p.confirmedTick, p.confirmed = physics, now.Tick, own.Tank
	p.neighbours = p.neighbours[:0]
	for i := range now.Members {
		other := &now.Members[i]
		dx, dz := other.Tank.X-own.Tank.X, other.Tank.Z-own.Tank.Z
		if other.ID != own.ID && max(dx, -dx, dz, -dz) < neighbourhood {
			p.neighbours = append(p.neighbours, other.Tank)
		}
	}

	before, wasAhead := p.state, p.tick >= now.Tick
	p.rerunTo(p.tick)
	if !wasAhead || before.Jumps != p.state.Jumps || !before.Alive() || !p.state.Alive() {
		p.errorAt, p.errorYaw = mgl32.Vec3{}, 0
		return false
	}
	moved := mgl32.Vec3{float32(before.X - p.state.X), 0, float32(before.Z - p.state.Z)}.Mul(1.0 / tank.PositionSteps)
	p.errorAt, p.errorYaw = p.errorAt.Add(moved), p.errorYaw+(before.Yaw-p.state.Yaw).Wrap().Radians()
	if p.errorAt.Len() > tooFarToSmooth {
		p.errorAt, p.errorYaw = mgl32.Vec3{}, 0
	}
	return moved.Len() > noticeable
}

// rerunTo predicts from the confirmed state to a tick that has a command already.
func (p *predictor) rerunTo(tick int64) {
	p.tick, p.state = p.confirmedTick, p.confirmed
	for tick = min(tick, p.confirmedTick+maxAhead); p.tick < tick; {
		p.advance(*p.command(p.tick + 1))
	}
}

// advance predicts one more tick. If the tank fires, it returns the shell, without an id or owner.
func (p *predictor) advance(input tank.Input) (shell game.Shell, fired bool) {
	p.tick++
	*p.command(p.tick) = input
	return p.step(&p.state, input, p.tick)
}

// step does to one tank what a tick of the server does.
func (p *predictor) step(state *tank.State, input tank.Input, tick int64) (shell game.Shell, fired bool) {
	if fired = p.physics.Step(state, input, tick); fired {
		pose := state.Pose(p.physics.World, tank.Seconds(tick))
		shell = game.Shell{Tick: tick, Shot: pose.Shot(), Blank: !state.InArena()}
	}
	p.physics.TouchPortals(state, tick)
	for _, other := range p.neighbours {
		// Their controls are unknown, so they are taken to roll straight on.
		distance := float32(other.Speed) / tank.SpeedSteps * float32(tick-p.confirmedTick) / tank.TickRate
		x, z := other.XZ()
		sin, cos := other.Yaw.Sincos()
		other.SetXZ(x+sin*distance, z+cos*distance)
		tank.Separate(state, &other)
	}
	return shell, fired
}

// stance returns the tank to draw, a share of the way into the next tick. That tick is
// played with the controls as they are now, so they show at once.
func (p *predictor) stance(now time.Duration, input tank.Input, share float32) stance {
	next := p.state
	p.step(&next, input, p.tick+1)
	s := between(&p.state, &next, share)

	fade := float32(math.Exp(-float64(max(now-p.smoothedAt, 0)) / float64(smoothing)))
	p.errorAt, p.errorYaw, p.smoothedAt = p.errorAt.Mul(fade), p.errorYaw*fade, now
	s.at, s.yaw = s.at.Add(p.errorAt), s.yaw+p.errorYaw
	return s
}

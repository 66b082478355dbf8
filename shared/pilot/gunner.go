package pilot

import (
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// gunner turns the gun and pulls the trigger.
type gunner struct {
	gunYaw, gunPitch   tank.Angle // as of the last thought
	yawRate, pitchRate tank.Angle // per tick since then

	tracking game.TankID // the target that the gun has caught up with

	// The next shot: when it may go, and the errors that it will have.
	prepared             bool
	fireAt               int64
	yawError, pitchError tank.Angle
	leadShare            float32

	lastMark spot    // where the target of the last shot stood
	zeroing  float32 // 0 to 1: how far the gunner has ranged in on a target that stays there
}

func (g *gunner) gunAfter(ticks int64) (yaw, pitch tank.Angle) {
	return (g.gunYaw + g.yawRate*tank.Angle(ticks)).Wrap(), min(max(g.gunPitch+g.pitchRate*tank.Angle(ticks), tank.MinPitch), tank.MaxPitch)
}

// shoot sets the gun turning toward where it should point at the next thought, and reports whether to fire.
func (p *Pilot) shoot(tick int64, own *tank.State, target *game.Member) bool {
	const steady = tank.FullTurn / 360 * 4 // the most that the gun may be behind its mark
	if target == nil {
		p.prepared = false
		p.scan(own)
		return p.style.Restless
	}
	if fired := p.controls.Fire && own.Reload > p.setup.Tuning.ReloadTicks-thinkTicks; fired || !p.prepared {
		p.prepare(tick+int64(own.Reload), spotOf(&target.Tank))
	}

	const horizon = float32(thinkTicks) / tank.TickRate
	then := tank.Seconds(tick + thinkTicks)
	shooter, mark := advanced(*own, horizon), advanced(target.Tank, horizon)
	mark.Speed = int32(float32(mark.Speed) * p.leadShare)
	pose := shooter.Pose(p.setup.World, then)
	solution := Lead(&p.setup.Physics, pose.Pivot(), &mark, then)

	yawOff := (solution.Yaw + p.yawError - p.gunYaw).Wrap()
	onTarget := p.tracking == target.ID && abs(yawOff-p.yawRate*thinkTicks) < steady
	p.turnGun(yawOff, solution.Pitch+p.pitchError-p.gunPitch)
	p.tracking = game.Nobody
	if abs(yawOff) <= p.style.Traverse*thinkTicks {
		p.tracking = target.ID
	}
	ready := tick >= p.fireAt && tick >= p.noticedAt+p.style.Reaction && target.Tank.Shield < thinkTicks
	return p.style.Restless || ready && onTarget && solution.Reaches
}

// prepare draws the delay and the errors of the next shot. The first shots are
// loose, which warns a player, and they tighten for as long as the target stays put.
func (p *Pilot) prepare(loadedAt int64, mark spot) {
	const passing = 4 // times slower, when it is another's turn
	hesitation := p.style.Hesitation
	if !p.engaged {
		hesitation *= passing
	}
	p.prepared, p.fireAt = true, loadedAt+hesitation/2+p.random.Int64N(hesitation+1)

	if p.zeroing += (1 - p.zeroing) * 0.62; !mark.within(p.lastMark, tank.Length) {
		p.zeroing = 0
	}
	scatter := p.style.Scatter * (1 - p.zeroing)
	p.lastMark = mark
	p.yawError = tank.AngleOf(float32(p.random.NormFloat64()) * scatter)
	p.pitchError = tank.AngleOf(float32(p.random.NormFloat64()) * scatter / 3)
	p.leadShare = p.style.Lead + (1-p.style.Lead)*min(1.5*p.random.Float32(), 1)
}

// scan moves the gun while there is nothing to aim at: to the front, or round and round if the pilot is restless.
func (p *Pilot) scan(own *tank.State) {
	const (
		restlessRate = 12
		slack        = tank.FullTurn / 12
	)
	p.tracking = game.Nobody
	off := (own.Yaw - p.gunYaw).Wrap()
	switch {
	case p.style.Restless:
		off = restlessRate * thinkTicks
	case abs(off) < slack/3 || abs(off) < slack && p.yawRate == 0:
		off = 0
	default:
		off = min(max(off, -slack/3), slack/3)
	}
	p.turnGun(off, -p.gunPitch)
}

// turnGun sets the rates that turn the gun by so much before the next thought.
func (p *Pilot) turnGun(yaw, pitch tank.Angle) {
	p.yawRate, p.pitchRate = p.rate(yaw, p.yawRate), p.rate(pitch, p.pitchRate)
	if p.style.Restless && p.yawRate == 0 {
		p.yawRate = 1
	}
}

// rate keeps the rate held if that comes near enough, since a steady gun costs no bytes.
func (p *Pilot) rate(turn, held tank.Angle) tank.Angle {
	const nearEnough = 9
	if abs(turn-held*thinkTicks) <= nearEnough {
		return held
	}
	rate := min((abs(turn)+thinkTicks/2)/thinkTicks, p.style.Traverse)
	if turn < 0 {
		return -rate
	}
	return rate
}

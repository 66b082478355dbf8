package wire

import (
	"errors"
	"fmt"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// No honest frame comes near these. They let all that is downstream of the decoder
// index by enum and do arithmetic without checks of its own.
const (
	maxTick       = 1 << 38 // 145 years, which still fits a time.Duration
	maxCoordinate = 1 << 13 // units
	maxCountdown  = 1 << 20
	maxShells     = 4096
	maxChats      = 1024 // in one frame
)

func within[T ~int32 | ~int64](v, low, high T) bool { return low <= v && v <= high }

func isTank[T ~int32](id T) bool { return within(id, 0, game.MaxTanks) }

// checkFrame checks what a frame holds for one tick only; checkSnapshot checks what lasts.
func checkFrame(f *pb.Frame, tick int64) error {
	if !within(tick, 0, maxTick) {
		return fmt.Errorf("the tick %d is out of range", tick)
	}
	if max(len(f.Launches), len(f.Impacts)) > maxShells || len(f.Chats) > maxChats {
		return errors.New("a frame holds too many events")
	}
	const far = maxCoordinate * tank.ShotSteps
	var fired [game.MaxTanks + 1]uint8
	for _, m := range f.Launches {
		placed := within(m.X, -far, far) && within(m.Y, -far, far) && within(m.Z, -far, far)
		if !placed || !isTank(m.Owner) || !within(m.Age, 0, 2*tank.ShellLife) {
			return fmt.Errorf("the launch of shell %d is out of range", m.Id)
		}
		// A client keeps each shot for seconds, and plots its own, so a flood of them would hang it.
		if fired[m.Owner]++; f.KeyTick == nil && fired[m.Owner] > FrameTicks {
			return fmt.Errorf("tank %d fired more than one shell a tick", m.Owner)
		}
	}
	for _, m := range f.Impacts {
		known := within(world.Surface(m.Surface), world.Nothing, world.OnTank)
		if !known || !isTank(m.Victim) || !within(m.Age, 0, game.MaxImpactAge) {
			return fmt.Errorf("the impact of shell %d is out of range", m.Shell)
		}
	}
	for _, m := range f.Chats {
		if !isTank(m.From) {
			return fmt.Errorf("a chat line is from tank %d", m.From)
		}
	}
	return nil
}

func checkSnapshot(s *game.Snapshot) error {
	if len(s.Shells) > maxShells {
		return errors.New("too many shells are in flight")
	}
	round, vote := &s.Round, &s.Vote
	if !isTank(round.Winner) || !within(round.WinnerTeam, game.NoTeam, game.Orange) {
		return errors.New("the round's winner is out of range")
	}
	if !isTank(vote.Caller) || !isTank(vote.Target) || !within(vote.Motion, game.NoVote, game.Kick) {
		return errors.New("the vote is out of range")
	}
	for i := range s.Members {
		m := &s.Members[i]
		if !within(m.Kind, game.Human, game.Enemy) || !within(m.Team, game.NoTeam, game.Orange) || !sane(&m.Tank) {
			return fmt.Errorf("tank %d is out of range", m.ID)
		}
	}
	return nil
}

func sane(s *tank.State) bool {
	const far, fast = maxCoordinate * tank.PositionSteps, maxCoordinate * tank.SpeedSteps
	return within(s.X, -far, far) && within(s.Z, -far, far) && within(s.Altitude, 0, far) &&
		within(s.Speed, -fast, fast) && within(s.Dimension, world.Arena, world.Mirror) &&
		min(s.Health, s.Reload, s.Shield, s.Respawn, s.Shaken) >= 0 &&
		max(s.Health, s.Reload, s.Shield, s.Respawn, s.Shaken) <= maxCountdown
}

package wire

import (
	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// The parts of a frame, to and from their protobuf messages. The put functions fill
// a message that the encoder reuses.

func putProfile(m *pb.Profile, p *game.Profile) {
	*m = pb.Profile{
		Id: int32(p.ID), Name: p.Name, Kind: pb.Kind(p.Kind), Team: pb.Team(p.Team),
		Score: p.Score, Wins: p.Wins, Kills: p.Kills, Deaths: p.Deaths, Away: p.Away,
	}
}

func profileFromWire(m *pb.Profile) game.Profile {
	return game.Profile{
		ID: game.TankID(m.GetId()), Name: CleanText(m.GetName()), Kind: game.Kind(m.GetKind()), Team: game.Team(m.GetTeam()),
		Score: m.GetScore(), Wins: m.GetWins(), Kills: m.GetKills(), Deaths: m.GetDeaths(), Away: m.GetAway(),
	}
}

func putTank(m *pb.Tank, member *game.Member, trend trend) {
	s, profile := &member.Tank, m.Profile
	if profile == nil {
		profile = new(pb.Profile)
	}
	putProfile(profile, &member.Profile)
	*m = pb.Tank{
		Profile: profile,
		X:       s.X, Z: s.Z, Altitude: s.Altitude, Speed: s.Speed,
		Yaw: int32(s.Yaw), Turn: int32(s.Turn), AimYaw: int32(s.AimYaw), AimPitch: int32(s.AimPitch),
		Health: s.Health, Dimension: int32(s.Dimension), Jumps: s.Jumps,
		Reload: s.Reload, Shield: s.Shield, Respawn: s.Respawn, Shaken: s.Shaken,
		SpeedTrend: trend.speed, AimYawTrend: int32(trend.aimYaw), AimPitchTrend: int32(trend.aimPitch),
	}
}

func tankFromWire(m *pb.Tank) (game.Member, trend) {
	state := tank.State{
		X: m.X, Z: m.Z, Altitude: m.Altitude, Speed: m.Speed,
		Yaw: angle(m.Yaw), Turn: angle(m.Turn), AimYaw: angle(m.AimYaw), AimPitch: angle(m.AimPitch),
		Health: m.Health, Dimension: world.Dimension(m.Dimension), Jumps: m.Jumps,
		Reload: m.Reload, Shield: m.Shield, Respawn: m.Respawn, Shaken: m.Shaken,
	}
	return game.Member{Profile: profileFromWire(m.Profile), Tank: state},
		trend{m.SpeedTrend, angle(m.AimYawTrend), angle(m.AimPitchTrend)}
}

func angle(steps int32) tank.Angle { return tank.Angle(steps).Wrap() }

func putLaunch(m *pb.Launch, s *game.Shell, frameTick int64) {
	*m = pb.Launch{
		Id: s.ID, Owner: int32(s.Owner), Age: int32(frameTick - s.Tick), Blank: s.Blank,
		X: s.Shot.Origin[0], Y: s.Shot.Origin[1], Z: s.Shot.Origin[2], Yaw: int32(s.Shot.Yaw), Pitch: int32(s.Shot.Pitch),
	}
}

func shellFromWire(m *pb.Launch, frameTick int64) game.Shell {
	return game.Shell{
		ID: m.Id, Owner: game.TankID(m.Owner), Tick: frameTick - int64(m.Age), Blank: m.Blank,
		Shot: tank.Shot{Origin: [3]int32{m.X, m.Y, m.Z}, Yaw: angle(m.Yaw), Pitch: angle(m.Pitch)},
	}
}

func putImpact(m *pb.Impact, i *game.Impact) {
	*m = pb.Impact{Shell: i.Shell.ID, Age: i.Age, Surface: pb.Surface(i.Surface), Victim: int32(i.Victim), Hurt: i.Hurt, Fatal: i.Fatal}
}

func impactFromWire(m *pb.Impact, shell game.Shell) game.Impact {
	return game.Impact{
		Shell: shell, Age: m.Age, Surface: world.Surface(m.Surface), Victim: game.TankID(m.Victim), Hurt: m.Hurt, Fatal: m.Fatal,
	}
}

func putRound(m *pb.Round, r *game.Round) {
	*m = pb.Round{
		Number: r.Number, Deadline: r.Deadline, NextAt: r.NextAt,
		Winner: int32(r.Winner), WinnerName: r.WinnerName, WinnerTeam: pb.Team(r.WinnerTeam),
	}
}

func roundFromWire(m *pb.Round) game.Round {
	return game.Round{
		Number: m.Number, Deadline: m.Deadline, NextAt: m.NextAt,
		Winner: game.TankID(m.Winner), WinnerName: CleanText(m.WinnerName), WinnerTeam: game.Team(m.WinnerTeam),
	}
}

func putVote(m *pb.Vote, v *game.Vote) {
	*m = pb.Vote{
		Motion: pb.Motion(v.Motion), Caller: int32(v.Caller), Target: int32(v.Target),
		Yes: v.Yes, No: v.No, Needed: v.Needed, Deadline: v.Deadline,
	}
}

func voteFromWire(m *pb.Vote) game.Vote {
	return game.Vote{
		Motion: game.Motion(m.Motion), Caller: game.TankID(m.Caller), Target: game.TankID(m.Target),
		Yes: m.Yes, No: m.No, Needed: m.Needed, Deadline: m.Deadline,
	}
}

func putChat(m *pb.Chat, c *game.Chat) {
	*m = pb.Chat{From: int32(c.From), Name: c.Name, Text: c.Text, TeamOnly: c.TeamOnly}
}

func chatFromWire(m *pb.Chat) game.Chat {
	return game.Chat{From: game.TankID(m.From), Name: CleanText(m.Name), Text: CleanText(m.Text), TeamOnly: m.TeamOnly}
}

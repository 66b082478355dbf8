package replay

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"testing"

	"tankarena/shared/wire"
)

// writeFormat1 spells out all that format 1 says of a frame. It names each field, so that
// what is added to the game later leaves the digest as it is.
func writeFormat1(w io.Writer, s *wire.Stream) {
	line := func(values ...any) { _, _ = fmt.Fprintf(w, "%#v\n", values) }
	if s.Key {
		m, r, t := s.Setup.World, s.Setup.Rules, s.Setup.Tuning
		line(s.Setup.Match, m.Name, m.Ground.Heights()[:], m.Sphere, m.ReturnPoint)
		for _, tree := range m.Trees {
			line(tree.Position, tree.Yaw)
		}
		line(r.Mode, r.Difficulty, r.WinScore, r.TimeLimit, r.MaxPlayers, r.Enemies, r.Bots, r.PortalKeys)
		line(t.TopSpeed, t.ShellSpeed, t.ShellGravity, t.Health, t.Damage, t.ReloadTicks, t.RespawnTicks)
	}
	r, v := s.Snapshot.Round, s.Snapshot.Vote
	line(s.Snapshot.Tick, r.Number, r.Deadline, r.NextAt, r.Winner, r.WinnerName, r.WinnerTeam)
	line(v.Motion, v.Caller, v.Target, v.Yes, v.No, v.Needed, v.Deadline)
	for _, m := range s.Snapshot.Members {
		t := m.Tank
		line(m.ID, m.Name, m.Kind, m.Team, m.Score, m.Wins, m.Kills, m.Deaths, m.Away)
		line(t.X, t.Z, t.Altitude, t.Speed, t.Yaw, t.Turn, t.AimYaw, t.AimPitch)
		line(t.Health, t.Dimension, t.Jumps, t.Reload, t.Shield, t.Respawn, t.Shaken)
	}
	for _, shell := range slices.Concat(s.Snapshot.Shells, s.Events.Launches) {
		line(shell.ID, shell.Owner, shell.Tick, shell.Shot.Origin, shell.Shot.Yaw, shell.Shot.Pitch, shell.Blank)
	}
	for _, i := range s.Events.Impacts {
		line(i.Shell.ID, i.Age, i.Surface, i.Victim, i.Hurt, i.Fatal)
	}
	for _, c := range s.Events.Chats {
		line(c.From, c.Name, c.Text, c.TeamOnly)
	}
}

// The file is 20 s of a real match with kills, a win, chat, a vote, both portals and a
// player who leaves. The digest is of what a live spectator decoded at the time. Never
// remake either: if this fails, players' replays have stopped working. A change to the
// frames needs a new Version, and a way to go on reading this one.
func TestFormat1StillPlays(t *testing.T) {
	r, err := Open("testdata/format1" + Extension)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	digest := sha256.New()
	for range r.Frames {
		writeFormat1(digest, &r.Stream)
		if err := r.Next(); err != nil && r.Frame < r.Frames-1 {
			t.Fatal(err)
		}
	}
	const want = "9e344d38b91581d7638068f9db29592b97e2eded1bd9aa84c04834025ea7604c"
	if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
		t.Errorf("the digest of its %d frames is %s", r.Frames, got)
	}

	if err := r.Seek(451); err != nil || r.Stream.Snapshot.Tick != 904 || !r.Finished || r.Version != 1 {
		t.Errorf("frame 451 is tick %d (%v), in %+v", r.Stream.Snapshot.Tick, err, r.Contents)
	}
	if want := []Mark{{200, 2}, {236, 2}, {341, 2}, {416, 6}, {417, 1}, {480, 1}, {483, 2}, {488, 2}, {564, 1}}; !slices.Equal(r.Marks, want) {
		t.Errorf("the marks are %v", r.Marks)
	}
}

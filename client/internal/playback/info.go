package playback

import (
	"time"

	"tankarena/shared/game"
)

// Info describes a replay, as `tankarena replay --info` prints it in JSON.
type Info struct {
	Seconds  float64   `json:"seconds"`
	Frames   int       `json:"frames"`
	Format   int       `json:"format"`
	Started  time.Time `json:"started"`
	Finished bool      `json:"finished"` // false if it was cut short, or is still being recorded

	Match string    `json:"match"`
	Map   string    `json:"map"` // the first
	Mode  game.Mode `json:"mode"`

	// As at the last frame.
	Round   int32        `json:"round"`
	Players []PlayerInfo `json:"players"`
}

// PlayerInfo is a line of the scoreboard.
type PlayerInfo struct {
	Name   string `json:"name"`
	Score  int32  `json:"score"`
	Wins   int32  `json:"wins"`
	Kills  int32  `json:"kills"`
	Deaths int32  `json:"deaths"`
}

// ReadInfo checks a whole file, and describes it.
func ReadInfo(path string) (Info, error) {
	p, err := Open(path)
	if err != nil {
		return Info{}, err
	}
	defer p.Close()
	r, setup := p.reader, p.reader.Stream.Setup
	if err := r.Seek(r.Frames); err != nil {
		return Info{}, err
	}
	info := Info{
		Seconds: p.Length(), Frames: r.Frames, Format: r.Version, Started: r.Started.UTC(), Finished: r.Finished,
		Match: setup.Match, Map: setup.World.Name, Mode: setup.Rules.Mode,
		Round: r.Stream.Snapshot.Round.Number, Players: []PlayerInfo{},
	}
	for _, m := range r.Stream.Snapshot.Members {
		if m.Kind != game.Enemy {
			info.Players = append(info.Players, PlayerInfo{m.Name, m.Score, m.Wins, m.Kills, m.Deaths})
		}
	}
	return info, nil
}

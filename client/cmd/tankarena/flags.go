package main

import (
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"
	"time"

	"tankarena/client/internal/app"
	"tankarena/client/internal/session"
	"tankarena/shared/game"
)

type pictureFlags struct {
	Size    size    `placeholder:"WxH" help:"The picture's size in pixels (default 1280x720)."`
	Quality *string `enum:"low,medium,high,reference" placeholder:"LEVEL" help:"low, medium, high or reference (default: what suits the GPU)."`
}

func (f *pictureFlags) picture() app.Picture {
	picture := app.Picture{Size: image.Point(f.Size)}
	if f.Quality != nil {
		picture.Quality = *f.Quality
	}
	return picture
}

type size image.Point

// maxSide is the largest picture that every OpenGL 4.1 card has the memory for.
const maxSide = 8192

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(string(text)), "x")
	s.X, _ = strconv.Atoi(width)
	s.Y, _ = strconv.Atoi(height)
	if min(s.X, s.Y) < 1 || max(s.X, s.Y) > maxSide {
		return fmt.Errorf("%q is not a size such as 1280x720, with sides from 1 to %d", text, maxSide)
	}
	return nil
}

type nameFlag struct {
	Name string `help:"Your name (default: the one in the settings)."`
}

type visitFlags struct {
	Address string `arg:"" name:"addr" help:"The server: a host, host:port or ws:// URL."`
	nameFlag
	Match    string `help:"The match to go to, rather than the fullest with room."`
	Password string `env:"TANKARENA_PASSWORD" help:"The match's password."`
}

func (f *visitFlags) plan(spectate bool) *session.Plan {
	return &session.Plan{Address: f.Address, Name: f.Name, Match: f.Match, Password: f.Password, Spectate: spectate}
}

type matchFlags struct {
	nameFlag
	Mode       game.Mode       `default:"ffa" help:"ffa, teams or coop."`
	Difficulty game.Difficulty `default:"normal" help:"easy, normal or hard."`
	WinScore   int32           `default:"200" help:"Points that win a round."`
	TimeLimit  time.Duration   `default:"0s" help:"The length of a round, such as 5m; 0 is no limit."`
	Enemies    int32           `default:"8" help:"Tanks that the server drives against everyone."`
	Bots       int32           `default:"0" help:"Fill empty seats with bots up to this many players."`
	MaxPlayers int32           `default:"16" help:"Players in the match, up to 128."`
	PortalKeys bool            `default:"true" negatable:"" help:"Let F6 and F7 move players to and from the mirror room."`
	Map        []string        `sep:"none" help:"${maps}, or a PNG or JPEG height map. Several make a rotation."`
	Seed       uint64          `default:"1" help:"Shapes the built-in maps."`
}

func (f *matchFlags) plan() *session.Plan {
	hosting := session.Solo()
	hosting.Seed = f.Seed
	hosting.Rules = game.Rules{
		Mode: f.Mode, Difficulty: f.Difficulty, WinScore: f.WinScore, PortalKeys: f.PortalKeys,
		MaxPlayers: f.MaxPlayers, Enemies: f.Enemies, Bots: f.Bots,
		TimeLimit: int32(min(max((f.TimeLimit+time.Second-1)/time.Second, -1), 1e9)),
	}
	for _, name := range f.Map {
		if _, err := os.Stat(name); err == nil { // a file's name may have commas in it
			hosting.Maps = append(hosting.Maps, name)
		} else {
			hosting.Maps = append(hosting.Maps, strings.Split(name, ",")...)
		}
	}
	return &session.Plan{Hosting: &hosting, Name: f.Name}
}

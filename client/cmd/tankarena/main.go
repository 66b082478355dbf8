// Tankarena is the game: its menu, and a command for each way of going straight to a match.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"tankarena/client/internal/showcase"
	"tankarena/shared/build"
	"tankarena/shared/maps"
	"tankarena/shared/wire"
)

type commandLine struct {
	Menu     menuCommand     `cmd:"" default:"withargs" help:"Open the menu. This is what happens without a command."`
	Play     playCommand     `cmd:"" help:"Play at once, on a server that only this machine can reach."`
	Host     hostCommand     `cmd:"" help:"Play on a server that others can join."`
	Join     joinCommand     `cmd:"" help:"Play on a server."`
	Spectate spectateCommand `cmd:"" help:"Watch a match on a server."`
	Replay   replayCommand   `cmd:"" help:"Watch a recorded match."`
	Shot     shotCommand     `cmd:"" help:"Save a picture of a scripted match."`
	Bench    benchCommand    `cmd:"" help:"Time the frames of a scripted match."`

	pictureFlags
	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	var line commandLine
	command := kong.Parse(&line,
		kong.Name("tankarena"),
		kong.Description("A multiplayer tank game on a snowy island."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{
			"version": "tankarena " + build.Version,
			"scenes":  strings.Join(showcase.Names, ","),
			"maps":    strings.Join(maps.Names, ", "),
			"port":    fmt.Sprint(wire.DefaultPort),
		},
	)
	command.FatalIfErrorf(command.Run(line.picture()))
}

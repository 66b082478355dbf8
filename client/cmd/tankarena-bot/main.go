// Tankarena-bot runs headless players and spectators on the game's own network code,
// to load a server or to try a bad link.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"tankarena/client/badlink"
	"tankarena/shared/build"
)

// maxClients, of each kind, leaves every one a port of its own to connect from.
const maxClients = 10_000

type options struct {
	Address    string        `arg:"" help:"The server: a host, host:port or ws:// URL."`
	Players    *int          `placeholder:"N" help:"Players, who drive, aim and fire all the time (default 1, or 0 with --spectators)."`
	Spectators int           `placeholder:"N" help:"Spectators."`
	Name       string        `default:"Robot" help:"Their name. The server numbers it."`
	Match      string        `help:"The match to join, rather than the fullest with room."`
	Password   string        `env:"TANKARENA_PASSWORD" help:"The match's password."`
	Duration   time.Duration `placeholder:"10s" help:"How long to play once all have joined (default: until interrupted)."`
	JSON       bool          `help:"Print the figures as JSON."`

	RTT    time.Duration `placeholder:"150ms" help:"Add this round trip."`
	Jitter time.Duration `placeholder:"30ms" help:"Vary each direction's delay by this much, up or down."`
	Stall  time.Duration `placeholder:"500ms" help:"Let nothing through for this long, every 10 s."`

	Version kong.VersionFlag `help:"Print the version."`
}

// players is the number asked for, or the default.
func (o *options) players() int {
	switch {
	case o.Players != nil:
		return *o.Players
	case o.Spectators > 0:
		return 0
	}
	return 1
}

// Validate is called by kong.
func (o *options) Validate() error {
	switch {
	case min(o.players(), o.Spectators) < 0 || max(o.players(), o.Spectators) > maxClients || o.players()+o.Spectators == 0:
		return fmt.Errorf("--players and --spectators must be from 0 to %d, and one must be above 0", maxClients)
	case min(o.Duration, o.RTT, o.Jitter, o.Stall) < 0:
		return errors.New("a time cannot be negative")
	case o.Stall >= badlink.StallEvery:
		return fmt.Errorf("--stall must be under %s, the time between stalls", badlink.StallEvery)
	}
	return nil
}

func main() {
	var o options
	command := kong.Parse(&o,
		kong.Name("tankarena-bot"),
		kong.Description("Headless Tank Arena clients, to load a server or to try a bad link."),
		kong.Vars{"version": "tankarena-bot " + build.Version},
	)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	report, err := run(ctx, &o)
	if report != nil {
		err = errors.Join(err, report.print(os.Stdout, o.JSON))
	}
	command.FatalIfErrorf(err)
}

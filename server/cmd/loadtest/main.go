// Loadtest measures bin/tankarena-server under load from bin/tankarena-bot, on loopback.
// It is behind "make bench" and "make soak", and is run from the repository's root.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

func main() {
	var commands struct {
		Bench benchCommand `cmd:"" help:"Print the server's cost under each load."`
		Soak  soakCommand  `cmd:"" help:"Check that churn, stalls and rubbish leave the server and its good clients unharmed."`
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(&commands, kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}

package main

import (
	"context"
	"net/netip"
	"strconv"
	"time"

	"tankarena/client/internal/session"
	"tankarena/server"
	"tankarena/server/lan"
)

// startServer runs a server of one match in this process.
func startServer(hosting session.Hosting, now func() time.Duration) (*session.Server, error) {
	options := server.DefaultOptions()
	options.MatchOptions = server.MatchOptions{Rules: hosting.Rules, Maps: hosting.Maps, Seed: hosting.Seed, Password: hosting.Password}
	options.MaxMatches, options.Host, options.Now = 1, hosting.Host, now
	game, err := server.New(options)
	if err != nil {
		return nil, err
	}
	listener, err := server.Listen(hosting.Listen)
	if err != nil {
		return nil, err
	}

	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = game.Serve(ctx, listener) // if it fails, the host hears of it as every player does
	}()
	started := &session.Server{Stop: func() { cancel(); <-stopped }}
	for _, at := range server.Addresses(listener.Addr()) {
		started.Address = at.String() // the last is loopback, if it listens there
		started.Invites = append(started.Invites, invite(at, hosting.Password != ""))
	}
	if hosting.Announce {
		started.Warning = lan.Announce(ctx, hosting.Host+"’s game", listener.Addr(), false)
	}
	return started, nil
}

// invite returns the command that joins a server. It never holds the password itself.
func invite(at netip.AddrPort, locked bool) string {
	command := "tankarena join " + at.String()
	if at.Addr().Is6() {
		command = "tankarena join " + strconv.Quote(at.String()) // or a shell takes the brackets for a pattern
	}
	if locked {
		command += " --password " + session.PasswordBlank
	}
	return command
}

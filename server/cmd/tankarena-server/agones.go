package main

import (
	"context"
	"os"

	"tankarena/server/internal/admin"
	"tankarena/server/internal/agones"
)

// findAgones returns nil outside an Agones GameServer.
func findAgones() (*agones.Sidecar, error) {
	if port := os.Getenv(agones.PortVariable); port != "" {
		return agones.NewSidecar(port)
	}
	return nil, nil
}

// joinFleet keeps Agones informed until leave is called, which reports whether Agones will now end the process.
func (p *process) joinFleet(sidecar *agones.Sidecar) (leave func() bool) {
	if sidecar == nil {
		return func() bool { return false }
	}
	lifecycle := agones.Lifecycle{Sidecar: sidecar, Retire: p.drain, Log: p.log, Load: func() agones.Load {
		players, spectators := admin.Count(p.server.Matches())
		return agones.Load{Players: players, Spectators: spectators, Seats: p.Seats(), Draining: p.draining.Err() != nil}
	}}
	ctx, cancel := context.WithCancel(context.Background())
	left := make(chan error)
	go func() { left <- lifecycle.Run(ctx) }()
	return func() bool {
		cancel()
		err := <-left
		if err != nil {
			p.log.Warn("Agones was not told of the shutdown", "error", err)
		}
		return err == nil
	}
}

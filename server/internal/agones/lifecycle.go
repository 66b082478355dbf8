package agones

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

const (
	period = time.Second

	// An allocated server that stands empty this long gives its place back to the fleet.
	// It is longer than a seat is held for a player who lost the link.
	idleLimit = 2 * time.Minute
)

// Load is how busy the game server is.
type Load struct {
	Players, Spectators int
	Seats               int  // players that it can hold
	Draining            bool // it takes nobody new
}

type counter struct{ count, capacity int }

// Lifecycle keeps Agones informed.
type Lifecycle struct {
	Sidecar *Sidecar
	Load    func() Load
	Retire  func() // called when the server has stood idle; it should end Run's context
	Log     *slog.Logger

	ready, allocated bool
	reported         counter
	idle             time.Duration
	failing          bool
}

// Run reports until ctx ends, then asks Agones to remove the server.
// The sidecar may start after us or restart, so every call is tried again until it works.
func (l *Lifecycle) Run(ctx context.Context) error {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for ctx.Err() == nil {
		err := l.step(ctx)
		if err != nil && !l.failing && ctx.Err() == nil {
			l.Log.Warn("a call to Agones failed and will be repeated", "error", err)
		}
		l.failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	return l.Sidecar.post(context.WithoutCancel(ctx), "shutdown")
}

func (l *Lifecycle) step(ctx context.Context) error {
	load := l.Load()
	if err := l.Sidecar.post(ctx, "health"); err != nil {
		return err
	}
	return errors.Join(l.reportPlayers(ctx, load), l.advance(ctx, load))
}

func (l *Lifecycle) reportPlayers(ctx context.Context, load Load) error {
	players := counter{count: load.Players, capacity: max(load.Seats, load.Players)}
	if load.Draining {
		players.capacity = load.Players // no room, so that allocations pass this server by
	}
	if players == l.reported {
		return nil
	}
	if players.capacity != l.reported.capacity {
		if err := l.Sidecar.setCounter(ctx, "capacity", players.capacity); err != nil {
			return err
		}
	}
	if err := l.Sidecar.setCounter(ctx, "count", players.count); err != nil {
		return err
	}
	l.reported = players
	return nil
}

// advance moves from starting to ready, allocated and retired.
func (l *Lifecycle) advance(ctx context.Context, load Load) (err error) {
	inUse := load.Players+load.Spectators > 0
	switch {
	case !l.ready:
		err = l.Sidecar.post(ctx, "ready")
		l.ready = err == nil
	case !l.allocated:
		// The state is read back because a call only queues the change, and because
		// a GameServerAllocation can claim the server for a player who never comes.
		if l.allocated, err = l.Sidecar.isAllocated(ctx); inUse && !l.allocated {
			err = l.Sidecar.post(ctx, "allocate") // or a fleet update would delete it under its players
		}
	case inUse:
		l.idle = 0
	default:
		if l.idle += period; l.idle == idleLimit {
			l.Log.Info("nobody has been here for a while, so the server goes back to its fleet")
			l.Retire()
		}
	}
	return err
}

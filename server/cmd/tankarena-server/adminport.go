package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"tankarena/server"
	"tankarena/server/internal/admin"
)

// lastAnswersTimeout is how long a stalled admin call can hold up the exit.
const lastAnswersTimeout = 3 * time.Second

// openAdminPort serves the admin port, if one is asked for. The function that it returns waits for the
// calls under way: a drain can be over before its own answer has been written.
func (p *process) openAdminPort() (closePort func(), err error) {
	if p.AdminListen == "" {
		return func() {}, nil
	}
	token, err := adminToken(p.Config, admin.EnsureToken)
	if err != nil {
		return nil, fmt.Errorf("%w; set state-dir to a folder that the server may write to, or set admin-token", err)
	}
	listener, err := server.Listen(string(p.AdminListen))
	if err != nil {
		return nil, p.Blame("admin-listen", err)
	}
	port := admin.Port{
		Token: token, Matches: p.server.Matches(), Hub: p.server.Hub(), Seed: p.Seed, Bans: p.bans, IsProxy: p.server.IsProxy,
		Drain: p.drain, Draining: func() bool { return p.draining.Err() != nil },
		Metrics: p.metrics.Handler(p.server), Started: time.Now(), Log: p.log,
	}
	calls, endProfiles := context.WithCancel(context.Background())
	web := &http.Server{
		Handler: port.Handler(), ReadTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 8 << 10,
		WriteTimeout: time.Minute, ErrorLog: slog.NewLogLogger(p.log.Handler(), slog.LevelDebug),
		BaseContext: func(net.Listener) context.Context { return calls },
	}
	go func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			p.log.Error("the admin port has closed", "error", err)
		}
	}()

	p.log.Info("admin port open", "address", listener.Addr().String())
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		p.log.Warn("the admin port is not encrypted: keep it on a private network")
	}
	if len(token) < 16 {
		p.log.Warn("the admin token is short enough to guess: leave it unset to get a random one")
	}
	return func() {
		endProfiles() // pprof sends what it has so far
		ctx, cancel := context.WithTimeout(context.Background(), lastAnswersTimeout)
		defer cancel()
		_ = web.Shutdown(ctx)
	}, nil
}

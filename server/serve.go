package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"tankarena/server/internal/conn"
	"tankarena/server/internal/gate"
)

// Serve runs the server on a listener until the context ends, and closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:        s.Handler(),
		ReadTimeout:    conn.HelloTimeout,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 8 << 10,
		ConnState:      s.limitPlainConnections(),
		ErrorLog:       slog.NewLogLogger(s.options.Log.Handler(), slog.LevelDebug), // port scans, mostly
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	served := make(chan error, 1)
	go func() {
		defer cancel()
		served <- web.Serve(listener)
	}()
	runErr := s.Run(ctx)
	_ = web.Close()
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return cmp.Or(runErr, err)
	}
	return runErr
}

// limitPlainConnections bounds the connections that are not, or not yet, WebSockets.
// One past the limit is closed unanswered, as it may never send a request.
func (s *Server) limitPlainConnections() func(net.Conn, http.ConnState) {
	// Twice the limits leaves a crowd that arrives at once room to be refused with a reason.
	plain := gate.New(2*s.options.MaxConnections+16, 2*s.options.MaxPerAddress)
	var counted sync.Map // net.Conn to netip.Addr
	return func(c net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			peer, _ := netip.ParseAddrPort(c.RemoteAddr().String())
			if from := peer.Addr().Unmap().WithZone(""); s.options.Proxies.Contains(from) {
				return
			} else if plain.Enter(from) == nil {
				counted.Store(c, from)
			} else {
				_ = c.Close()
			}
		case http.StateHijacked, http.StateClosed:
			if from, ok := counted.LoadAndDelete(c); ok {
				plain.Exit(from.(netip.Addr))
			}
		}
	}
}

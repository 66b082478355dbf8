// Package server is the Tank Arena server as a library: make one with New or NewRelay,
// then either Serve it, or mount its Handler and Run it.
package server

import (
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"tankarena/server/internal/conn"
	"tankarena/server/internal/feed"
	"tankarena/server/internal/gate"
	"tankarena/server/internal/match"
	"tankarena/server/internal/relay"
	"tankarena/server/internal/web"
	"tankarena/shared/wire"
)

// Matches are a server's, or the one of a relay, as their host sees them. An empty name means all.
type Matches interface {
	Status() []match.Status
	Say(match, text string) error
	Kick(match string, pick func(match.ClientStatus) bool, goodbye *wire.Goodbye) ([]match.ClientStatus, error)
}

type host interface {
	feed.Host
	Matches
}

// Server hosts matches, or relays one.
type Server struct {
	options Options
	host    host
	hub     *match.Hub // nil in a relay
	run     func(context.Context) error

	gate    *gate.Gate
	guesses *gate.Guesses
	traffic conn.Traffic

	unlistedProxy atomic.Value // a netip.Addr

	stopped context.Context // ends when Run's does
	stop    context.CancelFunc
	mu      sync.Mutex // orders new connections against stop
	serving sync.WaitGroup
}

// New checks the options and loads the maps.
func New(options Options) (*Server, error) {
	s, err := newServer(options)
	if err != nil {
		return nil, err
	}
	hubOptions, err := s.options.hubOptions()
	if err != nil {
		return nil, err
	}
	s.hub = match.NewHub(hubOptions)
	s.host = s.hub
	s.run = func(ctx context.Context) error {
		s.hub.Run(ctx)
		return nil
	}
	return s, nil
}

// NewRelay connects to another server or relay, to show one of its matches; an empty name
// takes the fullest. Options.Password opens that match, and guards the relay in turn.
func NewRelay(ctx context.Context, source, matchName string, options Options) (*Server, error) {
	s, err := newServer(options)
	if err != nil {
		return nil, err
	}
	address, err := wire.ParseAddress(source)
	if err != nil {
		return nil, err
	}
	r, err := relay.Connect(ctx, address, matchName, options.Password, options.SpectatorDelay, s.options.Log)
	if err != nil {
		return nil, err
	}
	s.host, s.run = r, r.Run
	return s, nil
}

func newServer(options Options) (*Server, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	s := &Server{options: options, gate: gate.New(options.MaxConnections, options.MaxPerAddress), guesses: gate.NewGuesses(options.Now)}
	s.gate.LimitArrivals(options.Now)
	s.stopped, s.stop = context.WithCancel(context.Background())
	return s, nil
}

// Handler returns the game port.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /ws", s.serveSocket)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.Handle("/", web.Handler(web.Options{
		Matches: s.host, Relay: s.hub == nil, Guesses: s.guesses,
		Client: s.options.Proxies.Client, Admit: s.options.Admit, MaxPerAddress: s.options.MaxPerAddress,
	}))
	return mux
}

// Run plays the matches until the context ends. It returns once every client has been told.
// Only a relay fails, by losing its source.
func (s *Server) Run(ctx context.Context) error {
	err := s.run(ctx)
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.serving.Wait()
	return err
}

// Matches returns what a server and a relay both let their host see and do.
func (s *Server) Matches() Matches { return s.host }

// Hub returns the matches, to administer them, or to Step them by hand instead of Run. A relay has none.
func (s *Server) Hub() *match.Hub { return s.hub }

// Connections returns how many WebSockets are open.
func (s *Server) Connections() int { return s.gate.Connections() }

// Traffic returns the bytes that have passed through the WebSockets.
func (s *Server) Traffic() (received, sent int64) {
	return s.traffic.Received.Load(), s.traffic.Sent.Load()
}

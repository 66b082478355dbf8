// Package web serves the page at /, its live view, and the list of matches. See docs/web.md.
package web

import (
	"embed"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/server/internal/gate"
	"tankarena/shared/wire"
)

// MaxViewers is how many live views a server feeds at once.
const MaxViewers = 512

// writeTimeout is how long a client may take to accept one write.
const writeTimeout = 10 * time.Second

// The page may run only its own scripts, none of which can turn text into markup.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

//go:embed static
var files embed.FS

// Options are what the web view shares with the game's own socket.
type Options struct {
	Matches       feed.Directory
	Relay         bool // the matches are another server's, and have no seats here
	Guesses       *gate.Guesses
	Client        func(*http.Request) netip.Addr
	Admit         func(netip.Addr) error // nil, or refuses a banned address
	MaxPerAddress int                    // live views; 0 is no limit
}

type site struct {
	Options
	viewers    *gate.Gate
	broadcasts broadcasts
	pictures   pictures
}

// Handler returns the handler to mount at /. Its live views end with their matches.
func Handler(options Options) http.Handler {
	s := &site{Options: options, viewers: gate.New(MaxViewers, options.MaxPerAddress)}
	s.broadcasts.byChannel = map[*feed.Channel]*broadcast{}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, "static/index.html") })
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.HandleFunc("GET /api/matches", s.serveMatches)
	mux.HandleFunc("GET /api/map", s.guarded(s.servePicture))
	mux.HandleFunc("GET /api/live", s.guarded(s.serveLive))

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		setWriteDeadline(w, time.Now().Add(writeTimeout))
		if err := s.checkBan(s.Client(r)); err != nil {
			w.Header().Set(wire.CauseHeader, strconv.Itoa(int(pb.Cause_CAUSE_BANNED)))
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func (s *site) checkBan(from netip.Addr) error {
	if s.Admit == nil {
		return nil
	}
	return s.Admit(from)
}

func setWriteDeadline(w http.ResponseWriter, deadline time.Time) {
	_ = http.NewResponseController(w).SetWriteDeadline(deadline) // it fails on a closed socket, as the write then does
}

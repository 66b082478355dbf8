// Package admin is the admin port and its client: commands and pprof behind a token, and open metrics.
package admin

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"strings"
	"time"

	"tankarena/server"
	"tankarena/server/internal/bans"
	"tankarena/server/internal/feed"
	"tankarena/server/internal/match"
)

const maxRequest = 8 << 10

// Port is what the commands act on.
type Port struct {
	Token    string
	Matches  server.Matches
	Hub      *match.Hub // nil in a relay
	Seed     uint64     // for a map that is asked for without one
	Bans     *bans.List
	IsProxy  func(netip.Addr) bool
	Drain    func()
	Draining func() bool
	Metrics  http.Handler
	Started  time.Time
	Log      *slog.Logger
}

// Request holds the arguments of any command.
type Request struct {
	Match  string  `json:"match,omitempty"`
	Text   string  `json:"text,omitempty"`   // say
	Target string  `json:"target,omitempty"` // kick, ban, unban
	Reason string  `json:"reason,omitempty"` // kick, ban
	For    string  `json:"for,omitempty"`    // ban
	Map    string  `json:"map,omitempty"`
	Seed   *uint64 `json:"seed,omitempty"` // map
}

// Handler returns the admin port. All but /metrics is behind the token, so a new route cannot be left open.
func (p *Port) Handler() http.Handler {
	private := http.NewServeMux()
	private.HandleFunc("GET /status", p.serveStatus)
	for name, command := range map[string]func(Request) (string, error){
		"say": p.say, "kick": p.kick, "ban": p.ban, "unban": p.unban, "map": p.changeMap, "restart": p.restart, "drain": p.drain,
	} {
		private.Handle("POST /"+name, p.serveCommand(name, command))
	}
	// There is no /debug/pprof/cmdline, as flags can hold passwords.
	private.HandleFunc("/debug/pprof/", pprof.Index)
	private.HandleFunc("/debug/pprof/profile", pprof.Profile)
	private.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	private.HandleFunc("/debug/pprof/trace", pprof.Trace)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		switch {
		case r.URL.Path == "/metrics":
			p.Metrics.ServeHTTP(w, r)
		case isBearer && p.Token != "" && feed.CheckPassword(p.Token, token) == nil:
			private.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "the admin token is missing or wrong", http.StatusUnauthorized)
		}
	})
}

func (p *Port) serveCommand(name string, command func(Request) (string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest))
		decoder.DisallowUnknownFields() // a misspelt "match" would otherwise mean every match
		if err := decoder.Decode(&request); err != nil && err != io.EOF {
			http.Error(w, "the request is not this command's JSON: "+err.Error(), http.StatusBadRequest)
			return
		}
		outcome, err := command(request)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		p.Log.Info("admin command", "command", name, "outcome", outcome, "from", r.RemoteAddr)
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = fmt.Fprintln(w, outcome)
	}
}

package admin

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"text/tabwriter"
	"time"

	"tankarena/server"
	"tankarena/server/internal/match"
	"tankarena/shared/build"
	"tankarena/shared/game"
)

// Status is the answer to GET /status.
type Status struct {
	Version  string        `json:"version"`
	Uptime   int64         `json:"uptime_s"`
	Draining bool          `json:"draining"`
	Matches  []MatchStatus `json:"matches"`
	Bans     []string      `json:"bans"` // as lines of the ban file
}

// MatchStatus is one match, live even where spectators are delayed.
type MatchStatus struct {
	Name    string         `json:"name"`
	Map     string         `json:"map"`
	Mode    game.Mode      `json:"mode"`
	Round   int32          `json:"round"`
	Clients []ClientStatus `json:"clients"`
}

// ClientStatus is a player or a spectator.
type ClientStatus struct {
	Name    string     `json:"name"`
	Role    string     `json:"role"` // player, spectator, or away while a lost player's seat is held
	Address netip.Addr `json:"address"`
	Ping    int64      `json:"ping_ms"`
	Score   int32      `json:"score"`
	Wins    int32      `json:"wins"`
}

func (p *Port) serveStatus(w http.ResponseWriter, _ *http.Request) {
	status := Status{
		Version: build.Version, Uptime: int64(time.Since(p.Started).Seconds()), Draining: p.Draining(),
		Matches: []MatchStatus{}, Bans: []string{},
	}
	for _, m := range p.Matches.Status() {
		clients := []ClientStatus{}
		for _, c := range m.Clients {
			clients = append(clients, ClientStatus{c.Name, role(c), c.Address, c.Ping.Milliseconds(), c.Score, c.Wins})
		}
		status.Matches = append(status.Matches, MatchStatus{m.Name, m.Map, m.Rules.Mode, m.Round, clients})
	}
	for _, ban := range p.Bans.Active() {
		status.Bans = append(status.Bans, ban.String())
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(status)
}

func role(c match.ClientStatus) string {
	switch {
	case c.Spectator:
		return "spectator"
	case c.Connected:
		return "player"
	}
	return "away"
}

// Count returns how many have a seat, and how many watch.
func Count(matches server.Matches) (players, spectators int) {
	for _, m := range matches.Status() {
		for _, c := range m.Clients {
			if c.Spectator {
				spectators++
			} else {
				players++
			}
		}
	}
	return players, spectators
}

// Print writes the status for a person. Names come last, as their width on screen varies with the script.
func (s *Status) Print(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "tankarena-server %s, up for %s", s.Version, time.Duration(s.Uptime)*time.Second)
	if s.Draining {
		text.WriteString(", draining")
	}
	text.WriteString("\n")
	if len(s.Matches) == 0 {
		text.WriteString("\nNo match is open.\n")
	}
	for _, m := range s.Matches {
		fmt.Fprintf(&text, "\n%s: %s on %s, round %d\n", m.Name, m.Mode, m.Map, m.Round)
		if len(m.Clients) > 0 {
			text.WriteString("  ROLE\tSCORE\tWINS\tPING\tADDRESS\tNAME\n")
		}
		for _, c := range m.Clients {
			fmt.Fprintf(&text, "  %s\t%d\t%d\t%d ms\t%s\t%s\n", c.Role, c.Score, c.Wins, c.Ping, c.Address, c.Name)
		}
	}
	if len(s.Bans) > 0 {
		fmt.Fprintf(&text, "\nBans:\n  %s\n", strings.Join(s.Bans, "\n  "))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

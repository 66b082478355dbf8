// Package config is the server's one set of options. A flag beats a TANKARENA_* variable,
// which beats the TOML file, which beats the default.
package config

import (
	"log/slog"
	"time"

	"tankarena/server"
	"tankarena/server/internal/address"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// Config lists every option. Besides kong's tags, "range" bounds a number or a duration,
// and "path" makes a name in the file relative to that file.
type Config struct {
	File string `name:"config" group:"Common" placeholder:"FILE" help:"Read options from this TOML file."`

	Listen         Listen          `group:"Network" default:":7777" help:"Where players connect. Without a host, on every IPv4 and IPv6 address."`
	PublicAddress  wire.Address    `group:"Network" placeholder:"ADDR" help:"What players type, if a proxy or a router stands between. It is only printed."`
	Password       Secret          `group:"Network" help:"Needed to play, watch, relay or see who is there."`
	TLSCert        string          `group:"Network" path:"" placeholder:"FILE" help:"Serve wss:// with this PEM certificate chain, read again when it is renewed."`
	TLSKey         string          `group:"Network" path:"" placeholder:"FILE" help:"The certificate's key."`
	TrustedProxies address.Proxies `group:"Network" placeholder:"ADDR" help:"Reverse proxies whose X-Forwarded-For counts, as addresses or ranges."`
	MaxPerAddress  int             `group:"Network" default:"32" range:"0,1000000" help:"Connections from one address; 0 is no limit."`
	MaxConnections int             `group:"Network" default:"2048" range:"1,1000000" help:"Connections in all."`
	Bans           string          `group:"Network" path:"" placeholder:"FILE" help:"The list of banned addresses. The default is bans.txt in the state folder."`
	SpectatorDelay time.Duration   `group:"Network" default:"0s" range:"0s,10m" help:"How far spectators, relays and the web view lag behind."`
	LAN            bool            `group:"Network" negatable:"" help:"Announce the server on the local network."`
	Name           string          `group:"Network" help:"The name to announce. The default is the machine's."`

	Rules `embed:"" group:"Rules"`

	MaxMatches   int           `group:"Matches" default:"64" range:"1,4096" help:"Matches at once."`
	DrainTimeout time.Duration `group:"Matches" default:"25s" range:"0s,24h" help:"How long rounds may go on after SIGTERM."`
	Record       string        `group:"Matches" path:"" placeholder:"DIR" help:"Write replays to this folder."`
	RecordBudget Size          `group:"Matches" default:"2GB" help:"Recording pauses when the replays take this much; 0 is no limit."`
	RecordPrune  bool          `group:"Matches" negatable:"" help:"Delete the oldest replays instead of pausing."`

	AdminListen AdminListen `group:"Common" placeholder:"ADDR" help:"Open the admin and metrics port. A bare port is on loopback."`
	AdminToken  Secret      `group:"Common" help:"The admin port's token. The default is a random one, kept in the state folder."`
	StateDir    string      `group:"Common" path:"" placeholder:"DIR" help:"Where bans and that token are kept. The default is tankarena-server in the user's config folder."`

	LogLevel  slog.Level `group:"Logs" default:"info" help:"debug, info, warn or error."`
	LogFormat string     `group:"Logs" default:"text" oneof:"text,json" help:"text or json."`

	Standing []Standing `kong:"-"`

	// origins says where each option that is not at its default was set.
	origins map[string]string
}

// Rules are the options that a standing match may set for itself.
type Rules struct {
	Mode       game.Mode       `default:"ffa" oneof:"ffa,teams,coop" help:"ffa, teams or coop."`
	Difficulty game.Difficulty `default:"normal" oneof:"easy,normal,hard" help:"easy, normal or hard."`
	WinScore   int             `default:"200" range:"1,2147483647" help:"Points that win a round."`
	TimeLimit  time.Duration   `default:"0s" range:"0s,24h" help:"The length of a round, such as 5m; 0 is no limit."`
	MaxPlayers int             `default:"16" range:"1,128" help:"Players in one match, up to 128."`
	Enemies    int             `default:"8" range:"0,64" help:"Tanks that the server drives against everyone, up to 64."`
	Bots       int             `default:"0" range:"0,128" help:"Fill empty seats with bots up to this many players."`
	PortalKeys bool            `default:"true" negatable:"" help:"Let F6 and F7 move players to and from the mirror room. On by default."`
	Map        []string        `default:"island,skerries,canyons" path:"" sep:"none" help:"island, skerries, canyons, or a PNG or JPEG height map. Several make a rotation."`
	Seed       uint64          `default:"1" help:"Shapes the built-in maps."`
}

// Standing is a named match from a [match.NAME] table. What it does not set, it takes from the server.
type Standing struct {
	Name     string `kong:"-"`
	Password Secret `group:"Rules"`
	Rules    `embed:"" group:"Rules"`
}

// Server returns the options that the server library takes.
func (c *Config) Server() server.Options {
	options := server.Options{
		MatchOptions: c.match(c.Password), MaxMatches: c.MaxMatches, SpectatorDelay: c.SpectatorDelay,
		MaxConnections: c.MaxConnections, MaxPerAddress: c.MaxPerAddress, Proxies: c.TrustedProxies,
	}
	for _, s := range c.Standing {
		options.Standing = append(options.Standing, server.StandingMatch{Name: s.Name, MatchOptions: s.match(s.Password)})
	}
	return options
}

// Seats returns how many players the server holds when every match is open and full.
func (c *Config) Seats() int {
	seats := (c.MaxMatches - len(c.Standing)) * c.MaxPlayers
	for _, s := range c.Standing {
		seats += s.MaxPlayers
	}
	return min(seats, c.MaxConnections)
}

func (r Rules) match(password Secret) server.MatchOptions {
	return server.MatchOptions{
		Maps: r.Map, Seed: r.Seed, Password: string(password),
		Rules: game.Rules{
			Mode: r.Mode, Difficulty: r.Difficulty, PortalKeys: r.PortalKeys,
			WinScore: int32(r.WinScore), TimeLimit: int32((r.TimeLimit + time.Second - 1) / time.Second),
			MaxPlayers: int32(r.MaxPlayers), Enemies: int32(r.Enemies), Bots: int32(r.Bots),
		},
	}
}

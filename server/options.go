package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"tankarena/server/internal/address"
	"tankarena/server/internal/match"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/wire"
)

// MaxSpectatorDelay bounds the frames that each match holds back.
const MaxSpectatorDelay = 10 * time.Minute

// MatchOptions are what can differ from one match to the next.
type MatchOptions struct {
	Rules    game.Rules
	Maps     []string // the rotation: names of built-in maps, and picture files
	Seed     uint64
	Password string
}

// StandingMatch is a named match that is there even when it is empty.
type StandingMatch struct {
	Name string
	MatchOptions
}

// Recorder keeps a match's public messages. Neither of its methods may wait for a disk.
type Recorder = match.Recorder

// Options are a server's settings. Start from DefaultOptions.
type Options struct {
	MatchOptions // of the matches that open on demand
	Standing     []StandingMatch

	MaxMatches     int // standing ones included
	MaxConnections int
	MaxPerAddress  int // 0 is no limit
	SpectatorDelay time.Duration
	Proxies        address.Proxies
	Host           string // the clean name of a player whose program runs the server, and who cannot be voted out

	// Each of these may be nil.
	Admit     func(netip.Addr) error      // refuses a banned address
	Record    func(match string) Recorder // called when a player comes to an empty match
	FrameTook func(time.Duration)         // told how long each frame of all the matches took
	Dropped   func(cause string)          // told of each connection that is refused or ends
	Now       func() time.Duration        // a monotonic clock; stopping it pauses every match
	Log       *slog.Logger
}

// DefaultOptions returns the standard game on the built-in maps.
func DefaultOptions() Options {
	return Options{
		Rules: game.DefaultRules(), Maps: slices.Clone(maps.Names), Seed: 1,
		MaxMatches: 64, MaxConnections: 2048, MaxPerAddress: 32,
	}
}

// complete checks what a relay needs too, and fills in the clock and the log.
func (o *Options) complete() error {
	if o.Now == nil {
		start := time.Now()
		o.Now = func() time.Duration { return time.Since(start) }
	}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	switch {
	case o.MaxConnections < 1:
		return errors.New("the most connections must be at least 1")
	case o.MaxPerAddress < 0:
		return errors.New("the most connections from one address must be 0, for no limit, or more")
	case o.SpectatorDelay < 0 || o.SpectatorDelay > MaxSpectatorDelay:
		return fmt.Errorf("the spectator delay must be from 0 to %.0f minutes", MaxSpectatorDelay.Minutes())
	}
	return nil
}

// hubOptions checks the matches and loads their maps, so that a fault stops the start rather than a game.
func (o *Options) hubOptions() (hub match.Options, err error) {
	hub = match.Options{
		MaxMatches: o.MaxMatches, MaxPerAddress: o.MaxPerAddress, SpectatorDelay: o.SpectatorDelay,
		Host: o.Host, Record: o.Record, FrameTook: o.FrameTook, Now: o.Now, Log: o.Log,
	}
	if least := max(1, len(o.Standing)); o.MaxMatches < least {
		return hub, fmt.Errorf("the most matches must be at least %d", least)
	}
	loaded := stages{}
	if hub.Default, err = loaded.plan("", o.MatchOptions); err != nil {
		return hub, err
	}
	for _, standing := range o.Standing {
		if err := wire.CheckMatchName(standing.Name); err != nil {
			return hub, err
		}
		if slices.ContainsFunc(hub.Standing, func(p match.Plan) bool { return p.Name == standing.Name }) {
			return hub, fmt.Errorf("two matches are named %s", standing.Name)
		}
		plan, err := loaded.plan(standing.Name, standing.MatchOptions)
		if err != nil {
			return hub, fmt.Errorf("the match %s: %w", standing.Name, err)
		}
		hub.Standing = append(hub.Standing, plan)
	}
	return hub, nil
}

// stages holds each map once, however many matches play it.
type stages map[stageKey]match.Stage

type stageKey struct {
	name string
	seed uint64
}

func (s stages) plan(name string, o MatchOptions) (match.Plan, error) {
	plan := match.Plan{Name: name, Rules: o.Rules, Password: o.Password, Seed: o.Seed}
	if err := cmp.Or(o.Rules.Check(), (&wire.Hello{Password: o.Password}).Check()); err != nil {
		return plan, err
	}
	if len(o.Maps) == 0 {
		o.Maps = maps.Names
	}
	for _, mapName := range o.Maps {
		key := stageKey{mapName, o.Seed}
		if _, loaded := s[key]; !loaded {
			w, err := maps.Load(mapName, o.Seed)
			if err != nil {
				return plan, err
			}
			s[key] = match.NewStage(w)
		}
		plan.Rotation = append(plan.Rotation, s[key])
	}
	return plan, nil
}

// Package session gets a player into a live match, on a server elsewhere or on one that it
// starts, and holds what lasts for as long as the visit. It needs no display.
package session

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/replay"
	"tankarena/shared/wire"
)

// Hosting describes a server to start.
type Hosting struct {
	Rules    game.Rules
	Maps     []string // the rotation; empty is every built-in map
	Seed     uint64
	Listen   string
	Password string
	Announce bool   // on the local network
	Host     string // the player's name, as the server will have it
	Solo     bool   // nobody is invited, so it can be paused
}

// Solo returns the standard game, closed to other machines.
func Solo() Hosting {
	return Hosting{Rules: game.DefaultRules(), Seed: 1, Listen: "127.0.0.1:0", Solo: true}
}

// Server is one that runs in this process.
type Server struct {
	Address string   // for this machine
	Invites []string // commands that join it, the likeliest to work first
	Warning error    // about something that it runs without
	Stop    func()
}

// PasswordBlank stands where the password goes in an invitation.
const PasswordBlank = "PASSWORD"

// Starter starts a server on a clock.
type Starter func(hosting Hosting, now func() time.Duration) (*Server, error)

// Plan says which match to get into, and how.
type Plan struct {
	Hosting *Hosting // nil for a server elsewhere

	Address, Match, Password string // of a server elsewhere
	Name                     string
	Spectate                 bool
	RecordTo                 string // a folder, or empty
}

// Session is a visit to a match.
type Session struct {
	*netplay.Client
	Plan   Plan
	Server *Server // nil if it is elsewhere

	clock     clock
	muted     map[string]bool
	archive   *replay.Archive
	recording *replay.Recording
	noArchive error
}

// New starts the plan's server, if it has one. Join comes next.
func New(plan Plan, start Starter) (s *Session, err error) {
	s = &Session{Plan: plan, clock: clock{started: time.Now()}, muted: map[string]bool{}}
	if plan.Hosting != nil {
		hosting := *plan.Hosting
		if hosting.Host, err = wire.CleanName(plan.Name); err != nil {
			return nil, err
		}
		if s.Server, err = start(hosting, s.clock.now); err != nil {
			return nil, err
		}
		s.Plan.Address, s.Plan.Password = s.Server.Address, plan.Hosting.Password
	}
	return s, nil
}

// Join gets into the match. The context covers the joining alone.
func (s *Session) Join(ctx context.Context) (err error) {
	plan := &s.Plan
	options := netplay.Options{Name: plan.Name, Match: plan.Match, Password: plan.Password, Spectate: plan.Spectate, Now: s.clock.now}
	if plan.RecordTo != "" {
		// Trouble with the disk shows through Problem, and never keeps anyone from playing.
		s.archive, s.noArchive = replay.NewArchive(replay.Options{Dir: plan.RecordTo, Budget: replay.DefaultBudget, Log: slog.New(slog.DiscardHandler)})
	}
	if s.archive != nil {
		s.recording = s.archive.Record()
		options.Tap = s.recording.Tap
	}
	s.Client, err = netplay.Dial(ctx, plan.Address, options)
	return err
}

// Close leaves the match, stops any server, and finishes the recording.
func (s *Session) Close() {
	if s.Client != nil {
		s.Client.Close()
	}
	if s.Server != nil {
		s.Server.Stop()
	}
	if s.archive != nil {
		s.archive.Close()
	}
}

// Problem returns why the match is not being recorded though it should be, or nil.
func (s *Session) Problem() error {
	if s.recording == nil {
		return s.noArchive
	}
	return s.recording.Problem()
}

// View is the client's, without what muted players have said.
func (s *Session) View(view *netplay.View) {
	s.Client.View(view)
	view.Events = slices.DeleteFunc(view.Events, func(e netplay.Event) bool { return e.Kind == netplay.Said && s.muted[e.Chat.Name] })
}

// Muted reports whether a name's chat is hidden.
func (s *Session) Muted(name string) bool { return s.muted[name] }

// SetMuted hides a name's chat for the rest of the visit, or shows it again.
func (s *Session) SetMuted(name string, muted bool) { s.muted[name] = muted }

// Invite returns the command that friends type, if the match is hosted here for them.
func (s *Session) Invite() string {
	if s.Server == nil || s.Plan.Hosting.Solo {
		return ""
	}
	return s.Server.Invites[0]
}

// Guests returns how many other people play in a view.
func Guests(view *netplay.View) (count int) {
	for i := range view.Tanks {
		if t := &view.Tanks[i]; t.Kind == game.Human && t.ID != view.Self {
			count++
		}
	}
	return count
}

// Pause stops or restarts a solo game, and reports whether it stands still. Any other match goes on.
func (s *Session) Pause(wanted bool, view *netplay.View) bool {
	paused := wanted && s.Server != nil && s.Plan.Hosting.Solo && view.Setup != nil && Guests(view) == 0
	s.clock.hold(paused)
	return paused
}

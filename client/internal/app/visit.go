package app

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"tankarena/client/internal/playback"
	"tankarena/client/internal/session"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// complete fills in what the settings say about a visit.
func (a *app) complete(plan session.Plan) session.Plan {
	plan.Name = cmp.Or(plan.Name, a.settings.Name)
	if a.settings.RecordReplays {
		plan.RecordTo = a.settings.Replays()
	}
	return plan
}

// Start sets off toward a match.
func (a *app) Start(plan session.Plan) {
	a.attempt = session.Try(a.complete(plan), a.options.StartServer)
	if plan.Hosting != nil {
		a.menu.ShowProgress("Starting the match…")
	} else {
		a.menu.ShowProgress(fmt.Sprintf("Reaching %s…", wire.CleanText(plan.Address)))
	}
}

// Replay plays a file, or says on the open page why not.
func (a *app) Replay(path string) {
	player, err := playback.Open(path)
	if err != nil {
		a.menu.Fail(err)
		return
	}
	a.abandon()
	a.show(&match{replay: player})
}

// Leave gives up the match, or the attempt to get into one.
func (a *app) Leave() {
	a.direct = false
	a.goHome()
}

// ShowHelp opens the help over the match.
func (a *app) ShowHelp() { a.match.frame.Help = true }

// Quit ends the program after this frame.
func (a *app) Quit() { a.quit = true }

// Click sounds a menu.
func (a *app) Click() { a.mixer.Click() }

// goHome goes to the menu, with a match of bots behind it.
func (a *app) goHome() {
	if a.attempt != nil {
		a.attempt.Abandon()
		a.attempt = nil
	}
	if a.match != nil && !a.match.scenery {
		if a.match.age > 0 {
			a.menu.Close() // its pause page
		}
		a.show(nil)
	}
	if a.match == nil && a.scenery == nil {
		hosting := session.Solo()
		hosting.Maps, hosting.Rules.Bots, hosting.Rules.WinScore = []string{""}, 12, 1e9
		a.scenery = session.Try(session.Plan{Hosting: &hosting, Spectate: true}, a.options.StartServer)
	}
	a.menu.EndProgress()
}

// fail ends the visit for a reason, which goes to the menu or, if the command line asked for it, ends the program.
func (a *app) fail(reason error) {
	if a.direct {
		a.quit, a.err = true, reason
		return
	}
	a.goHome()
	a.menu.Fail(reason)
}

func (a *app) abandon() {
	for _, attempt := range []*session.Attempt{a.attempt, a.scenery} {
		if attempt != nil {
			attempt.Abandon()
		}
	}
	a.attempt, a.scenery = nil, nil
}

// show puts a match on screen in place of the last, which it closes.
func (a *app) show(m *match) {
	if a.match != nil {
		a.match.close()
	}
	a.match, a.arriving, a.problem = m, m != nil && !m.scenery, ""
	if a.display != nil {
		a.display.clear()
	}
}

func (a *app) followAttempts() {
	if a.scenery != nil && a.scenery.Done() {
		if live, err := a.scenery.Result(); err == nil { // the menu works without it
			a.show(&match{live: live, scenery: true})
		}
		a.scenery = nil
	}
	if a.attempt == nil || !a.attempt.Done() {
		return
	}
	live, err := a.attempt.Result()
	if a.attempt = nil; err != nil {
		a.fail(err)
		return
	}
	a.abandon()
	a.show(&match{live: live})
}

// followMatch acts on the match's beginning, its troubles and its end.
func (a *app) followMatch() {
	m := a.match
	if m == nil || m.scenery {
		return
	}
	if err := m.err(); err != nil {
		a.fail(err)
		return
	}
	// A player who gives up the seat has to wait too, on a server that delays its spectators.
	if m.view.Setup == nil && m.live != nil && m.live.Server == nil {
		a.arriving = true
		a.menu.ShowProgress(waitingText(m.view.Link.SpectatorDelay))
	}
	if a.arriving && m.ready() {
		a.arriving = false
		a.arrive(m)
	}
	if m.live == nil {
		return
	}
	if problem := m.live.Problem(); problem != nil && problem.Error() != a.problem {
		a.problem = problem.Error()
		a.warn(problem)
	}
}

func waitingText(delay time.Duration) string {
	if delay > 0 {
		return fmt.Sprintf("Spectators are %.0f s behind…", delay.Seconds())
	}
	return "Waiting for the match…"
}

// arrive says where the player is, and how others get there.
func (a *app) arrive(m *match) {
	if m.replay != nil {
		_, _ = fmt.Fprintf(a.options.Out, "Replaying %s on %s.\n", m.view.Setup.Match, m.view.Setup.World.Name)
		return
	}
	var text strings.Builder
	if setup := m.view.Setup; m.view.Self == game.Nobody {
		fmt.Fprintf(&text, "Watching %s on %s.\n", setup.Match, setup.World.Name)
	} else {
		fmt.Fprintf(&text, "Playing %s on %s as %s.\n", setup.Match, setup.World.Name, m.view.Tank(m.view.Self).Name)
	}
	server := m.live.Server
	if server != nil && m.live.Plan.Hosting.Solo {
		fmt.Fprintf(&text, "Only this machine can reach it, at %s\n", server.Address)
	} else if server != nil {
		fmt.Fprintf(&text, "To join, type:\n  %s\n", strings.Join(server.Invites, "\n  "))
	} else if address, err := wire.ParseAddress(m.live.Plan.Address); err == nil {
		a.settings.AddRecentServer(address.String())
		a.remember()
	}
	_, _ = fmt.Fprint(a.options.Out, text.String())
	if invite := m.live.Invite(); invite != "" {
		m.hud.Chat.Note("Friends type:  " + invite)
	}
	if server != nil && server.Warning != nil {
		a.warn(server.Warning)
	}
}

package menu

import (
	"fmt"
	"slices"

	"tankarena/client/internal/session"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

// Match is what the pause page is opened over.
type Match struct {
	Session  *session.Session // nil for a replay
	View     *netplay.View    // kept up to date
	Speakers []string         // who have said something, spectators too
	Paused   bool
}

// OpenPause shows the page that Esc opens in a match.
func (m *Menu) OpenPause(match Match) {
	title := "Menu"
	if match.Paused {
		title = "Paused"
	}
	m.push(&page{title: title, grand: true, build: func() []item {
		items := []item{grandButton("Resume", m.Close)}
		if match.Session != nil {
			items = append(items, m.liveItems(match)...)
		}
		return append(items,
			grandButton("Help", m.closeAnd(m.Game.ShowHelp)),
			grandButton("Settings", m.openSettings),
			grandButton("Leave", m.confirmed(match, m.Game.Leave)),
			grandButton("Quit", m.confirmed(match, m.Game.Quit)))
	}})
}

func (m *Menu) closeAnd(do func()) func() {
	return func() {
		m.Close()
		do()
	}
}

func (m *Menu) liveItems(match Match) (items []item) {
	live := match.Session
	if live.Invite() != "" {
		items = append(items, grandButton("Invite friends", func() { m.openInvite(live.Server) }))
	}
	if !match.Paused {
		items = append(items, grandButton("Players", func() { m.openPlayers(match) }))
	}
	if match.View.Self == game.Nobody {
		return append(items, grandButton("Take a seat", m.closeAnd(func() { live.AskSeat(true) })))
	}
	nextMap := "Vote: next map"
	if session.Guests(match.View) == 0 {
		nextMap = "Next map"
	}
	return append(items,
		grandButton(nextMap, m.closeAnd(func() { live.CallVote(game.NextMap, game.Nobody) })),
		grandButton("Spectate", m.closeAnd(func() { live.AskSeat(false) })))
}

// confirmed asks a host first, if going would end the match for others.
func (m *Menu) confirmed(match Match, do func()) func() {
	return func() {
		if match.Session == nil || match.Session.Server == nil || session.Guests(match.View) == 0 {
			do()
			return
		}
		m.push(&page{title: "You host", grand: true, build: func() []item {
			return []item{note("If you go, it ends for everyone."), grandButton("Stay", m.pop), grandButton("End the match", do)}
		}})
	}
}

func (m *Menu) openInvite(server *session.Server) {
	m.push(&page{title: "Invite friends", build: func() []item {
		items := []item{note("Friends paste one of these under Join, or type it in a terminal.")}
		for _, invite := range server.Invites[:max(len(server.Invites)-1, 1)] { // the last is for this machine
			items = append(items, &button{label: invite, value: "Copy", do: m.copier(invite)})
		}
		return append(items, note("Over the internet, forward this TCP port on your router, and give friends your public address."))
	}})
}

func (m *Menu) openPlayers(match Match) {
	guests := session.Guests(match.View)
	stale := func() bool {
		before := guests
		guests = session.Guests(match.View)
		return guests != before
	}
	m.push(&page{title: "Players", stale: stale, build: func() (items []item) {
		listed := []string{}
		for _, t := range match.View.Tanks {
			if t.Kind != game.Human {
				continue
			}
			if listed = append(listed, t.Name); t.ID != match.View.Self {
				items = append(items, m.personItems(match, t.Name, t.ID)...)
			}
		}
		for _, name := range match.Speakers {
			if !slices.Contains(listed, name) {
				items = append(items, m.personItems(match, name, game.Nobody)...)
			}
		}
		if len(items) == 0 {
			return []item{note("Nobody else is here. Those who come can be muted or voted out on this page.")}
		}
		return items
	}})
}

func (m *Menu) personItems(match Match, name string, id game.TankID) []item {
	muted := match.Session.Muted(name)
	row := labelled{name + "’s chat", func() { match.Session.SetMuted(name, muted) }}
	items := []item{choose(row, &muted, func(muted bool) string { return map[bool]string{false: "Shown", true: "Muted"}[muted] }, false, true)}
	if id == game.Nobody || match.View.Self == game.Nobody {
		return items
	}
	return append(items, &button{label: fmt.Sprintf("Call a vote to kick %s", name), id: name, indent: 24, do: m.closeAnd(func() {
		if t := match.View.Tank(id); t != nil && t.Name == name { // and not a newcomer with the same id
			match.Session.CallVote(game.Kick, id)
		}
	})})
}

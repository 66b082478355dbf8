package menu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tankarena/client/internal/hud"
	"tankarena/client/internal/session"
	"tankarena/client/internal/ui"
	"tankarena/shared/game"
	"tankarena/shared/lan"
	"tankarena/shared/wire"
)

// serversPage is Join and Spectate: an address to type, and servers to pick from.
type serversPage struct {
	*Menu
	spectate          bool
	address, password field
	name              *field
	scout             *scout
}

func (m *Menu) openServers(spectate bool) {
	ctx, stop := context.WithCancel(context.Background())
	p := &serversPage{
		Menu: m, spectate: spectate, name: m.nameField(), scout: startScout(ctx, m.Network, m.Settings.RecentServers),
		address:  field{labelled: labelled{label: "Address"}, editor: ui.Editor{Limit: 300}, placeholder: "Type or paste it, or pick a server below"},
		password: passwordField("If it has one"),
	}
	p.address.submit, p.password.submit = p.joinTyped, p.joinTyped
	m.push(&page{title: p.verb(), build: p.build, stale: p.scout.collect, closed: stop})
}

func (p *serversPage) verb() string {
	if p.spectate {
		return "Spectate"
	}
	return "Join"
}

func (p *serversPage) build() []item {
	items := []item{&p.address, &p.password, p.name, &button{label: p.verb(), look: primary, do: p.joinTyped}, heading("On your network")}
	for _, server := range p.scout.nearby {
		items = append(items, p.serverItems("nearby", server)...)
	}
	switch {
	case p.scout.trouble != nil:
		items = append(items, note(ui.Sentence(p.scout.trouble.Error())))
	case len(p.scout.nearby) == 0:
		items = append(items, waiting("Looking for games…"))
	}
	if len(p.scout.recent) > 0 {
		items = append(items, heading("Recent"))
	}
	for _, address := range p.scout.recent {
		items = append(items, p.serverItems("recent", lan.Server{Name: address, Address: address})...)
	}
	return items
}

// serverItems returns a server's row and, if there is a choice, one for each of its fullest matches.
func (p *serversPage) serverItems(list string, server lan.Server) []item {
	const matchesShown = 8
	status, answered := p.scout.statuses[server.Address]
	locked := len(status.matches) > 0 && !slices.ContainsFunc(status.matches, func(m wire.MatchInfo) bool { return !m.Locked })
	row := &button{label: server.Name, id: list + server.Address, detail: "Asking…", do: func() { p.joinListed(server.Address, "", locked) }}
	switch {
	case status.err != nil:
		row.detail = "No answer"
	case answered:
		row.detail, row.value = summary(status.matches), fmt.Sprint(status.ping.Milliseconds(), " ms")
	}
	if server.Name != server.Address {
		row.detail = server.Address + "  ·  " + row.detail
	}
	items := []item{row}
	if len(status.matches) < 2 {
		return items
	}
	for _, match := range status.matches[:min(len(status.matches), matchesShown)] {
		items = append(items, &button{
			label: match.Name, id: row.id + " " + match.Name, value: describe(match), indent: 24,
			do: func() { p.joinListed(server.Address, match.Name, match.Locked) },
		})
	}
	return items
}

func summary(matches []wire.MatchInfo) string {
	switch len(matches) {
	case 0:
		return "Nobody is playing"
	case 1:
		return describe(matches[0])
	}
	players := 0
	for _, match := range matches {
		players += len(match.Players)
	}
	return fmt.Sprintf("%d matches  ·  %d playing", len(matches), players)
}

func describe(match wire.MatchInfo) string {
	seats := fmt.Sprintf("%d/%d players", len(match.Players), match.MaxPlayers)
	if match.Locked {
		seats = "password"
	}
	return fmt.Sprintf("%s on %s  ·  %s", cmp.Or(hud.ModeName(game.Mode(match.Mode)), match.Mode), match.Map, seats)
}

// joinListed joins a server from the list, or first asks for its password. Its address goes in
// the field either way: a server on which nobody plays lists no lock, and refuses only when joined.
func (p *serversPage) joinListed(address, match string, locked bool) {
	if p.address.editor.SetText(address); match != "" {
		p.address.editor.SetText(fmt.Sprintf("tankarena join %s --match %s", address, match))
	}
	if locked {
		p.askPassword()
	} else {
		p.Game.Start(session.Plan{Address: address, Match: match, Spectate: p.spectate})
	}
}

func (p *serversPage) askPassword() {
	p.top().focus = 0
	p.top().moveFocus(1)
	p.notice = notice{text: "This match has a password. Type it, and then choose " + p.verb() + "."}
}

func (p *serversPage) joinTyped() {
	typed := p.address.editor.Text()
	if strings.TrimSpace(typed) == "" {
		p.Fail(errors.New("type the server's address first, or pick one from the list"))
		return
	}
	address, err := wire.ParseAddress(typed)
	if err != nil {
		p.Fail(err)
		return
	}
	password := cmp.Or(p.password.editor.Text(), flagIn(typed, "--password"))
	if password == session.PasswordBlank && p.password.editor.Text() == "" {
		p.askPassword()
		return
	}
	p.Game.Start(session.Plan{Address: address.String(), Match: flagIn(typed, "--match"), Password: password, Spectate: p.spectate})
}

// flagIn returns a flag's value from a pasted command.
func flagIn(command, flag string) string {
	words := strings.Fields(strings.Replace(command, flag+"=", flag+" ", 1))
	if i := slices.Index(words, flag); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}

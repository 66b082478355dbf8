package menu

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tankarena/client/internal/hud"
	"tankarena/client/internal/session"
	"tankarena/client/internal/ui"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/wire"
)

// matchForm is the choices for a match on this machine.
type matchForm struct {
	rules                game.Rules
	enemies, bots        int
	place                string // a map, or empty for all in turn
	seed, port, password field
}

func newMatchForm() *matchForm {
	solo := session.Solo()
	return &matchForm{
		rules: solo.Rules, enemies: int(solo.Rules.Enemies),
		seed:     field{labelled: labelled{label: "Map seed"}, editor: ui.Editor{Limit: 19}, placeholder: fmt.Sprint(solo.Seed)},
		port:     field{labelled: labelled{label: "Port"}, editor: ui.Editor{Limit: 5}, placeholder: strconv.Itoa(wire.DefaultPort)},
		password: passwordField("None"),
	}
}

func passwordField(placeholder string) field {
	return field{label: "Password", editor: ui.Editor{Limit: wire.MaxPassword, Secret: true}, placeholder: placeholder}
}

func (m *Menu) openMatchForm(forFriends bool) {
	if m.setup == nil {
		m.setup = newMatchForm()
	}
	form, title, verb := m.setup, "Custom game", "Play"
	var open []item
	if forFriends {
		title, verb = "Host", "Start hosting"
		open = []item{m.nameField(), &form.password, &form.port}
	}
	start := &button{label: verb, look: primary, do: func() {
		if hosting, err := form.hosting(forFriends); err != nil {
			m.Fail(err)
		} else {
			m.Game.Start(session.Plan{Hosting: &hosting})
		}
	}}
	items := append([]item{start, heading("Match")}, form.ruleItems()...)
	if forFriends {
		items = append(append(items, heading("Friends on your network will see it under Join")), open...)
	}
	m.push(&page{title: title, build: func() []item { return items }})
}

func (f *matchForm) ruleItems() []item {
	row := func(label string) labelled { return labelled{label: label} }
	return []item{
		choose(row("Mode"), &f.rules.Mode, hud.ModeName, game.FreeForAll, game.Teams, game.Coop),
		choose(row("Map"), &f.place, func(name string) string { return capitalised(cmp.Or(name, "all in turn")) }, append([]string{""}, maps.Names...)...),
		choose(row("Difficulty"), &f.rules.Difficulty, capitalised, game.Easy, game.Normal, game.Hard),
		&slider{labelled: row("Enemies"), target: &f.enemies, Max: 32, Step: 1},
		&slider{labelled: row("Bots fill seats up to"), target: &f.bots, Max: int(f.rules.MaxPlayers), Step: 1},
		choose(row("Points to win"), &f.rules.WinScore, func(points int32) string { return fmt.Sprint(points) }, 100, 200, 300, 500, 1000, 2000),
		choose(row("Time limit"), &f.rules.TimeLimit, minutes, 0, 120, 180, 300, 600, 900),
		&f.seed,
	}
}

func capitalised[T ~string](word T) string {
	return strings.ToUpper(string(word[:1])) + string(word[1:])
}

func minutes(seconds int32) string {
	if seconds == 0 {
		return "None"
	}
	return fmt.Sprint(seconds/60, " minutes")
}

// number returns what is typed in a field, or else its placeholder.
func (f *field) number(bits int) (uint64, error) {
	return strconv.ParseUint(cmp.Or(strings.TrimSpace(f.editor.Text()), f.placeholder), 10, bits)
}

func (f *matchForm) hosting(forFriends bool) (hosting session.Hosting, err error) {
	hosting = session.Solo()
	hosting.Rules = f.rules
	hosting.Rules.Enemies, hosting.Rules.Bots = int32(f.enemies), int32(f.bots)
	if f.place != "" {
		hosting.Maps = []string{f.place}
	}
	if hosting.Seed, err = f.seed.number(64); err != nil {
		return hosting, errors.New("the map seed must be a whole number")
	}
	if forFriends {
		port, err := f.port.number(16)
		if err != nil {
			return hosting, errors.New("the port must be a number up to 65535")
		}
		hosting.Listen, hosting.Password = fmt.Sprint(":", port), f.password.editor.Text()
		hosting.Announce, hosting.Solo = true, false
	}
	return hosting, nil
}

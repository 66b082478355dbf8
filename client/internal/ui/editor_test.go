package ui

import (
	"cmp"
	"testing"

	"tankarena/client/internal/input"
)

type layout map[input.Button]string

func (layout) Clipboard() string             { return " 안녕\r\nall\x1b " }
func (l layout) Label(b input.Button) string { return cmp.Or(l[b], b.String()) }

func TestEditing(t *testing.T) {
	key := func(b input.Button) input.Event { return input.Event{Kind: input.Pressed, Button: b} }
	ctrl := func(b input.Button) input.Event { return input.Event{Kind: input.Pressed, Button: b, Shortcut: true} }
	typed := func(char rune) input.Event { return input.Event{Kind: input.Typed, Char: char} }
	for name, tc := range map[string]struct {
		layout layout
		events []input.Event
		want   string
	}{
		"backspace":        {nil, []input.Event{key(input.Backspace)}, "hi 탱"},
		"word":             {nil, []input.Event{ctrl(input.Backspace)}, "hi "},
		"middle":           {nil, []input.Event{key(input.Left), typed('é'), key(input.Home), key(input.Delete)}, "i 탱é크"},
		"past the ends":    {nil, []input.Event{key(input.Right), key(input.Delete), key(input.Home), key(input.Left), key(input.Backspace)}, "hi 탱크"},
		"paste":            {nil, []input.Event{ctrl('V')}, "hi 탱크안녕 all"},
		"paste to a limit": {nil, []input.Event{ctrl('V'), ctrl('V')}, "hi 탱크안녕 all안"},
		"select on AZERTY": {layout{'Q': "A"}, []input.Event{ctrl('Q'), typed('x')}, "x"},
		"paste in Russian": {layout{'V': "М", 'A': "Ф"}, []input.Event{ctrl('A'), ctrl('V')}, "안녕 all"},
	} {
		editor := Editor{Limit: 12}
		editor.SetText("hi 탱크")
		for _, event := range tc.events {
			editor.Handle(event, tc.layout)
		}
		if editor.Text() != tc.want {
			t.Errorf("%s: %q, want %q", name, editor.Text(), tc.want)
		}
	}
}

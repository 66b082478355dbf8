package hud

import (
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// Chat is what has been said, and the line being typed.
type Chat struct {
	Typing   bool
	TeamOnly bool
	Editor   ui.Editor

	lines [8]chatLine // newest first
}

type chatLine struct {
	speaker tagline // without a name for the server
	text    string
	left    float32 // seconds
}

// Open starts a new line.
func (h *Chat) Open(teamOnly bool) {
	h.Typing, h.TeamOnly, h.Editor = true, teamOnly, ui.Editor{Limit: wire.MaxChat}
}

// Note adds a line from the game itself.
func (h *Chat) Note(text string) { h.push(tagline{}, text) }

func (h *Chat) add(view *netplay.View, chat game.Chat) {
	speaker := tagline{chat.Name, taglineOf(view, chat.From).color}
	switch {
	case chat.Name == "":
		chat.Text = ui.Sentence(chat.Text)
	case chat.From == game.Nobody:
		speaker.name += " (watching)"
	case chat.TeamOnly:
		speaker.name += " (team)"
	}
	h.push(speaker, chat.Text)
}

func (h *Chat) push(speaker tagline, text string) {
	const shown = 12 // seconds
	copy(h.lines[1:], h.lines[:])
	h.lines[0] = chatLine{speaker, text, shown}
}

func (h *Chat) update(dt float32) {
	for i := range h.lines {
		h.lines[i].left = approach(h.lines[i].left, 0, dt)
	}
}

const chatRow = 21

func (h *Chat) draw(c *ui.Canvas, f *Frame, area ui.Rect) {
	area.W = min(area.W*0.36, 420)
	if h.Typing {
		box := area.CutBottom(32)
		area.CutBottom(4)
		c.Plate(box, panel)
		box = box.Inset(12, 0)
		to := "All"
		if h.TeamOnly && f.playing() {
			to = "Team"
		} else if h.TeamOnly {
			to = "Spectators"
		}
		box.CutLeft(c.TextIn(box, to, label.In(ui.Gold)) + gap)
		h.Editor.Draw(c, box, body, true)
	}
	for i := range h.lines {
		line := &h.lines[i]
		if c.Opacity = unit(line.left); h.Typing {
			c.Opacity = 1
		}
		if line.text == "" || c.Opacity == 0 || !line.draw(c, &area) {
			break
		}
	}
	c.Opacity = 1
}

// draw takes room for the line off the bottom of an area, if there is enough.
func (l *chatLine) draw(c *ui.Canvas, area *ui.Rect) bool {
	const padding = 9
	style, nameStyle := body, strong.In(l.speaker.color).Within(area.W/2)
	var indent float32
	if l.speaker.name == "" {
		style.Color = ui.Gold
	} else {
		indent = c.Measure(l.speaker.name, nameStyle) + gap
	}
	var storage [16]string
	rows, width := storage[:0], float32(0)
	for rest, start := l.text, indent; rest != "" && len(rows) < len(storage); start = 0 {
		var row string
		row, rest = c.Break(rest, style, area.W-2*padding-start)
		rows, width = append(rows, row), max(width, start+c.Measure(row, style))
	}
	height := float32(len(rows)*chatRow) + 4
	if height > area.H {
		return false
	}
	box := area.CutBottom(height)
	area.CutBottom(2)
	box.W = width + 2*padding
	c.Fill(box, ui.Glass)
	box = box.Inset(padding, 2)
	c.Text(box.At(0, 0).Add(ui.Point{0, chatRow / 2.0}), l.speaker.name, nameStyle)
	for _, row := range rows {
		c.Text(box.CutTop(chatRow).At(0, 0.5).Add(ui.Point{indent, 0}), row, style)
		indent = 0
	}
	return true
}

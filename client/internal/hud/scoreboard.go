package hud

import (
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

var modeNames = map[game.Mode]string{game.FreeForAll: "Free-for-all", game.Teams: "Teams", game.Coop: "Co-op"}

// ModeName returns what players call a mode.
func ModeName(mode game.Mode) string { return modeNames[mode] }

// sheet draws the plate of a table that lies over the middle of the view, and returns its inside.
func sheet(c *ui.Canvas, width, height float32) ui.Rect {
	const top = margin + scoreHeight + 44 // clear of the score and the clock
	box := ui.Around(c.Bounds().At(0.5, 0.46), min(width, c.Width-2*margin), height)
	box.Y = max(min(max(box.Y, top), c.Height-margin-height), 0)
	c.Plate(box, ui.Night.Fade(0.95))
	return box.Inset(24, 16)
}

func (h *HUD) drawScoreboard(c *ui.Canvas, f *Frame) {
	const rowHeight, frame = 28, 150
	setup := f.View.Setup
	rows := min(len(h.ranked), int((c.Height-frame-140)/rowHeight))
	box := sheet(c, 640, frame+float32(rows*rowHeight))

	title := box.CutTop(44)
	title.CutLeft(c.TextIn(title, ModeName(setup.Rules.Mode), heading) + 2*gap)
	c.TextIn(title, c.Join(setup.Match, "  ·  ", setup.World.Name, "  ·  round ", c.Int(int(f.View.Round.Number))), body.In(ui.Mist).To(ui.Right))
	heads := box.CutTop(rowHeight)
	c.Fill(ui.Box(heads.X, heads.Bottom()-1, heads.W, 1), track)
	drawColumns(c, &heads, label, "Score", "Wins", "Kills", "Deaths")
	heads.CutLeft(56)
	c.TextIn(heads, "Player", label)

	box.CutTop(4)
	for row := range rows {
		place := h.rowAt(row, rows, f.Subject)
		drawPlayerRow(c, f, box.CutTop(rowHeight), place+1, h.ranked[place])
	}
	footer := box.CutBottom(28)
	if more := len(h.ranked) - rows; more > 0 {
		footer.CutRight(c.TextIn(footer, c.Join("and ", c.Int(more), " more"), small.To(ui.Right)) + gap)
	}
	if f.Invite != "" {
		c.TextIn(footer, c.Join("Friends type:  ", f.Invite), small)
	} else {
		c.TextIn(footer, goal(c, &setup.Rules), small)
	}
}

func drawPlayerRow(c *ui.Canvas, f *Frame, box ui.Rect, place int, player *netplay.Tank) {
	style, plate, color := body, box.Inset(-8, 1), colorOf(f.View, &player.Profile)
	if player.ID == f.Subject {
		style = strong
		c.Plate(plate, color.Fade(0.3))
	} else if f.View.Setup.Rules.Mode == game.Teams {
		c.Plate(plate, color.Fade(0.13))
	}
	if player.Away {
		style.Color = ui.Mist
	}
	drawColumns(c, &box, tally.In(style.Color), c.Int(int(player.Score)), c.Int(int(player.Wins)), c.Int(int(player.Kills)), c.Int(int(player.Deaths)))
	c.TextIn(box.CutLeft(32), c.Int(place), small)
	Blip(c, box.CutLeft(24).At(0.3, 0.5), 0, 5, f.View, &player.Profile)
	if player.Away {
		box.CutRight(c.TextIn(box, "away", small.To(ui.Right)) + gap)
	}
	c.TextIn(box, player.Name, style)
}

// drawColumns takes a table's four columns of figures off the right of a row.
func drawColumns(c *ui.Canvas, row *ui.Rect, style ui.Style, cells ...string) {
	const width = 72
	columns := row.CutRight(width * float32(len(cells)))
	for _, cell := range cells {
		c.TextIn(columns.CutLeft(width), cell, style.To(ui.Right))
	}
}

// goal says how a round is won.
func goal(c *ui.Canvas, rules *game.Rules) string {
	points, score := c.Int(game.KillPoints), c.Int(int(rules.WinScore))
	if rules.Mode == game.FreeForAll {
		return c.Join("Each tank you destroy gives ", points, " points. The first to ", score, " wins.")
	}
	return c.Join("Each tank destroyed gives ", points, " points. Your side needs ", score, " for each player.")
}

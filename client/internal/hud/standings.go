package hud

import (
	"cmp"
	"slices"
	"time"

	"tankarena/client/internal/input"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

const standingsWidth = 184

// rank refills a list with the players, best first.
func rank(view *netplay.View, ranked []*netplay.Tank) []*netplay.Tank {
	ranked = ranked[:0]
	for i := range view.Tanks {
		if view.Tanks[i].Kind != game.Enemy {
			ranked = append(ranked, &view.Tanks[i])
		}
	}
	slices.SortFunc(ranked, func(a, b *netplay.Tank) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.ID, b.ID))
	})
	return ranked
}

// rowAt returns which place a row of a short list shows: the last row gives way to the subject.
func (h *HUD) rowAt(row, rows int, subject game.TankID) int {
	if row == rows-1 {
		return max(row, slices.IndexFunc(h.ranked, func(t *netplay.Tank) bool { return t.ID == subject }))
	}
	return row
}

// drawStandings fills the top left: the round, the link, the leaders and any vote. It returns their height.
func (h *HUD) drawStandings(c *ui.Canvas, f *Frame, area ui.Rect) float32 {
	const rowHeight = 22
	rows := min(len(h.ranked), 4)
	if f.Map || f.Debug { // which need the room
		rows = 0
	}
	box := ui.Box(area.X, area.Y, standingsWidth, float32(rows*rowHeight)+32)
	c.Plate(box, ui.Glass)
	inside := box.Inset(12, 5)
	top := inside.CutTop(rowHeight)
	c.TextIn(top, c.Join("Round ", c.Int(int(f.View.Round.Number))), label)
	if f.Remote {
		drawPing(c, top, &f.View.Link)
	}
	for row := range rows {
		player, line := h.ranked[h.rowAt(row, rows, f.Subject)], inside.CutTop(rowHeight)
		style := ui.Style{Size: 14, Color: ui.Mist}
		if player.ID == f.Subject {
			style.Font, style.Color = ui.Bold, ui.Snow
		}
		Blip(c, line.CutLeft(18).At(0.3, 0.5), 0, 4, f.View, &player.Profile)
		line.CutRight(max(c.TextIn(line, c.Int(int(player.Score)), tally.In(style.Color).To(ui.Right)), 28) + gap)
		for range min(player.Wins, game.WinsPerMap) { // a stripe for each round won
			at := line.CutRight(5).Centre()
			c.Line(at.Add(ui.Point{1, -5}), at.Add(ui.Point{-1, 5}), 2.5, ui.Gold)
		}
		c.TextIn(line, player.Name, style)
	}
	if f.View.Vote.Motion != game.NoVote {
		box = ui.Box(box.X, box.Bottom()+gap, standingsWidth, 92)
		drawVote(c, f, box)
	}
	return box.Bottom() - area.Y
}

func drawPing(c *ui.Canvas, box ui.Rect, link *netplay.Link) {
	text, color := c.Join(c.Int(int(link.Ping.Milliseconds())), " ms"), ui.Green
	switch {
	case link.Lost:
		text, color = "no link", ui.Red
	case link.Ping > 200*time.Millisecond:
		color = ui.Red
	case link.Ping > 100*time.Millisecond:
		color = ui.Gold
	}
	c.TextIn(box, text, small.In(color).To(ui.Right))
}

func drawVote(c *ui.Canvas, f *Frame, box ui.Rect) {
	vote := &f.View.Vote
	c.Plate(box, panel)
	box = box.Inset(12, 6)
	top := box.CutTop(22)
	c.TextIn(top, c.Join("Vote: ", c.Int(int(vote.Yes)), " of ", c.Int(int(vote.Needed))), label.In(ui.Gold))
	c.TextIn(top, c.Clock(secondsOf(float64(vote.Deadline)-f.View.Tick)), label.To(ui.Right))
	motion := "Next map?"
	if vote.Motion == game.Kick {
		motion = c.Join("Kick ", nameOf(f.View, vote.Target), "?")
	}
	c.TextIn(box.CutTop(26), motion, strong)
	if f.playing() {
		c.Prompts(box.At(0, 0.5), ui.Left,
			ui.Prompt{Key: f.Legend.Name(input.VoteYes), Text: "Yes"}, ui.Prompt{Key: f.Legend.Name(input.VoteNo), Text: "No"})
	} else {
		bar(c, box.Inset(0, 14), float32(vote.Yes)/float32(max(vote.Needed, 1)), ui.Gold)
	}
}

func nameOf(view *netplay.View, id game.TankID) string {
	if t := view.Tank(id); t != nil {
		return t.Name
	}
	return "someone"
}

func drawLinkLost(c *ui.Canvas, f *Frame, now float32) {
	if !f.View.Link.Lost {
		return
	}
	box := ui.Around(c.Bounds().At(0.5, 0.3), 330, 68)
	c.Plate(box, panel)
	c.Spinner(box.CutLeft(64).Centre(), 14, now, ui.Red)
	c.Text(box.At(0, 0.36), "Link lost", figure.In(ui.Red))
	c.Text(box.At(0, 0.68), "Trying to get back into the match…", body)
}

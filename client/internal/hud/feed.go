package hud

import (
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

// feed is the list of the latest kills, newest first.
type feed struct{ kills [5]kill }

type kill struct {
	killer, victim tagline
	ours           bool    // the subject had a part in it
	left           float32 // seconds
}

// tagline is a tank's name and colour, kept as its player may leave.
type tagline struct {
	name  string
	color ui.Color
}

func taglineOf(view *netplay.View, id game.TankID) tagline {
	if t := view.Tank(id); t != nil {
		return tagline{t.Name, colorOf(view, &t.Profile)}
	}
	return tagline{nameOf(view, id), ui.Mist}
}

const killShown = 6 // seconds

func (l *feed) observe(f *Frame, event *netplay.Event) {
	if event.Kind == netplay.Destroyed {
		copy(l.kills[1:], l.kills[:])
		ours := f.Subject != game.Nobody && (event.Tank == f.Subject || event.Victim == f.Subject)
		l.kills[0] = kill{taglineOf(f.View, event.Tank), taglineOf(f.View, event.Victim), ours, killShown}
	}
}

func (l *feed) update(dt float32) {
	for i := range l.kills {
		l.kills[i].left = approach(l.kills[i].left, 0, dt)
	}
}

// draw fills the top right, below the corner of the score if there is no room beside it.
func (l *feed) draw(c *ui.Canvas, area ui.Rect, score ui.Point) {
	const height, padding, shell = 26, 11, 36
	style := ui.Style{Font: ui.Bold, Size: 14, MaxWidth: min(area.W/10, 150)}
	if area.Right()-2*(style.MaxWidth+padding)-shell < score[0] {
		area.Y = score[1] + gap
	}
	for _, kill := range l.kills {
		if kill.left == 0 {
			break
		}
		arriving := unit(1 - (killShown-kill.left)/0.15)
		row := area.CutTop(height + 4)
		row.CutBottom(4)
		box := row.CutRight(c.Measure(kill.killer.name, style) + shell + c.Measure(kill.victim.name, style) + 2*padding)
		box.X += arriving * 24
		c.Opacity = unit(kill.left*2) * (1 - arriving)
		c.Plate(box, ui.Glass)
		if kill.ours {
			c.Fill(ui.Box(box.X, box.Bottom()-2, box.W-6, 2), ui.Gold)
		}
		pen := box.At(0, 0.5).Add(ui.Point{padding, 0})
		pen[0] += c.Text(pen, kill.killer.name, style.In(kill.killer.color))
		drawShell(c, pen.Add(ui.Point{shell / 2, 0}))
		c.Text(pen.Add(ui.Point{shell, 0}), kill.victim.name, style.In(kill.victim.color))
	}
	c.Opacity = 1
}

func drawShell(c *ui.Canvas, centre ui.Point) {
	at := func(x, y float32) ui.Point { return centre.Add(ui.Point{x, y}) }
	c.Polygon(ui.Snow, at(-5, -3), at(3, -3), at(9, 0), at(3, 3), at(-5, 3))
	c.Polygon(ui.Snow, at(-9, -3.5), at(-7, -3.5), at(-7, 3.5), at(-9, 3.5))
}

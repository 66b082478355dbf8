package hud

import (
	"tankarena/client/internal/input"
	"tankarena/client/internal/playback"
	"tankarena/client/internal/ui"
	"tankarena/shared/replay"
)

// Caption tells a spectator whose view it is.
type Caption struct {
	Camera            string
	Subject, Opponent string // either may be empty
}

func (t *Caption) draw(c *ui.Canvas, f *Frame, room *layout) {
	if t.Camera == "" {
		return
	}
	prompts := []ui.Prompt{
		{Key: f.Legend.Name(input.NextCamera), Text: "Camera"},
		{Key: f.Legend.Name(input.NextPlayer), Text: "Next player"},
		{Key: f.Legend.Name(input.TakeSeat), Text: "Play"},
		{Key: f.Legend.Name(input.Help), Text: "Help"},
	}
	if f.Timeline != nil {
		prompts[2] = ui.Prompt{Key: f.Legend.Name(input.Pause), Text: "Pause"}
	}
	width := c.PromptsWidth(prompts...) + 32
	box := room.bottomMiddle(width, 70)
	c.Plate(box, ui.Glass)
	box = box.Inset(16, 6)
	c.Prompts(box.CutBottom(28).Centre(), ui.Centre, prompts...)

	who := t.Subject
	if t.Opponent != "" {
		who = c.Join(t.Subject, "  vs  ", t.Opponent)
	}
	box.CutRight(c.TextIn(box, t.Camera, label.In(ui.Gold).To(ui.Right)) + gap)
	c.TextIn(box, who, ui.Style{Font: ui.Bold, Size: 18, Color: ui.Snow})
}

// Timeline is where a replay stands.
type Timeline struct {
	Position, Length float64 // in seconds
	Speed            float32
	Paused           bool
	Marks            []playback.Mark
}

const timelineHeight = 40

// TimelineParts returns where the timeline's pause button and its track are.
func TimelineParts(c *ui.Canvas) (button, track ui.Rect) {
	area := c.Bounds().Inset(margin, margin)
	track = area.CutBottom(timelineHeight)
	button = track.CutLeft(44)
	track.CutLeft(54)
	track.CutRight(132)
	return button, track
}

func (t *Timeline) draw(c *ui.Canvas) {
	button, lane := TimelineParts(c)
	box := ui.Box(button.X, button.Y, c.Width-2*margin, button.H)
	c.Plate(box, panel)
	if centre := button.Centre(); t.Paused {
		c.Polygon(ui.Gold, centre.Add(ui.Point{-5, -8}), centre.Add(ui.Point{8, 0}), centre.Add(ui.Point{-5, 8}))
	} else {
		c.Fill(ui.Around(centre.Sub(ui.Point{4, 0}), 4, 14), ui.Snow)
		c.Fill(ui.Around(centre.Add(ui.Point{4, 0}), 4, 14), ui.Snow)
	}
	c.Text(lane.At(0, 0.5).Sub(ui.Point{12, 0}), c.Clock(int(t.Position)), strong.To(ui.Right))
	c.Text(lane.At(1, 0.5).Add(ui.Point{12, 0}), c.Clock(int(t.Length)), body.In(ui.Mist))
	c.Text(box.At(1, 0.5).Sub(ui.Point{14, 0}), c.Join(c.Float(t.Speed, -1), "×"), figure.In(ui.Gold).To(ui.Right))

	share := func(seconds float64) float32 { return unit(float32(seconds / max(t.Length, 1e-3))) }
	bar(c, ui.Around(lane.At(0.5, 0.62), lane.W, 4), share(t.Position), ui.Snow)
	drawn := lane.X - 3 // an hour holds more kills than the track has room for
	for _, mark := range t.Marks {
		at := lane.At(share(mark.Seconds), 0.33)
		switch {
		case mark.Highlight&replay.RoundWon != 0:
			c.Fill(ui.Around(at, 3, 13), ui.Gold)
		case at[0] < drawn+3:
			continue
		case mark.Highlight&replay.PlayerDestroyed != 0:
			c.Fill(ui.Around(at.Add(ui.Point{0, 1}), 2, 11), ui.Red)
		default:
			c.Fill(ui.Around(at.Add(ui.Point{0, 3}), 2, 7), ui.Snow)
		}
		drawn = at[0]
	}
	c.Disc(lane.At(share(t.Position), 0.62), 6, ui.Gold)
}

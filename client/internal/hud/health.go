package hud

import (
	"tankarena/client/internal/input"
	"tankarena/client/internal/ui"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const healthWidth, healthHeight = 224, 58

// health is the bottom left: the state of the subject's tank.
type health struct {
	trail float32 // lags behind a loss, to show how much it was
	asked float32 // seconds left of pointing to the portal key
}

// PointToPortalKey shows the wait for the mirror room in the middle of the view, if there is one.
func (h *HUD) PointToPortalKey() { h.health.asked = 2.5 }

func (h *health) update(f *Frame, dt float32) {
	h.asked = approach(h.asked, 0, dt)
	if subject := f.View.Tank(f.Subject); subject != nil {
		h.trail = max(float32(subject.Tank.Health), h.trail-dt*45)
	}
}

func (h *health) draw(c *ui.Canvas, f *Frame, area ui.Rect) {
	subject := f.View.Tank(f.Subject)
	if subject == nil {
		return
	}
	state, tuning := &subject.Tank, &f.View.Setup.Tuning
	box := ui.Box(area.X, area.Bottom()-healthHeight, healthWidth, healthHeight)
	c.Plate(box, ui.Glass)
	if f.playing() && state.Alive() {
		h.drawPortalKey(c, f, state, box.At(0, 0).Sub(ui.Point{0, 18}))
	}

	color, caption, captionColor := ui.Snow, subject.Name, ui.Mist
	switch {
	case state.Shield > 0:
		color, caption, captionColor = ui.Blue, "Shielded", ui.Blue
	case state.Health <= tuning.Damage:
		color = ui.Red
	}
	box = box.Inset(14, 10)
	c.Text(box.CutLeft(64).At(0, 0.5), c.Int(int(state.Health)), heading.In(color))
	c.TextIn(box.CutTop(18), caption, small.In(captionColor))

	// One cell for each hit that the tank can take.
	cells := min(max((tuning.Health-1)/max(tuning.Damage, 1)+1, 1), 10)
	strip, perCell := box.CutBottom(14), float32(tuning.Health)/float32(cells)
	width := (strip.W + 3) / float32(cells)
	for i := range cells {
		cell := strip.CutLeft(width)
		cell.W -= 3
		bar(c, cell, h.trail/perCell-float32(i), ui.Red)
		c.Fill(cell.CutLeft(cell.W*unit(float32(state.Health)/perCell-float32(i))), color)
	}
}

// drawPortalKey says which way the portal keys lead now, or how long the wait is.
func (h *health) drawPortalKey(c *ui.Canvas, f *Frame, state *tank.State, at ui.Point) {
	if !f.View.Setup.Rules.PortalKeys {
		return
	}
	prompt := ui.Prompt{Key: f.Legend.Name(input.ToMirrorRoom), Text: "Mirror room"}
	switch {
	case state.Dimension == world.Mirror:
		prompt = ui.Prompt{Key: f.Legend.Name(input.ToArena), Text: "Back to the arena"}
	case state.Shaken > 0:
		prompt.Text = c.Join("Mirror room in ", c.Int(secondsOf(float64(state.Shaken))), " s")
		if h.asked > 0 {
			wait := c.Int(secondsOf(float64(f.View.Setup.Tuning.ShakenTicks)))
			text := c.Join("The mirror room opens after ", wait, " s without damage")
			box := ui.Around(c.Bounds().At(0.5, 0.33), c.Measure(text, strong)+32, 34)
			c.Plate(box, panel)
			c.Text(box.Centre(), text, strong.In(ui.Violet).To(ui.Centre))
		}
	}
	c.Plate(ui.Box(at[0], at[1]-14, c.PromptsWidth(prompt)+16, 28), ui.Glass)
	c.Prompts(at.Add(ui.Point{4, 0}), ui.Left, prompt)
}

// drawRespawn counts down while the player's tank is destroyed.
func drawRespawn(c *ui.Canvas, f *Frame, room *layout, killer tagline) {
	self := f.View.Tank(f.View.Self)
	if self == nil || self.Tank.Alive() || self.Away {
		return
	}
	box := room.bottomMiddle(340, 76)
	c.Plate(box, panel)
	dial := box.CutLeft(80).Centre()
	left := float32(self.Tank.Respawn) / float32(max(f.View.Setup.Tuning.RespawnTicks, 1))
	drawDial(c, dial, 23, 4, 1-left, ui.Gold)
	c.Text(dial, c.Int(max(secondsOf(float64(self.Tank.Respawn)), 1)), heading.To(ui.Centre))
	box = box.Inset(4, 14)
	c.TextIn(box.CutTop(26), "Destroyed", heading.In(ui.Red))
	if killer.name != "" {
		box.CutLeft(c.TextIn(box, "by ", body.In(ui.Mist)))
		c.TextIn(box, killer.name, strong.In(killer.color))
	}
}

package hud

import (
	"tankarena/client/internal/input"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
)

// Hints teach a new player the controls, the goal and the sphere, one card at a time.
type Hints struct {
	On bool // goes off after the last card

	card         int
	shown        float32 // seconds, of this card
	drove, fired bool
}

const (
	controlsCard = iota
	goalCard
	sphereCard
	cards
)

const cardShown = 9 // seconds

func (h *Hints) observe(f *Frame, event *netplay.Event) {
	h.fired = h.fired || event.Kind == netplay.Fired && event.Tank == f.View.Self
}

func (h *Hints) update(f *Frame, dt float32) {
	self := f.View.Tank(f.View.Self)
	if !h.On || self == nil || !self.Tank.Alive() || f.Map || f.Scores || f.Help {
		return
	}
	h.drove = h.drove || self.Tank.Turn != 0 || self.Tank.Speed > 0
	if h.shown += dt; h.card == controlsCard && (!h.drove || !h.fired) {
		h.shown = min(h.shown, cardShown-2) // it stays until both have been tried
	}
	if h.shown >= cardShown {
		h.card, h.shown = (h.card+1)%cards, 0
		h.On = h.card != controlsCard
	}
}

func (h *Hints) draw(c *ui.Canvas, f *Frame, room *layout) {
	if self := f.View.Tank(f.View.Self); !h.On || self == nil || !self.Tank.Alive() {
		return
	}
	c.Opacity = unit(h.shown*4) * unit((cardShown-h.shown)*4)
	defer func() { c.Opacity = 1 }()
	switch h.card {
	case controlsCard:
		drive, aim := driveKeys(c, f.Legend), "Mouse"
		if f.Legend.OnPad {
			aim = rightStick
		}
		prompts := [...]ui.Prompt{
			{Key: drive, Text: "Drive"}, {Key: aim, Text: "Aim"},
			{Key: f.Legend.Name(input.Fire), Text: "Fire"}, {Key: f.Legend.Name(input.Help), Text: "Help"},
		}
		c.Prompts(card(c, f, room, "Controls", c.PromptsWidth(prompts[:]...), 24).Centre(), ui.Centre, prompts[:]...)
	case goalCard:
		textCard(c, f, room, "The goal", goal(c, &f.View.Setup.Rules))
	case sphereCard:
		textCard(c, f, room, "The sphere", "Drive into the sphere, the violet ring on the radar, to reach the mirror room. Its walls bring you back.")
	}
}

func driveKeys(c *ui.Canvas, legend *input.Legend) string {
	if legend.OnPad {
		return leftStick
	}
	return c.Join(legend.Name(input.Forward), " ", legend.Name(input.SteerLeft), " ", legend.Name(input.Back), " ", legend.Name(input.SteerRight))
}

func textCard(c *ui.Canvas, f *Frame, room *layout, title, text string) {
	width := min(c.Measure(text, body)+1, 430)
	c.Paragraph(card(c, f, room, title, width, c.ParagraphHeight(text, body, width)), text, body.To(ui.Centre))
}

// card draws a titled plate at the bottom middle, and returns the room of a size in it.
func card(c *ui.Canvas, f *Frame, room *layout, title string, width, height float32) ui.Rect {
	box := room.bottomMiddle(width+40, height+42)
	// Below a bank the player's tank sinks behind the card, and must show through it.
	own, _ := f.Camera.Project(f.View.Tank(f.View.Self).Pose.Position, c.Width, c.Height)
	c.Plate(box, panel.Fade(0.55+0.45*unit((box.Y-own.Y())/30)))
	box = box.Inset(20, 9)
	c.TextIn(box.CutTop(22), title, label.In(ui.Gold).To(ui.Centre))
	return box
}

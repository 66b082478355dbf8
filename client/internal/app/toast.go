package app

import "tankarena/client/internal/ui"

// toast is a short-lived message from the program itself, over match or menu.
type toast struct {
	text  string
	color ui.Color
	left  float32 // seconds
}

func (t *toast) say(text string) { *t = toast{text, ui.Snow, 3} }

func (t *toast) warn(err error) { *t = toast{ui.Sentence(err.Error()), ui.Gold, 10} }

func (t *toast) update(dt float32) { t.left = max(t.left-dt, 0) }

// draw shows the message under the score, or beside an open menu.
func (t *toast) draw(c *ui.Canvas, aside bool) {
	if t.left == 0 {
		return
	}
	style := ui.Style{Size: 15, Color: t.color, Align: ui.Centre}
	width := min(c.Measure(t.text, style)+1, 480)
	box := ui.Box((c.Width-width)/2, 150, width, 0)
	if aside {
		width = min(width, 270)
		box = ui.Box(c.Width-width-38, 28, width, 0)
	}
	box.H = c.ParagraphHeight(t.text, style, width)
	c.Opacity = min(t.left*3, 1)
	c.Plate(box.Inset(-18, -8), ui.Night.Fade(0.92))
	c.Paragraph(box, t.text, style)
	c.Opacity = 1
}

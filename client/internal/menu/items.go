package menu

import "tankarena/client/internal/ui"

var (
	titleStyle   = ui.Style{Font: ui.Display, Size: 38, Color: ui.Snow}
	grandStyle   = ui.Style{Font: ui.Display, Size: 24, Color: ui.Snow}
	headingStyle = ui.Style{Font: ui.Display, Size: 13, Color: ui.Gold}
	labelStyle   = ui.Style{Size: 16, Color: ui.Snow}
	valueStyle   = ui.Style{Font: ui.Bold, Size: 16, Color: ui.Snow}
	textStyle    = ui.Style{Size: 15, Color: ui.Snow}
	detailStyle  = ui.Style{Size: 13, Color: ui.Mist}
)

const rowHeight, rowPadding = 36, 16

// chevron draws an arrowhead that points right, or left if its size is negative.
func chevron(c *ui.Canvas, at ui.Point, size, width float32, color ui.Color) {
	c.Polyline(width, color, at.Add(ui.Point{-size / 2, -size}), at.Add(ui.Point{size / 2, 0}), at.Add(ui.Point{-size / 2, size}))
}

// drawRow draws what lies behind a control, and returns the room on it.
func drawRow(c *ui.Canvas, box ui.Rect, focused bool) ui.Rect {
	if focused {
		c.Fill(box, ui.Blue.Fade(0.24))
		c.Fill(ui.Box(box.X, box.Y, 3, box.H), ui.Gold)
	} else {
		c.Fill(box, ui.Snow.Fade(0.055))
	}
	return box.Inset(rowPadding, 0)
}

// heading starts a group of rows.
type heading string

func (heading) height(*ui.Canvas, float32) float32 { return 32 }

func (h heading) draw(c *ui.Canvas, _ *Menu, box ui.Rect, _ bool) {
	c.Text(box.At(0, 0.66), string(h), headingStyle)
}

// note is a paragraph of explanation.
type note string

func (n note) height(c *ui.Canvas, width float32) float32 {
	return c.ParagraphHeight(string(n), textStyle, width-2*rowPadding) + 12
}

func (n note) draw(c *ui.Canvas, _ *Menu, box ui.Rect, _ bool) {
	c.Paragraph(box.Inset(rowPadding, 4), string(n), textStyle.In(ui.Mist))
}

// waiting says what is taking time.
type waiting string

func (waiting) height(*ui.Canvas, float32) float32 { return 44 }

func (w waiting) draw(c *ui.Canvas, m *Menu, box ui.Rect, _ bool) {
	box = box.Inset(rowPadding, 0)
	c.Spinner(box.CutLeft(32).At(0.3, 0.5), 9, m.now, ui.Gold)
	c.TextIn(box, string(w), textStyle.In(ui.Mist))
}

// look is how much a button stands out.
type look int

const (
	plain look = iota
	primary
	grand
)

// button does something.
type button struct {
	label, detail, value string
	look                 look
	indent               float32
	id                   string // the same from one build of a list to the next
	do                   func()
}

func grandButton(label string, do func()) *button { return &button{label: label, look: grand, do: do} }

func (b *button) height(*ui.Canvas, float32) float32 {
	switch {
	case b.look != plain:
		return 42
	case b.detail != "":
		return 52
	}
	return rowHeight
}

func (b *button) draw(c *ui.Canvas, _ *Menu, box ui.Rect, focused bool) {
	if b.look == plain {
		box.CutLeft(b.indent)
		b.drawPlain(c, drawRow(c, box, focused))
		return
	}
	style := grandStyle
	if b.look == primary {
		style.Size, style.Align = 20, ui.Centre
	}
	if focused {
		c.Plate(box, ui.Gold)
		style.Color = ui.Night
		chevron(c, box.At(1, 0.5).Sub(ui.Point{24, 0}), 7, 3, ui.Night)
	} else if b.look == primary {
		c.Plate(box, ui.Blue.Fade(0.16))
		style.Color = ui.Gold
	}
	c.TextIn(box.Inset(rowPadding, 0), b.label, style)
}

func (b *button) drawPlain(c *ui.Canvas, box ui.Rect) {
	if b.value != "" {
		box.CutRight(c.TextIn(box, b.value, textStyle.In(ui.Mist).To(ui.Right)) + rowPadding)
	} else {
		chevron(c, box.CutRight(20).At(0.8, 0.5), 5, 2, ui.Mist)
	}
	if b.detail != "" {
		box = box.Inset(0, 6)
		c.TextIn(box.CutBottom(18), b.detail, detailStyle)
	}
	c.TextIn(box, b.label, labelStyle)
}

func (b *button) obey(m *Menu, order command) {
	if order == accept {
		m.Game.Click()
		b.do()
	}
}

func (b *button) click(m *Menu, _ ui.Rect, _ ui.Point) { b.obey(m, accept) }

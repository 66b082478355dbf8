package menu

import (
	"fmt"
	"slices"

	"tankarena/client/internal/input"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/ui"
)

// labelled is a row with a label on the left, and a value to change on the right.
type labelled struct {
	label   string
	changed func() // may be nil
}

func (*labelled) height(*ui.Canvas, float32) float32 { return rowHeight }

// valueBox returns the part of a row that holds its value.
func valueBox(row ui.Rect) ui.Rect {
	row = row.Inset(rowPadding, 0)
	return row.CutRight(row.W * 0.58)
}

func (l *labelled) drawLabel(c *ui.Canvas, row ui.Rect, focused bool) (value ui.Rect) {
	box := drawRow(c, row, focused)
	box.CutRight(valueBox(row).W)
	c.TextIn(box, l.label, labelStyle)
	return valueBox(row)
}

func (l *labelled) notify() {
	if l.changed != nil {
		l.changed()
	}
}

// choice is one of a few named values.
type choice[T comparable] struct {
	labelled
	target *T
	values []T
	name   func(T) string
	named  T
	shown  string // the name of that, kept because naming allocates
}

func choose[T comparable](row labelled, target *T, name func(T) string, values ...T) *choice[T] {
	return &choice[T]{row, target, values, name, *target, name(*target)}
}

func toggle(row labelled, target *bool) *choice[bool] {
	return choose(row, target, func(on bool) string { return map[bool]string{false: "Off", true: "On"}[on] }, false, true)
}

func (h *choice[T]) draw(c *ui.Canvas, _ *Menu, row ui.Rect, focused bool) {
	box, color := h.drawLabel(c, row, focused), ui.Mist.Fade(0.6)
	if focused {
		color = ui.Gold
	}
	chevron(c, box.CutLeft(20).At(0.3, 0.5), -5, 2, color)
	chevron(c, box.CutRight(20).At(0.8, 0.5), 5, 2, color)
	if h.named != *h.target {
		h.named, h.shown = *h.target, h.name(*h.target)
	}
	c.TextIn(box, h.shown, valueStyle.To(ui.Centre))
}

func (h *choice[T]) obey(m *Menu, order command) {
	*h.target = h.values[(max(slices.Index(h.values, *h.target), 0)+order.step()+len(h.values))%len(h.values)]
	m.Game.Click()
	h.notify()
}

func (h *choice[T]) click(m *Menu, row ui.Rect, pointer ui.Point) {
	if box := valueBox(row); box.CutLeft(box.W/3).Inset(-12, 0).Contains(pointer) {
		h.obey(m, less)
	} else {
		h.obey(m, more)
	}
}

// slider is a number in a range.
type slider struct {
	labelled
	target *int
	settings.Range
	unit string
}

func laneOf(row ui.Rect) ui.Rect {
	box := valueBox(row)
	box.CutRight(60)
	return box.Inset(4, 0)
}

func (s *slider) draw(c *ui.Canvas, _ *Menu, row ui.Rect, focused bool) {
	c.TextIn(s.drawLabel(c, row, focused), c.Join(c.Int(*s.target), s.unit), valueStyle.To(ui.Right))
	lane, color := laneOf(row).Inset(0, rowHeight/2-2), ui.Mist
	if focused {
		color = ui.Gold
	}
	c.Fill(lane, ui.Snow.Fade(0.16))
	lane.W *= float32(*s.target-s.Min) / float32(s.Max-s.Min)
	c.Fill(lane, color)
	c.Disc(lane.At(1, 0.5), 7, ui.Snow)
}

func (s *slider) set(value int) {
	if value = min(max(value, s.Min), s.Max); value != *s.target {
		*s.target = value
		s.notify()
	}
}

func (s *slider) obey(m *Menu, order command) {
	if order != accept {
		s.set(*s.target + order.step()*s.Step)
		m.Game.Click()
	}
}

func (s *slider) click(m *Menu, row ui.Rect, pointer ui.Point) {
	if laneOf(row).Inset(-12, 0).Contains(pointer) {
		m.dragging = s
		s.point(row, pointer)
	}
}

func (s *slider) point(row ui.Rect, pointer ui.Point) {
	lane := laneOf(row)
	steps := (pointer[0] - lane.X) / lane.W * float32(s.Max-s.Min) / float32(s.Step)
	s.set(s.Min + int(steps+0.5)*s.Step)
}

// field is a line of text.
type field struct {
	labelled
	editor      ui.Editor
	placeholder string
	submit      func() // on Enter; without it, the focus moves on
}

func (f *field) draw(c *ui.Canvas, _ *Menu, row ui.Rect, focused bool) {
	box := f.drawLabel(c, row, focused)
	box.X, box.W = box.X-60, box.W+72
	f.drawText(c, box, focused)
}

func (f *field) drawText(c *ui.Canvas, box ui.Rect, focused bool) {
	c.Fill(box.Inset(0, 4), ui.Night.Fade(0.8))
	box = box.Inset(10, 0)
	if f.editor.Text() == "" {
		c.TextIn(box.Inset(5, 0), f.placeholder, textStyle.In(ui.Mist.Fade(0.6)))
	}
	f.editor.Draw(c, box, labelStyle, focused)
}

// edit reports whether an event was for the text.
func (f *field) edit(m *Menu, e input.Event) bool {
	if e.Kind == input.Pressed && e.Button == input.PadA {
		m.Game.Click()
		m.openKeyboard(f)
		return true
	}
	before := f.editor.Text()
	handled := f.editor.Handle(e, m.Desktop)
	if f.editor.Text() != before {
		f.notify()
	}
	return handled || e.Button == input.Space
}

func (f *field) obey(m *Menu, order command) {
	if order == accept && f.submit != nil {
		m.Game.Click()
		f.submit()
	} else if order == accept {
		m.top().moveFocus(1)
	}
}

func (f *field) click(*Menu, ui.Rect, ui.Point) { f.editor.SelectAll() }

// binding is an action's buttons.
type binding struct {
	labelled
	action input.Action
}

func (b *binding) draw(c *ui.Canvas, m *Menu, row ui.Rect, focused bool) {
	box, buttons := b.drawLabel(c, row, focused), m.Settings.Keys.Of(b.action)
	switch {
	case m.capture == b:
		c.TextIn(box, "Press a key or button…", valueStyle.In(ui.Gold).To(ui.Right))
	case len(buttons) == 0:
		c.TextIn(box, "None", valueStyle.In(ui.Red).To(ui.Right))
	default:
		for _, button := range slices.Backward(buttons) {
			if c.Opacity = 1; button.OnPad() != m.Legend.OnPad {
				c.Opacity = 0.45
			}
			name := m.Desktop.Label(button)
			c.Key(box.CutRight(c.KeyWidth(name)).At(0, 0.5), name)
			box.CutRight(6)
		}
		c.Opacity = 1
	}
}

func (b *binding) obey(m *Menu, order command) {
	if order == accept {
		m.Game.Click()
		m.capture, m.notice = b, notice{}
	}
}

func (b *binding) click(m *Menu, _ ui.Rect, _ ui.Point) { b.obey(m, accept) }

// take binds the button of a press, unless that is one of those that open the menu.
func (b *binding) take(m *Menu, e input.Event) {
	if e.Kind != input.Pressed {
		return
	}
	if m.capture = nil; e.Button == input.Escape || e.Button == input.PadStart {
		return
	}
	if other, clashed := m.Settings.Keys.Bind(b.action, e.Button); clashed {
		m.notice.text = fmt.Sprintf("%s was taken from “%s”, which is now %s.", m.Desktop.Label(e.Button), other, placeOf(m, other))
	}
	m.Game.Click()
	b.notify()
}

func placeOf(m *Menu, action input.Action) string {
	if len(m.Settings.Keys.Of(action)) == 0 {
		return "without a key"
	}
	return "on " + m.Legend.Name(action)
}

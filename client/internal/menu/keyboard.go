package menu

import (
	"strings"

	"tankarena/client/internal/input"
	"tankarena/client/internal/ui"
)

// keyboard is the page on which a gamepad types into a field.
type keyboard struct {
	field   *field
	shifted bool
	across  float32 // where the focus is along its row, from 0 to 1, as rows differ in length
}

// The characters are all of printable ASCII, so that any address can be typed.
var plainRows, shiftedRows = []string{"1234567890-=", "qwertyuiop[]", "asdfghjkl:/'", `zxcvbnm,._@\`},
	[]string{"!\"#$%^&*()+~", "QWERTYUIOP{}", "ASDFGHJKL;?`", "ZXCVBNM<>_@|"}

const shiftKey, spaceKey, deleteKey, doneKey = "Shift", "Space", "Delete", "Done"

func (m *Menu) openKeyboard(f *field) {
	k := &keyboard{field: f}
	m.push(&page{title: f.label, build: k.build})
}

func (k *keyboard) build() []item {
	items, rows := []item{typedSoFar{k.field}}, plainRows
	if k.shifted {
		rows = shiftedRows
	}
	for _, row := range rows {
		items = append(items, &keyRow{k, strings.Split(row, "")})
	}
	return append(items, &keyRow{k, []string{shiftKey, spaceKey, deleteKey, doneKey}})
}

func (k *keyboard) press(m *Menu, key string) {
	m.Game.Click()
	switch key {
	case shiftKey:
		k.shifted = !k.shifted
		m.top().refresh()
	case spaceKey:
		k.field.edit(m, input.Event{Kind: input.Typed, Char: ' '})
	case deleteKey:
		k.field.edit(m, input.Event{Kind: input.Pressed, Button: input.Backspace})
	case doneKey:
		m.pop()
	default:
		k.field.edit(m, input.Event{Kind: input.Typed, Char: rune(key[0])})
	}
}

// typedSoFar shows a field's text over the keys.
type typedSoFar struct{ field *field }

func (typedSoFar) height(*ui.Canvas, float32) float32 { return 56 }

func (t typedSoFar) draw(c *ui.Canvas, _ *Menu, row ui.Rect, _ bool) {
	t.field.drawText(c, row.Inset(0, 4), true)
}

// keyRow is keys of equal width, side by side.
type keyRow struct {
	*keyboard
	keys []string
}

func (*keyRow) height(*ui.Canvas, float32) float32 { return 42 }

func (r *keyRow) column() int { return min(int(r.across*float32(len(r.keys))), len(r.keys)-1) }

func (r *keyRow) draw(c *ui.Canvas, _ *Menu, row ui.Rect, focused bool) {
	width := (row.W + rowGap) / float32(len(r.keys))
	for i, key := range r.keys {
		box := ui.Box(row.X+float32(i)*width, row.Y, width-rowGap, row.H)
		plate, style := ui.Snow.Fade(0.09), valueStyle
		if focused && i == r.column() {
			plate, style.Color = ui.Gold, ui.Night
		}
		c.Fill(box, plate)
		c.TextIn(box, key, style.To(ui.Centre))
	}
}

func (r *keyRow) obey(m *Menu, order command) {
	if order == accept {
		r.press(m, r.keys[r.column()])
		return
	}
	column := (r.column() + order.step() + len(r.keys)) % len(r.keys)
	r.across = (float32(column) + 0.5) / float32(len(r.keys))
}

func (r *keyRow) click(m *Menu, row ui.Rect, pointer ui.Point) {
	r.across = (pointer[0] - row.X) / row.W
	r.obey(m, accept)
}

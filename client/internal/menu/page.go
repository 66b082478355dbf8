package menu

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/ui"
)

// item is one row of a page.
type item interface {
	height(c *ui.Canvas, width float32) float32
	draw(c *ui.Canvas, m *Menu, box ui.Rect, focused bool)
}

// control is an item that can take the focus.
type control interface {
	item
	obey(m *Menu, order command)
	click(m *Menu, box ui.Rect, pointer ui.Point)
}

// page is a titled list of items.
type page struct {
	title string
	grand bool // a short list in large letters, straight over the world
	build func() []item

	// Each of these may be nil.
	stale  func() bool // asked every frame: whether to build again
	back   func()      // in place of closing the page
	closed func()

	items   []item
	focus   int
	first   int       // item shown
	follow  bool      // scroll to the focus when next drawn
	wheel   float32   // notches not yet scrolled by
	age     float32   // seconds
	boxes   []ui.Rect // where each item was last drawn; empty if it was not
	backBox ui.Rect
}

// refresh builds the items anew. The focus stays on the same button, if that is still there.
func (p *page) refresh() {
	was, _ := p.focused().(*button)
	p.items = p.build()
	p.boxes = append(p.boxes, make([]ui.Rect, len(p.items))...)[:len(p.items)]
	same := func(it item) bool { b, ok := it.(*button); return ok && b.id != "" && b.id == was.id }
	if p.focus = min(p.focus, len(p.items)-1); was != nil && slices.ContainsFunc(p.items, same) {
		p.focus = slices.IndexFunc(p.items, same)
	}
	if p.focused() == nil {
		p.moveFocus(1)
	}
}

func (p *page) update(dt float32) {
	if p.age += dt; p.stale != nil && p.stale() {
		p.refresh()
	}
}

func (p *page) focused() control {
	if p.focus < 0 || p.focus >= len(p.items) {
		return nil
	}
	focused, _ := p.items[p.focus].(control)
	return focused
}

func (p *page) moveFocus(step int) {
	for range p.items {
		if p.focus = (p.focus + step + len(p.items)) % len(p.items); p.focused() != nil {
			break
		}
	}
	if f, ok := p.focused().(*field); ok {
		f.editor.SelectAll()
	}
	p.follow = true
}

// focusAt focuses the control under a point, if there is one.
func (p *page) focusAt(pointer ui.Point) bool {
	for i, box := range p.boxes {
		if _, ok := p.items[i].(control); ok && box.Contains(pointer) {
			p.focus = i
			return true
		}
	}
	return false
}

func (p *page) scroll(notches float32) {
	p.wheel += notches * 2
	p.first += int(p.wheel)
	p.wheel -= float32(int(p.wheel))
}

const rowGap = 4

// firstThatShows returns how far up a list can start and still show an item whole.
func (p *page) firstThatShows(c *ui.Canvas, area ui.Rect, last int) int {
	for i := last; i >= 0; i-- {
		if area.CutTop(p.items[i].height(c, area.W) + rowGap); area.H < -rowGap {
			return min(i+1, last)
		}
	}
	return 0
}

// drawItems draws as many whole items as fit.
func (p *page) drawItems(c *ui.Canvas, m *Menu, area ui.Rect) {
	if p.follow {
		// With the heading above it, and the next row below.
		p.first = max(min(p.first, p.focus-1), p.firstThatShows(c, area, min(p.focus+1, len(p.items)-1)))
		p.follow = false
	}
	furthest := p.firstThatShows(c, area, len(p.items)-1)
	p.first = max(min(p.first, furthest), 0)
	if furthest > 0 {
		lane := ui.Box(area.Right()+12, area.Y, 3, area.H)
		c.Fill(lane, ui.Snow.Fade(0.12))
		length := max(lane.H*float32(len(p.items)-furthest)/float32(len(p.items)), 24)
		c.Fill(ui.Box(lane.X, lane.Y+(lane.H-length)*float32(p.first)/float32(furthest), lane.W, length), ui.Mist)
	}
	clear(p.boxes)
	for i := p.first; i < len(p.items); i++ {
		box := area.CutTop(p.items[i].height(c, area.W))
		if _, titles := p.items[i].(heading); area.H < 0 || titles && area.H < rowHeight+rowGap {
			break
		}
		area.CutTop(rowGap)
		p.boxes[i] = box
		p.items[i].draw(c, m, box, i == p.focus)
	}
}

// Draw draws the open page.
func (m *Menu) Draw(c *ui.Canvas) {
	m.scale = c.Scale
	p := m.top()
	area := ui.Box(56, 0, 520, c.Height)
	if p.grand {
		area.W = 320
		drawBacking(c, area.Right()+24, c.Height*0.16)
	} else {
		drawBacking(c, area.Right()+40, 0)
	}
	m.drawPrompts(c, area.CutBottom(56))
	m.drawNotice(c, &area)

	arriving := mgl32.Clamp(1-p.age/0.14, 0, 1)
	area.X -= 18 * arriving * arriving
	p.drawTitle(c, &area)
	p.drawItems(c, m, area)
}

// drawBacking darkens the left of the view up to an edge, whose top leans further right.
func drawBacking(c *ui.Canvas, edge, lean float32) {
	top, bottom := ui.Point{edge + lean, -1}, ui.Point{edge, c.Height + 1}
	c.Polygon(ui.Glass.Mix(ui.Night, 0.7), ui.Point{-1, -1}, top, bottom, ui.Point{-1, c.Height + 1})
	c.Line(top, bottom, 3, ui.Gold)
}

func (p *page) drawTitle(c *ui.Canvas, area *ui.Rect) {
	switch spare := max(c.Height-600, 0); {
	case p.title == "":
		area.CutTop(20 + spare*0.35)
		drawLogo(c, area.CutTop(150))
	case p.grand:
		area.CutTop(20 + spare*0.6)
		c.TextIn(area.CutTop(70).Inset(16, 0), p.title, titleStyle)
	default:
		area.CutTop(18 + spare*0.1)
		box := area.CutTop(68)
		box.CutBottom(12)
		p.backBox = box.CutLeft(44)
		chevron(c, p.backBox.At(0.3, 0.5), -10, 3.5, ui.Gold)
		c.TextIn(box, p.title, titleStyle)
	}
}

func drawLogo(c *ui.Canvas, box ui.Rect) {
	style := ui.Style{Font: ui.Display, Size: 74, Color: ui.Snow}
	pen := box.At(0, 0).Add(ui.Point{18, 32})
	pen[0] += c.Text(pen, "Tank", style) + 14
	c.Text(box.At(0, 0).Add(ui.Point{8, 96}), "Arena", style.In(ui.Gold))

	// Tread marks fill out the shorter word.
	for i := range 3 {
		at := func(x, y float32) ui.Point { return pen.Add(ui.Point{float32(i)*17 + x - y*0.16, y}) }
		c.Polygon(ui.Blue.Fade(1-0.3*float32(i)), at(0, -26), at(9, -26), at(9, 26), at(0, 26))
	}
}

func (m *Menu) drawNotice(c *ui.Canvas, area *ui.Rect) {
	if m.notice.text == "" {
		return
	}
	const padding = 14
	color := ui.Blue
	if m.notice.bad {
		color = ui.Red
	}
	box := area.CutBottom(c.ParagraphHeight(m.notice.text, textStyle, area.W-2*padding) + 20)
	area.CutBottom(8)
	c.Fill(box, ui.Night.Mix(color, 0.22))
	c.Fill(ui.Box(box.X, box.Y, 3, box.H), color)
	c.Paragraph(box.Inset(padding, 10), m.notice.text, textStyle)
}

func (m *Menu) drawPrompts(c *ui.Canvas, box ui.Rect) {
	prompts := []ui.Prompt{{Key: "Enter", Text: "Select"}, {Key: "Esc", Text: "Back"}}
	if m.Legend.OnPad {
		prompts[0].Key, prompts[1].Key = "A", "B"
	}
	switch {
	case m.capture != nil:
		prompts = prompts[1:]
		prompts[0] = ui.Prompt{Key: "Esc", Text: "Keep it as it is"}
	case m.top().title == "":
		prompts = prompts[:1]
	}
	c.Opacity = 0.75
	c.Prompts(box.At(0, 0.5).Add(ui.Point{16, 0}), ui.Left, prompts...)
	c.Opacity = 1
}

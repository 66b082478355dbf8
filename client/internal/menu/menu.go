// Package menu is the game's pages, for mouse, keyboard and gamepad. It needs no display.
package menu

import (
	"context"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/input"
	"tankarena/client/internal/session"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/ui"
	"tankarena/shared/lan"
	"tankarena/shared/wire"
)

// Game is what the pages ask of the program.
type Game interface {
	Start(session.Plan) // fills in the player's name, and records if the settings say so
	Replay(path string)
	Leave() // the match or replay, or the attempt to join
	ShowHelp()
	Quit()
	Click()
}

// Desktop is what they ask of the window.
type Desktop interface {
	ui.Keyboard
	Copy(text string)
}

// Network is how they learn of servers.
type Network struct {
	Browse func(context.Context) ([]lan.Server, error)
	List   func(ctx context.Context, address, password string) ([]wire.MatchInfo, time.Duration, error)
}

// Menu is a stack of pages. It is closed while that is empty.
type Menu struct {
	Game     Game
	Desktop  Desktop
	Network  Network
	Settings *settings.Store
	Legend   *input.Legend

	stack    []*page
	notice   notice
	progress waiting
	edited   bool     // the settings, since they were last saved
	capture  *binding // waiting for its new button
	dragging *slider
	scale    float32 // of the canvas, when last drawn
	now      float32 // seconds
	steering steering
	setup    *matchForm // kept from one match to the next
}

// notice is a message under the page.
type notice struct {
	text string
	bad  bool
}

// IsOpen reports whether a page shows.
func (m *Menu) IsOpen() bool { return len(m.stack) > 0 }

// Close closes every page.
func (m *Menu) Close() {
	for m.IsOpen() {
		m.pop()
	}
}

// Fail shows why something did not work, until the player moves on.
func (m *Menu) Fail(err error) { m.notice = notice{ui.Sentence(err.Error()), true} }

func (m *Menu) top() *page { return m.stack[len(m.stack)-1] }

func (m *Menu) push(p *page) {
	p.focus = -1
	p.refresh()
	m.stack, m.notice = append(m.stack, p), notice{}
}

func (m *Menu) pop() {
	p := m.top()
	m.stack, m.notice, m.capture, m.dragging = m.stack[:len(m.stack)-1], notice{}, nil, nil
	if p.closed != nil {
		p.closed()
	}
	m.save()
	if m.IsOpen() {
		m.top().refresh()
	}
}

func (m *Menu) back() {
	if p := m.top(); p.back != nil {
		p.back()
	} else {
		m.Game.Click()
		m.pop()
	}
}

func (m *Menu) save() {
	if m.edited {
		m.edited = false
		if err := m.Settings.Save(); err != nil {
			m.Fail(err)
		}
	}
}

// Update moves the open page on by dt seconds. The frame's events have been handled.
func (m *Menu) Update(state *input.State, dt float32) {
	m.now += dt
	if button := m.steering.update(state, dt); button != input.None && m.capture == nil {
		m.Handle(input.Event{Kind: input.Repeated, Button: button})
	}
	if !state.Held(input.MouseLeft) {
		m.dragging = nil
		m.save()
	}
	if m.IsOpen() {
		m.top().update(dt)
	}
}

// command is what a button means in a menu.
type command int

const (
	nothing command = iota
	up
	down
	less
	more
	accept
	cancel
)

// step returns which way a command moves a value.
func (c command) step() int {
	if c == less {
		return -1
	}
	return 1
}

var commands = map[input.Button]command{
	input.Up: up, input.PadUp: up, input.Down: down, input.PadDown: down, input.Tab: down,
	input.Left: less, input.PadLeft: less, input.Right: more, input.PadRight: more,
	input.Enter: accept, input.KeypadEnter: accept, input.Space: accept, input.PadA: accept,
	input.Escape: cancel, input.PadB: cancel, input.PadStart: cancel, input.MouseRight: cancel,
}

// Capturing reports whether the next button is wanted for a binding, whatever else it does.
func (m *Menu) Capturing() bool { return m.capture != nil }

// Handle gives the open page an event.
func (m *Menu) Handle(e input.Event) {
	p, pointer := m.top(), e.Cursor.Mul(1/max(m.scale, 1e-3))
	switch {
	case m.capture != nil:
		m.capture.take(m, e)
	case e.Kind == input.Scrolled:
		p.scroll(-e.Wheel)
	case e.Kind == input.Pointed && m.dragging != nil:
		m.dragging.point(p.boxes[p.focus], pointer)
	case e.Kind == input.Pointed:
		// A hand that brushes the mouse must not take the keyboard away from a field.
		if _, typing := p.focused().(*field); !typing {
			p.focusAt(pointer)
		}
	case e.Kind == input.Pressed && e.Button == input.MouseLeft:
		if p.backBox.Contains(pointer) {
			m.back()
		} else if p.focusAt(pointer) {
			p.focused().click(m, p.boxes[p.focus], pointer)
		}
	default:
		if f, typing := p.focused().(*field); !typing || !f.edit(m, e) {
			m.obey(e)
		}
	}
}

func (m *Menu) obey(e input.Event) {
	switch p, order := m.top(), commands[e.Button]; {
	case !e.Strikes() || order == nothing || order >= accept && e.Kind == input.Repeated:
	case order == up:
		p.moveFocus(-1)
	case order == down:
		p.moveFocus(1)
	case order == cancel:
		m.back()
	case p.focused() != nil:
		p.focused().obey(m, order)
	}
}

// steering turns the left stick, and a held direction pad, into repeating presses.
type steering struct {
	button input.Button
	wait   float32 // seconds
}

var padDirections = []input.Button{input.PadUp, input.PadDown, input.PadLeft, input.PadRight}

func (s *steering) update(state *input.State, dt float32) input.Button {
	const delay, interval = 0.4, 0.11
	held, byStick := input.None, true
	switch x, y := state.Drive.Elem(); {
	case max(mgl32.Abs(x), mgl32.Abs(y)) < 0.5:
		if i := slices.IndexFunc(padDirections, state.Held); i >= 0 {
			held, byStick = padDirections[i], false // its first press was an event
		}
	case y < -mgl32.Abs(x):
		held = input.PadUp
	case y > mgl32.Abs(x):
		held = input.PadDown
	case x < 0:
		held = input.PadLeft
	default:
		held = input.PadRight
	}
	if held != s.button {
		if s.button, s.wait = held, delay; !byStick {
			return input.None
		}
		return held
	}
	if s.wait -= dt; s.wait > 0 {
		return input.None
	}
	s.wait = interval
	return held
}

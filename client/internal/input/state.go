package input

import "github.com/go-gl/mathgl/mgl32"

// EventKind says which fields of an Event count.
type EventKind int

const (
	Pressed  EventKind = iota // Button went down
	Repeated                  // Button is held, and the keyboard repeats it
	Typed                     // Char
	Pointed                   // the cursor moved
	Scrolled                  // Wheel
)

// Event is one thing that the player did. Events keep their order, however slow the frame.
type Event struct {
	Kind     EventKind
	Button   Button
	Shortcut bool // Ctrl or Command was held
	Char     rune
	Wheel    float32    // notches; positive is away from the player
	Cursor   mgl32.Vec2 // where the cursor was
}

// Strikes reports whether the event presses or repeats a button.
func (e Event) Strikes() bool { return e.Kind == Pressed || e.Kind == Repeated }

// State is what is held now, and what has happened since the last frame.
type State struct {
	Events      []Event
	Cursor      mgl32.Vec2 // in framebuffer pixels from the top left
	Motion      mgl32.Vec2 // of a captured mouse, in its own counts, y down
	Drive, Look mgl32.Vec2 // the left and right sticks, within the unit circle, y down
	Blurred     bool       // another window has the keyboard

	held [buttonCount]bool
	pad  Pad // as last read; a button that has been Released early is still down in it
}

// NextFrame forgets what has happened, and keeps what is held.
func (s *State) NextFrame() { s.Events, s.Motion = s.Events[:0], mgl32.Vec2{} }

// Add records an event at the cursor's place.
func (s *State) Add(e Event) {
	e.Cursor = s.Cursor
	s.Events = append(s.Events, e)
	if e.Kind == Pressed {
		s.held[e.Button] = true
	}
}

// Release records that a button came up, or makes it count as up until it is pressed again.
func (s *State) Release(b Button) { s.held[b] = false }

// Held reports whether a button is down.
func (s *State) Held(b Button) bool { return s.held[b] }

// Blur lets go of everything, as the window will not hear of releases.
func (s *State) Blur() {
	s.Blurred, s.held = true, [buttonCount]bool{}
	s.Drive, s.Look = mgl32.Vec2{}, mgl32.Vec2{}
}

// Pad is a gamepad's raw state. The zero value is one at rest, or none at all.
type Pad struct {
	Buttons     [buttonCount - PadA]bool // from PadA on
	Left, Right mgl32.Vec2
}

// SetPad takes in the gamepad's state, and makes events of the buttons that changed.
func (s *State) SetPad(pad Pad) {
	before := s.pad
	if s.pad = pad; s.Blurred {
		return
	}
	s.Drive, s.Look = withoutDrift(pad.Left), withoutDrift(pad.Right)
	for i, down := range pad.Buttons {
		if button := PadA + Button(i); !down {
			s.Release(button)
		} else if !before.Buttons[i] {
			s.Add(Event{Kind: Pressed, Button: button})
		}
	}
}

// withoutDrift ignores a stick near its centre, and stretches the rest so that it still starts from zero.
func withoutDrift(stick mgl32.Vec2) mgl32.Vec2 {
	const deadZone = 0.18
	tilt := stick.Len()
	if tilt <= deadZone {
		return mgl32.Vec2{}
	}
	return stick.Mul((min(tilt, 1) - deadZone) / (1 - deadZone) / tilt)
}

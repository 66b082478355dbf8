// Package input describes keyboard, mouse and gamepad without a window, so that
// whatever reads them can be tested without one.
package input

import (
	"fmt"
	"strings"
)

// Button is a key, a mouse button or a gamepad button. A key is a place on the
// keyboard, named as on a US layout; its number is GLFW's token for that place.
type Button int

// None is no button.
const None Button = 0

// Keys. One that prints a character is that character in upper case: Button('W').
const (
	Space Button = ' '

	Escape Button = iota + 255
	Enter
	Tab
	Backspace
	Insert
	Delete
	Right
	Left
	Down
	Up
	PageUp
	PageDown
	Home
	End
)

const (
	F1          Button = 290 // and on to F25
	keypad0     Button = 320
	KeypadEnter Button = 335
	LeftShift   Button = 340
	LeftCtrl    Button = 341
)

// F returns a function key.
func F(number int) Button { return F1 + Button(number-1) }

// Mouse buttons, in GLFW's order. Five more follow these.
const (
	MouseLeft Button = iota + 350
	MouseRight
	MouseMiddle
)

// Gamepad buttons, in GLFW's order, and then the triggers.
const (
	PadA Button = iota + 360
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftThumb
	PadRightThumb
	PadUp
	PadRight
	PadDown
	PadLeft
	PadLeftTrigger
	PadRightTrigger

	buttonCount
)

var names = func() (names [buttonCount]string) {
	for _, char := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]`" {
		names[char] = string(char)
	}
	for i := range 25 {
		names[F(i+1)] = fmt.Sprintf("F%d", i+1)
	}
	for i := range 10 {
		names[keypad0+Button(i)] = fmt.Sprintf("Num %d", i)
	}
	for first, run := range map[Button]string{
		Space:        "Space",
		161:          "World 1|World 2",
		Escape:       "Esc|Enter|Tab|Backspace|Insert|Delete|Right|Left|Down|Up|Page Up|Page Down|Home|End",
		280:          "Caps Lock|Scroll Lock|Num Lock|Print Screen|Pause",
		keypad0 + 10: "Num .|Num /|Num *|Num -|Num +|Num Enter|Num =",
		LeftShift:    "Shift|Ctrl|Alt|Super|Right Shift|Right Ctrl|Right Alt|Right Super|Menu",
		MouseLeft:    "Left Mouse|Right Mouse|Middle Mouse|Mouse 4|Mouse 5|Mouse 6|Mouse 7|Mouse 8",
		PadA: "Pad A|Pad B|Pad X|Pad Y|Pad LB|Pad RB|Pad Back|Pad Start|Pad Guide|Pad LS|Pad RS|" +
			"Pad Up|Pad Right|Pad Down|Pad Left|Pad LT|Pad RT",
	} {
		copy(names[first:], strings.Split(run, "|"))
	}
	return names
}()

// String returns the button's name, which is the same on every layout.
func (b Button) String() string { return names[b] }

// Exists reports whether a number is a button's.
func (b Button) Exists() bool { return b > None && b < buttonCount && names[b] != "" }

// OnPad reports whether the button is a gamepad's.
func (b Button) OnPad() bool { return b >= PadA }

// OnMouse reports whether the button is a mouse's.
func (b Button) OnMouse() bool { return b >= MouseLeft && !b.OnPad() }

// Prints reports whether the button is a key whose label depends on the layout.
func (b Button) Prints() bool { return b > Space && b < Escape }

// MarshalText returns the button's name.
func (b Button) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText finds a button by its name, in any case.
func (b *Button) UnmarshalText(text []byte) error {
	for button, name := range names {
		if name != "" && strings.EqualFold(name, string(text)) {
			*b = Button(button)
			return nil
		}
	}
	return fmt.Errorf("no key or button is called %q", text)
}

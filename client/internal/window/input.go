package window

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/input"
)

// Poll returns the input as of now, with what has happened since the last call.
func (w *Window) Poll() *input.State {
	w.input.NextFrame()
	glfw.PollEvents()
	w.entered = false
	w.input.SetPad(firstPad())
	return &w.input
}

// CaptureMouse hides the cursor and reports the mouse as Motion, or gives the cursor back.
func (w *Window) CaptureMouse(on bool) {
	if on == w.captured {
		return
	}
	w.captured = on
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	w.native.SetInputMode(glfw.CursorMode, mode)
	w.lastX, w.lastY = w.native.GetCursorPos()
}

// Clipboard returns the text that the player has copied.
func (w *Window) Clipboard() string { return glfw.GetClipboardString() }

// Copy puts text on the clipboard.
func (w *Window) Copy(text string) { glfw.SetClipboardString(text) }

// Label returns what is printed on a button in the player's keyboard layout.
func (w *Window) Label(button input.Button) string {
	if !button.Prints() {
		return button.String()
	}
	label, known := w.labels[button]
	if !known {
		label = button.String()
		// Asking for a key that this keyboard lacks would panic.
		if glfw.GetKeyScancode(glfw.Key(button)) >= 0 {
			name := glfw.GetKeyName(glfw.Key(button), 0)
			if first, _ := utf8.DecodeRuneInString(name); name != "" && unicode.IsGraphic(first) {
				label = strings.ToUpper(name)
			}
		}
		w.labels[button] = label
	}
	return label
}

func (w *Window) listen() {
	if glfw.RawMouseMotionSupported() {
		w.native.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	w.native.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Press && (key < glfw.KeySpace || key >= glfw.KeyEscape) {
			clear(w.labels) // such keys switch layouts, and open the help
		}
		if key != glfw.KeyUnknown {
			w.onButton(input.Button(key), action, mods)
		}
	})
	w.native.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		w.onButton(input.MouseLeft+input.Button(button), action, mods)
	})
	w.native.SetCharCallback(func(_ *glfw.Window, char rune) {
		w.input.Add(input.Event{Kind: input.Typed, Char: char})
	})
	w.native.SetScrollCallback(func(_ *glfw.Window, _, notches float64) {
		w.input.Add(input.Event{Kind: input.Scrolled, Wheel: float32(notches)})
	})
	w.native.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.onCursor(x, y) })
	w.native.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { w.entered = entered })
	w.native.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		clear(w.labels) // the layout may have changed meanwhile
		if w.input.Blurred = false; !focused {
			w.input.Blur()
		}
	})
}

func (w *Window) onButton(button input.Button, action glfw.Action, mods glfw.ModifierKey) {
	// Windows reports AltGr, which types characters, as Ctrl with Alt.
	shortcut := mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0
	switch action {
	case glfw.Press:
		w.input.Add(input.Event{Kind: input.Pressed, Button: button, Shortcut: shortcut})
	case glfw.Repeat:
		w.input.Add(input.Event{Kind: input.Repeated, Button: button, Shortcut: shortcut})
	case glfw.Release:
		w.input.Release(button)
	}
}

func (w *Window) onCursor(x, y float64) {
	if w.captured {
		// Capturing pulls the cursor in, and X11 reports where it landed as if the mouse had gone there.
		if !w.entered {
			w.input.Motion = w.input.Motion.Add(mgl32.Vec2{float32(x - w.lastX), float32(y - w.lastY)})
		}
		w.lastX, w.lastY, w.entered = x, y, false
		return
	}
	w.input.Cursor = toPixels(x, y, w.width, w.pixels.X)
	w.input.Add(input.Event{Kind: input.Pointed})
}

// toPixels converts window coordinates, which on a dense screen are fewer than pixels.
func toPixels(x, y float64, windowWidth, pixelWidth int) mgl32.Vec2 {
	return mgl32.Vec2{float32(x), float32(y)}.Mul(float32(pixelWidth) / float32(max(windowWidth, 1)))
}

// firstPad returns the first gamepad that GLFW has a mapping for, or one at rest.
func firstPad() (pad input.Pad) {
	for joystick := glfw.Joystick1; joystick <= glfw.Joystick4; joystick++ {
		if !joystick.IsGamepad() {
			continue
		}
		state := joystick.GetGamepadState()
		if state == nil {
			continue
		}
		for i, action := range state.Buttons {
			pad.Buttons[i] = action == glfw.Press
		}
		// A trigger rests at -1.
		pad.Buttons[input.PadLeftTrigger-input.PadA] = state.Axes[glfw.AxisLeftTrigger] > 0
		pad.Buttons[input.PadRightTrigger-input.PadA] = state.Axes[glfw.AxisRightTrigger] > 0
		pad.Left = mgl32.Vec2{state.Axes[glfw.AxisLeftX], state.Axes[glfw.AxisLeftY]}
		pad.Right = mgl32.Vec2{state.Axes[glfw.AxisRightX], state.Axes[glfw.AxisRightY]}
		break
	}
	return pad
}

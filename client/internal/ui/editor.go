package ui

import (
	"slices"
	"strings"
	"unicode"

	"tankarena/client/internal/input"
)

// Editor is one line of text being typed.
type Editor struct {
	Limit  int  // in characters
	Secret bool // drawn as dots

	chars    []rune
	caret    int
	selected bool // all of it, so that typing replaces it
	text     string
	before   string // the text up to the caret
}

// Text returns what has been typed.
func (e *Editor) Text() string { return e.text }

// SetText replaces the text, and puts the caret at its end.
func (e *Editor) SetText(text string) {
	e.chars, e.caret = e.chars[:0], 0
	e.insert(text)
	e.settle()
}

// SelectAll makes what is typed or pasted next replace the text.
func (e *Editor) SelectAll() { e.selected = e.text != "" }

// Keyboard is what an Editor needs from the window.
type Keyboard interface {
	Clipboard() string
	Label(input.Button) string
}

// Handle applies an event, and reports whether it was one for an editor.
func (e *Editor) Handle(event input.Event, keyboard Keyboard) bool {
	// A shortcut goes by its letter, wherever the layout has that; on a layout without Latin letters, by its place.
	shortcut := func(letter input.Button) bool {
		label := keyboard.Label(event.Button)
		return event.Shortcut && (label == letter.String() || event.Button == letter && len(label) > 1)
	}
	switch {
	case event.Kind == input.Typed:
		e.insert(string(event.Char))
	case !event.Strikes():
		return false
	case shortcut('A'):
		e.SelectAll()
		return true
	case shortcut('V'), event.Button == input.Insert:
		e.insert(strings.Join(strings.Fields(keyboard.Clipboard()), " "))
	default:
		if !e.edit(event) {
			return false
		}
	}
	e.settle()
	return true
}

func (e *Editor) edit(event input.Event) bool {
	switch event.Button {
	case input.Left:
		e.caret = max(e.caret-1, 0)
	case input.Right:
		e.caret = min(e.caret+1, len(e.chars))
	case input.Home:
		e.caret = 0
	case input.End:
		e.caret = len(e.chars)
	case input.Delete:
		e.erase(e.caret, min(e.caret+1, len(e.chars)))
	case input.Backspace:
		from := max(e.caret-1, 0)
		for event.Shortcut && from > 0 && e.chars[from-1] != ' ' {
			from--
		}
		e.erase(from, e.caret)
	default:
		return false
	}
	return true
}

// erase removes the selection, or else a range.
func (e *Editor) erase(from, to int) {
	if e.selected {
		from, to = 0, len(e.chars)
	}
	e.chars, e.caret = slices.Delete(e.chars, from, to), from
}

func (e *Editor) insert(text string) {
	e.erase(e.caret, e.caret)
	for _, char := range text {
		if len(e.chars) < e.Limit && !unicode.IsControl(char) {
			e.chars, e.caret = slices.Insert(e.chars, e.caret, char), e.caret+1
		}
	}
}

func (e *Editor) settle() {
	e.selected, e.text, e.before = false, string(e.chars), string(e.chars[:e.caret])
}

// Draw draws as much of the text as fits a box, around the caret if that shows.
func (e *Editor) Draw(c *Canvas, box Rect, style Style, focused bool) {
	text, before := e.text, e.before
	if e.Secret {
		text, before = "", ""
		for i := range e.chars {
			if text = c.Join(text, "•"); i < e.caret {
				before = text
			}
		}
	}
	for focused && c.Measure(before, style) > box.W-style.Size && before != "" {
		gone, _ := c.Break(before, style, style.Size*3)
		text, before = text[len(gone):], before[len(gone):]
	}
	mark := Around(box.At(0, 0.5), 0, style.Size*1.25)
	if focused && e.selected {
		mark.W = c.Measure(text, style.Within(box.W))
		c.Fill(mark.Inset(-2, 0), Blue.Fade(0.4))
	}
	c.TextIn(box, text, style)
	if focused && !e.selected {
		mark.X, mark.W = mark.X+c.Measure(before, style)+1, 2
		c.Fill(mark, Gold)
	}
}

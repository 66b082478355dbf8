// Package uitest reads back the text that a frame draws.
package uitest

import (
	"slices"
	"strings"
	"testing"

	"tankarena/client/internal/ui"
)

// Line is one line of text, and where it lies in the canvas's units.
type Line struct {
	Text string
	Box  ui.Rect
}

// Screen is the text of a frame.
type Screen struct {
	Lines  []Line
	bounds ui.Rect
}

// Read returns the text that draw puts on a canvas that has begun its frame.
func Read(c *ui.Canvas, draw func()) Screen {
	screen := Screen{bounds: c.Bounds()}
	c.OnText = func(text string, box ui.Rect) {
		if text != "" {
			screen.Lines = append(screen.Lines, Line{text, box})
		}
	}
	draw()
	c.OnText = nil
	return screen
}

// Find returns the last line that is exactly a text.
func (s Screen) Find(text string) (ui.Rect, bool) {
	for _, line := range slices.Backward(s.Lines) {
		if line.Text == text {
			return line.Box, true
		}
	}
	return ui.Rect{}, false
}

// Says reports whether a text is anywhere, also across the lines of a paragraph.
func (s Screen) Says(text string) bool { return strings.Contains(s.String(), text) }

func (s Screen) String() string {
	var all []string
	for _, line := range s.Lines {
		all = append(all, line.Text)
	}
	return strings.Join(all, " ")
}

// CheckTidy fails a test if a line leaves the canvas or lies over another.
func (s Screen) CheckTidy(tb testing.TB, name string) {
	tb.Helper()
	for i, line := range s.Lines {
		if !s.bounds.Contains(line.Box.At(0, 0)) || !s.bounds.Contains(line.Box.At(1, 1)) {
			tb.Errorf("%s: %q at %v leaves the view %v", name, line.Text, line.Box, s.bounds)
		}
		for _, other := range s.Lines[:i] {
			if line.Box.Inset(1-other.Box.W/2, 1-other.Box.H/2).Contains(other.Box.Centre()) {
				tb.Errorf("%s: %q lies over %q", name, line.Text, other.Text)
			}
		}
	}
}

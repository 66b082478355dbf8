package app

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/hud"
	"tankarena/client/internal/input"
	"tankarena/client/internal/window/windowtest"
	"tankarena/shared/replay"
)

func TestMinimisingAndComingBack(t *testing.T) {
	d := playAlone(t, true)
	for _, key := range []input.Button{input.F(5), 'M', input.Escape, input.Escape} {
		d.press(key)
		for _, size := range [][2]int{{0, 0}, {800, 0}, {1, 1}, {160, 90}} {
			d.draw(size[0], size[1], 0)
			d.state.Add(input.Event{Kind: input.Pointed})
			d.frame()
			for _, vertex := range d.display.canvas.Vertices {
				if length := float64(vertex.Position.LenSqr()); math.IsNaN(length) || math.IsInf(length, 0) {
					t.Fatalf("after %v at %v, a vertex is at %v", key, size, vertex.Position)
				}
			}
			if err := gfx.Error(); err != nil {
				t.Fatalf("after %v at %v: %v", key, size, err)
			}
		}
	}
}

// watchOwnReplay plays for a moment, and then opens the recording through the menus.
func watchOwnReplay(tb testing.TB) *desk {
	d := playAlone(tb, true)
	d.until("a second has been played", func() bool { return d.match.view.Link.Frames > 30 })
	d.press(input.Escape)
	d.click("Leave", "Replays")
	d.press(input.Enter)
	d.until("the replay shows", func() bool { return d.inMatch() && !d.menu.IsOpen() })
	return d
}

func TestReplayControls(t *testing.T) {
	d := watchOwnReplay(t)
	player := d.match.replay
	if d.press(input.Space, input.Up, input.Up); !player.Paused() || !d.screen().Says("4×") {
		t.Errorf("paused is %v, and the screen says: %v", player.Paused(), d.screen())
	}
	_, track := hud.TimelineParts(d.display.canvas)
	d.state.Cursor = track.At(0.75, 0.5)
	if d.press(input.MouseLeft); math.Abs(player.Position()/player.Length()-0.75) > 0.05 {
		t.Errorf("a click at three quarters went to %v of %v", player.Position(), player.Length())
	}
	if d.press(input.Left); player.Position() != 0 {
		t.Errorf("seeking back went to %v", player.Position())
	}

	// The count is of the whole process, in which an earlier test's search for a font may still run.
	d.until("a steady frame allocates nothing", func() bool {
		return testing.AllocsPerRun(5, func() { d.frame(); d.draw(160, 90, 0) }) == 0
	})
}

func TestBadReplayIsRefusedOnItsPage(t *testing.T) {
	d := newDesk(t, Options{})
	if err := os.Mkdir(d.settings.Replays(), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(d.settings.Replays(), "notes"+replay.Extension), []byte("a shopping list"), 0o600); err != nil {
		t.Fatal(err)
	}
	d.click("Replays", "notes")
	d.untilSays("is not a Tank Arena replay")
}

// BenchmarkMenuFrame times whole frames of the settings page over its live view, at 1280×720 and low quality.
func BenchmarkMenuFrame(b *testing.B) {
	d := newDesk(b, Options{})
	d.until("bots play behind the menu", func() bool { return d.match != nil && d.match.age > fadeIn })
	d.click("Settings")
	frame := func() {
		d.frame()
		d.draw(windowtest.Width, windowtest.Height, 0)
		d.window.Finish()
	}
	for range 10 { // the driver compiles shaders on first use
		frame()
	}
	for b.Loop() {
		frame()
	}
}

package app

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"tankarena/client/internal/hud"
	"tankarena/client/internal/input"
	"tankarena/client/internal/render"
	"tankarena/client/internal/showcase"
	"tankarena/client/internal/window"
	"tankarena/client/netplay"
)

// script is a scripted match in a hidden window, drawn as the game draws a real one.
// It ignores the player's settings, so that it is the same for everyone.
type script struct {
	window  *window.Window
	display *display
	show    *showcase.Show
	view    netplay.View
	hud     hud.HUD
	frame   hud.Frame
}

// openScript plays a scene up to its best moment.
func openScript(name string, picture Picture) (s *script, err error) {
	s = &script{}
	if s.show, err = showcase.New(name); err != nil {
		return nil, err
	}
	if s.window, err = openWindow(picture.Size, true); err != nil {
		return nil, err
	}
	if s.display, err = newDisplay(picture.Quality); err != nil {
		s.window.Close()
		return nil, err
	}
	s.frame = hud.Frame{View: &s.view, Legend: &input.Legend{Bindings: input.DefaultBindings(), Label: input.Button.String}}
	s.show.Rehearse(&s.view, s.display.scene)
	for range showcase.RunUp {
		s.draw(1.0 / showcase.RunUp) // long enough in all for the HUD's tags to fade in
	}
	return s, nil
}

func (s *script) draw(hudStep float32) {
	d := s.display
	width, height := s.window.Size()
	s.frame.Camera, s.frame.Subject = s.show.Next(&s.view)
	d.scene.Update(&s.view, s.frame.Camera, s.frame.Subject, showcase.Step)
	d.renderer.Draw(d.scene, width, height)

	s.frame.Camera = d.scene.Camera
	s.hud.Update(&s.frame, hudStep)
	d.canvas.Begin(width, height, 1)
	s.hud.Draw(d.canvas, &s.frame)
	d.overlay.Draw(d.canvas, width, height)
}

// Shot saves a scene's best moment.
func Shot(name string, picture Picture, path string) error {
	s, err := openScript(name, picture)
	if err != nil {
		return err
	}
	defer s.window.Close()
	return writePicture(path, render.Screenshot(s.window.Size()))
}

// Figures describe a run of whole frames, each timed until the GPU had finished it.
type Figures struct {
	Scene     string  `json:"scene"`
	Quality   string  `json:"quality"`
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Frames    int     `json:"frames"`
	Median    float64 `json:"median_ms"`
	P99       float64 `json:"p99_ms"`
	Triangles int     `json:"triangles"`  // to a frame, on average
	DrawCalls int     `json:"draw_calls"` // the same
}

// Bench plays some frames of a scene, at least one, and times them.
func Bench(ctx context.Context, name string, picture Picture, frames int) (Figures, error) {
	s, err := openScript(name, picture)
	if err != nil {
		return Figures{}, err
	}
	defer s.window.Close()
	figures := Figures{Scene: name, Quality: string(s.display.quality), Frames: frames}
	figures.Width, figures.Height = s.window.Size()
	var times []time.Duration
	for s.window.Finish(); len(times) < frames; {
		if ctx.Err() != nil {
			return Figures{}, errors.New("the benchmark was interrupted")
		}
		began := time.Now()
		s.draw(showcase.Step)
		s.window.Swap()
		s.window.Finish()
		times = append(times, time.Since(began))
		figures.Triangles += s.display.renderer.Stats.Triangles + len(s.display.canvas.Indices)/3
		figures.DrawCalls += s.display.renderer.Stats.DrawCalls + len(s.display.canvas.Batches)
	}
	slices.Sort(times)
	milliseconds := func(share float64) float64 {
		return float64(times[int(math.Ceil(share*float64(frames)))-1].Microseconds()) / 1000
	}
	figures.Median, figures.P99 = milliseconds(0.5), milliseconds(0.99)
	figures.Triangles, figures.DrawCalls = figures.Triangles/frames, figures.DrawCalls/frames
	return figures, nil
}

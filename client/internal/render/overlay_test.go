package render

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/ui"
	"tankarena/client/internal/window/windowtest"
)

func TestOverlayDrawsBatchesInOrderFromTheTopLeft(t *testing.T) {
	windowtest.Use(t)
	before := gfx.Live()
	overlay, err := NewOverlay()
	if err != nil {
		t.Fatal(err)
	}
	// Green above and blue below.
	picture := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, 8, 4), image.NewUniform(color.RGBA{G: 255, A: 255}), image.Point{}, draw.Src)

	const width, height = 640, 360 // half a pixel to a unit
	c := ui.NewCanvas()
	c.Begin(width, height, 1)
	c.Fill(c.Bounds(), ui.Color{R: 200, A: 255})
	c.Quad(ui.Quad{Size: ui.Point{200, 200}, Position: ui.Point{100, 100}, Color: ui.White, Picture: picture})
	c.Fill(ui.Box(1080, 620, 200, 100), ui.White.Fade(0.5))
	c.Text(ui.Point{640, 360}, "I", ui.Style{Font: ui.Display, Size: 200, Color: ui.White, Align: ui.Centre})
	overlay.Draw(c, width, height)

	got := Screenshot(width, height)
	for at, want := range map[image.Point]color.RGBA{
		{0, 0}: {0, 255, 0, 255}, {99, 99}: {0, 0, 255, 255}, {100, 100}: {200, 0, 0, 255},
		{639, 359}: {228, 128, 128, 255}, {320, 180}: {255, 255, 255, 255}, {340, 180}: {200, 0, 0, 255},
	} {
		pixel := got.RGBAAt(at.X, at.Y)
		for _, miss := range []uint8{pixel.R - want.R, pixel.G - want.G, pixel.B - want.B} {
			if miss+1 > 2 {
				t.Errorf("at %v: %v, want %v", at, pixel, want)
			}
		}
	}
	if overlay.Delete(); gfx.Live() != before || gfx.Error() != nil {
		t.Errorf("%d GL values are left, or there was a GL error", gfx.Live()-before)
	}
}

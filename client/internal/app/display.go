package app

import (
	"tankarena/client/internal/camera"
	"tankarena/client/internal/render"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

// display is the world and the 2D layer, each with what draws it. It lasts as long as the window.
type display struct {
	scene    *scene.Scene
	renderer *render.Renderer
	quality  render.Quality
	canvas   *ui.Canvas
	overlay  *render.Overlay
}

func newDisplay(quality string) (d *display, err error) {
	d = &display{scene: scene.New(), canvas: ui.NewCanvas()}
	d.canvas.Begin(0, 0, 1)
	if d.overlay, err = render.NewOverlay(); err != nil {
		return nil, err
	}
	return d, d.setQuality(quality)
}

// setQuality makes a new renderer. If that fails, the old one stays.
func (d *display) setQuality(name string) error {
	quality := render.Quality(name)
	if name == "" || name == settings.AutoQuality {
		quality = render.DefaultQuality()
	}
	renderer, err := render.New(quality)
	if err != nil {
		return err
	}
	if d.renderer != nil {
		d.renderer.Close()
	}
	d.renderer, d.quality = renderer, quality
	return nil
}

// clear empties the scene.
func (d *display) clear() { d.scene.Update(&netplay.View{}, camera.Camera{}, game.Nobody, 0) }

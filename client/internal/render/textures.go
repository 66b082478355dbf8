package render

import (
	"image"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
)

type painting struct {
	unit    int
	picture func() *image.RGBA
}

// startPainting has the textures and models made on other cores while this one compiles shaders.
func startPainting() []painting {
	paintings := []painting{
		{driftsUnit, assets.Drifts}, {cragsUnit, assets.Crags}, {ripplesUnit, assets.Ripples},
		{lavaUnit, assets.Lava}, {cloudsUnit, assets.Clouds}, {pictureUnit, assets.Sprites},
	}
	for _, p := range paintings {
		go p.picture()
	}
	return paintings
}

func (r *Renderer) loadTextures(paintings []painting) {
	for _, p := range paintings {
		r.textures[p.unit] = own(r, gfx.NewPicture(p.picture(), gfx.Sampling{Filter: r.settings.filter, Repeat: true}))
	}
}

// bindTextures puts every texture on its unit, since others draw between frames.
func (r *Renderer) bindTextures() {
	for unit, texture := range r.textures {
		texture.Bind(unit)
	}
}

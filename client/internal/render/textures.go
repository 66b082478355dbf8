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

// startPainting has the textures made on other cores while this one compiles shaders.
func startPainting() []painting {
	paintings := []painting{
		{grainUnit, assets.Grain}, {closeGrainUnit, assets.Grain}, {ripplesUnit, assets.Ripples},
		{lavaUnit, assets.Lava}, {cloudsUnit, assets.Clouds}, {pictureUnit, assets.Sprites},
	}
	for _, p := range paintings {
		go p.picture()
	}
	return paintings
}

func (r *Renderer) loadTextures(paintings []painting) {
	for _, p := range paintings {
		sampling := gfx.Sampling{Filter: r.settings.filter, Repeat: p.unit != pictureUnit}
		// Clouds fade before they are small enough to need mipmaps, and the sprite sheet holds its own.
		if p.unit == cloudsUnit || p.unit == closeGrainUnit || p.unit == pictureUnit {
			sampling.Filter = gfx.Linear
		}
		r.textures[p.unit] = own(r, gfx.NewPicture(p.picture(), sampling))
	}
}

// bindTextures puts every texture on its unit, since others draw between frames.
func (r *Renderer) bindTextures() {
	for unit, texture := range r.textures {
		texture.Bind(unit)
	}
}

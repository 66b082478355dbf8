package render

import (
	"image"
	"sync"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
)

type painting struct {
	unit    int
	picture func() *image.RGBA
}

// drifts holds in each texel the red of assets.Grain there, to the right, above, and above to the right.
var drifts = sync.OnceValue(func() *image.RGBA {
	const side = assets.GrainSide
	grain := assets.Grain()
	corners := image.NewRGBA(grain.Rect)
	for i := range corners.Pix {
		x, y := i/4%side+i%2, i/4/side+i%4/2
		corners.Pix[i] = grain.Pix[grain.PixOffset(x%side, y%side)]
	}
	return corners
})

// startPainting has the textures made on other cores while this one compiles shaders.
func startPainting() []painting {
	paintings := []painting{
		{grainUnit, assets.Grain}, {driftsUnit, drifts}, {ripplesUnit, assets.Ripples},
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
		switch p.unit {
		case cloudsUnit, pictureUnit: // clouds fade before they need mipmaps, and the sprite sheet holds its own
			sampling.Filter = gfx.Linear
		case driftsUnit:
			sampling.Filter = gfx.Nearest
		}
		r.textures[p.unit] = r.own(gfx.NewPicture(p.picture(), sampling))
	}
}

// bindTextures puts every texture on its unit, since others draw between frames.
func (r *Renderer) bindTextures() {
	for unit, texture := range r.textures {
		texture.Bind(unit)
	}
}

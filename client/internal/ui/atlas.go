package ui

import (
	"image"
	"image/color"
	"image/draw"
)

// AtlasSide is the width and height of the glyph atlas.
const AtlasSide = 2048

// solid is a place in the atlas that is always fully covered.
var solid = Point{2.0 / AtlasSide, 2.0 / AtlasSide}

// Atlas holds the coverage of every glyph in use, at the size at which it is drawn.
type Atlas struct {
	Pixels *image.Alpha
	// Changed is the part that its texture lacks. Whoever uploads it empties this.
	Changed image.Rectangle

	sprites map[spriteKey]sprite
	shelf   image.Rectangle // the row being filled, as far as it is
	full    bool
}

type spriteKey struct {
	shape  *shape
	pixels float32 // to an em
	shift  float32 // to the right, less than a pixel
	halo   bool
}

// sprite is a glyph's place in the atlas, and where that lies from the pen.
type sprite struct {
	area   image.Rectangle
	offset image.Point
}

func newAtlas() Atlas {
	return Atlas{Pixels: image.NewAlpha(image.Rect(0, 0, AtlasSide, AtlasSide)), full: true}
}

// makeRoom starts afresh if the last frame filled the atlas.
func (a *Atlas) makeRoom() {
	if !a.full {
		return
	}
	a.full, a.sprites, a.shelf = false, map[spriteKey]sprite{}, image.Rect(0, 0, 4, 4)
	draw.Draw(a.Pixels, a.shelf, image.NewUniform(color.Opaque), image.Point{}, draw.Src)
	a.Changed = a.Changed.Union(a.shelf)
}

// sprite finds or draws a glyph. It is empty for one frame if there is no room.
func (a *Atlas) sprite(key spriteKey) sprite {
	if found, ok := a.sprites[key]; ok || a.full {
		return found
	}
	mask := key.shape.rasterise(key.pixels, key.shift)
	if key.halo {
		mask = haloOf(mask, 1+int(key.pixels/16))
	}
	size := mask.Rect.Size()
	if a.shelf.Max.X+size.X > AtlasSide {
		a.shelf = image.Rect(0, a.shelf.Max.Y, 0, a.shelf.Max.Y)
	}
	area := image.Rectangle{Max: size}.Add(image.Pt(a.shelf.Max.X, a.shelf.Min.Y))
	if a.full = !area.In(a.Pixels.Rect); a.full {
		return sprite{}
	}
	a.shelf.Max = image.Pt(area.Max.X, max(a.shelf.Max.Y, area.Max.Y))
	draw.Draw(a.Pixels, area, mask, mask.Rect.Min, draw.Src)
	a.Changed = a.Changed.Union(area)
	a.sprites[key] = sprite{area, mask.Rect.Min}
	return a.sprites[key]
}

// haloOf spreads and softens a glyph, to lie behind it over a bright background.
func haloOf(mask *image.Alpha, radius int) *image.Alpha {
	for _, step := range []image.Point{{X: 1}, {Y: 1}} {
		reach := step.Mul(radius)
		spread := image.NewAlpha(image.Rectangle{mask.Rect.Min.Sub(reach), mask.Rect.Max.Add(reach)})
		for y := spread.Rect.Min.Y; y < spread.Rect.Max.Y; y++ {
			for x := spread.Rect.Min.X; x < spread.Rect.Max.X; x++ {
				sum := 0
				for i := -radius; i <= radius; i++ {
					sum += int(mask.AlphaAt(x+i*step.X, y+i*step.Y).A)
				}
				spread.SetAlpha(x, y, color.Alpha{A: uint8(min(sum*3/(4*radius+2), 255))})
			}
		}
		mask = spread
	}
	return mask
}

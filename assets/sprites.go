package assets

import (
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"
)

// Cell is a picture on the sprite sheet, counted row by row.
type Cell uint8

const (
	FlashFrames = 8
	PuffShapes  = 2

	sheetCells  = 4 // along each side
	cellSide    = 128
	sheetSide   = sheetCells * cellSide
	sheetLevels = 5
)

const (
	Flash Cell = 0           // and its later frames: a burst of flame, in colour
	Puff  Cell = FlashFrames // and its other shapes: a cloud, lit from above
)

const (
	Glow   = Puff + PuffShapes + iota
	Spark  // a hard dot in a halo
	Ring   // a ragged shock wave
	Bubble // a shield
	Line   // to be drawn from its middle column
	Foam
)

// Sprites returns the sprite sheet, with premultiplied alpha. Every cell is clear at its border.
// Beside it are ever smaller copies: a software rasteriser is slow to choose a mipmap for each pixel.
var Sprites = sync.OnceValue(func() *image.RGBA {
	l := newLattice(6)
	sheet := image.NewRGBA(sheetBounds)
	for cell := range Cell(sheetCells * sheetCells) {
		picture := render(cellSide, func(u, v float32) mgl32.Vec4 { return spriteTexel(l, cell, 2*u-1, 2*v-1) })
		for level := range sheetLevels {
			draw.BiLinear.Scale(sheet, cell.area(level), picture, picture.Rect, draw.Src, nil)
		}
	}
	return sheet
})

var sheetBounds = image.Rect(0, 0, 3*sheetSide/2, sheetSide)

// area returns a cell's texels in one of the sheet's copies.
func (c Cell) area(level int) image.Rectangle {
	side := cellSide >> level
	corner := image.Pt(int(c%sheetCells), int(c/sheetCells)).Mul(side)
	if level > 0 {
		corner = corner.Add(image.Pt(sheetSide, sheetSide-2*sheetSide>>level))
	}
	return image.Rect(0, 0, side, side).Add(corner)
}

// Texels returns the uv of a cell's corner in Sprites and its size, for a sprite some pixels wide.
func (c Cell) Texels(pixels float32) (corner, size mgl32.Vec2) {
	level := 0
	for level < sheetLevels-1 && float32(int(cellSide)>>level) > 2*pixels {
		level++
	}
	uv := func(p image.Point) mgl32.Vec2 {
		return mgl32.Vec2{float32(p.X) / float32(sheetBounds.Dx()), float32(p.Y) / float32(sheetBounds.Dy())}
	}
	area := c.area(level)
	return uv(area.Min), uv(area.Size())
}

// Ink returns the part of a cell that shows, as its middle and half its size, where the whole runs from -1 to 1.
func (c Cell) Ink() (middle, half mgl32.Vec2) {
	ink := inks()[c]
	scaled := func(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)}.Mul(1.0 / cellSide) }
	return scaled(ink.Min.Add(ink.Max)).Sub(mgl32.Vec2{1, 1}), scaled(ink.Size())
}

var inks = sync.OnceValue(func() (inks [sheetCells * sheetCells]image.Rectangle) {
	const faintest = 2
	for cell := range inks {
		corner := Cell(cell).area(0).Min
		for i := range cellSide * cellSide {
			if x, y := i%cellSide, i/cellSide; Sprites().RGBAAt(corner.X+x, corner.Y+y).A >= faintest {
				inks[cell] = inks[cell].Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return inks
})

// spriteTexel returns a cell's colour at a place from -1 to 1, with y up.
func spriteTexel(l *lattice, cell Cell, x, y float32) mgl32.Vec4 {
	white := func(alpha float32) mgl32.Vec4 { return mgl32.Vec4{alpha, alpha, alpha, alpha} }
	radius := sqrt(x*x + y*y)
	halo := ramp(1, 0, radius) * ramp(1, 0, radius)
	switch {
	case cell == Line:
		return white(ramp(0.95, 0.2, mgl32.Abs(y)) * ramp(0.8, 0.6, mgl32.Abs(x)))
	case radius > 0.97:
		return mgl32.Vec4{}
	case cell < Puff:
		return flame(l, x, y, float32(cell)/(FlashFrames-1))
	case cell < Glow:
		return puff(l, x, y, float32(cell-Puff))
	case cell == Glow:
		return white(halo)
	case cell == Spark:
		return white(0.7*ramp(0.42, 0.22, radius) + 0.35*halo)
	case cell == Ring:
		return white(ramp(0.5, 0.9, radius+0.08*l.smooth(x/2, y/2, 12)) * ramp(0.96, 0.88, radius))
	case cell == Bubble:
		bulge := 0.5 / (1 + sqrt(1-radius*radius))
		_, seam := l.shard(x*bulge, y*bulge, 12)
		rim := radius * radius * radius * radius
		return white((0.08 + 0.7*rim*rim + 0.45*rim*ramp(0.14, 0.02, seam)) * ramp(0.97, 0.93, radius))
	}
	_, lace := l.shard(x/2+0.04*l.smooth(x/2, y/2, 9), y/2+0.04*l.smooth(y/2, x/2, 9), 10)
	return white(ramp(0.95, 0.2, radius+0.25*l.smooth(x/2, y/2, 5)) * ramp(0.97, 0.8, radius) * ramp(0.6, 0.1, lace+0.3*l.smooth(x/2, y/2, 8)+0.2*radius))
}

// flame is a star of fire that swells, cools and tears open as its age goes from 0 to 1.
func flame(l *lattice, x, y, age float32) mgl32.Vec4 {
	radius, bearing := sqrt(x*x+y*y), float32(math.Atan2(float64(y), float64(x)))
	spike, _ := sincos(4.5*bearing + 1.5*l.smooth(bearing/(2*math.Pi), 0, 5))
	tongues := (1 - mgl32.Abs(spike)) * (0.8 + 0.6*l.smooth(bearing/(2*math.Pi), 0.1*age, 11))
	reach := mix(0.42, 0.78, sqrt(age)) + mix(0.6, 0.15, age)*tongues*tongues
	heat := (1-radius/reach)*mix(1.9, 1, age) + mix(0.2, 0.5, age)*l.layered(x/2+0.1*age, y/2, 8, 3) - age*age*ramp(0.75, 0, radius)
	alpha := ramp(-0.15, 0.55, heat) * ramp(0.97, 0.8, radius) * (1 - 0.6*age*age)
	return mgl32.Vec4{1, mix(0.42, 0.98, ramp(0, 1, heat)), mix(0.1, 0.9, ramp(0.35, 1.2, heat)), 1}.Mul(alpha)
}

// puff is a cluster of soft balls.
func puff(l *lattice, x, y, shape float32) mgl32.Vec4 {
	var density, light float32
	for i := range 9 {
		c := l[i+16*int(shape)]
		sin, cos := sincos(2.4*float32(i) + shape)
		away := 0.5 * sqrt(float32(i)/8)
		dx, dy, size := x-away*sin, y-away*cos, 0.36+0.14*c[0]
		inside := max(1-(dx*dx+dy*dy)/(size*size), 0)
		density, light = density+inside*inside, light+inside*inside*dy/size
	}
	grain := l.layered(x/2+0.3*shape, y/2, 7, 3)
	alpha := ramp(0, 0.9, density*(1+0.7*grain))
	shade := mgl32.Clamp(0.8+0.3*light/(density+0.02)+0.16*y+0.09*grain, 0, 1)
	return mgl32.Vec4{shade, mix(shade, 1, 0.08), mix(shade, 1, 0.3), 1}.Mul(alpha)
}

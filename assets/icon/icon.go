// Package icon draws the program's icon: a tank on the snow, under the sphere.
package icon

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// An outline is a closed polygon on a square of side 100, with y down.
type outline [][2]float64

// Draw returns the icon at any size.
func Draw(size int) *image.RGBA {
	var (
		steel = rgb(0x232b3d)
		paint = fade{size, 42, 70, rgb(0xffa63d), rgb(0xd9591f)}
	)
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	fill := func(with image.Image, outlines ...outline) {
		for _, o := range outlines {
			o.fill(picture, with)
		}
	}
	fill(fade{size, 0, 70, rgb(0x16224d), rgb(0x5b8fd6)}, rounded(0, 0, 100, 100, 0))
	fill(fade{size, 12, 38, rgb(0xffffff), rgb(0x7fb2ee)}, disc(28, 25, 13))
	fill(rgb(0x9dbde8), outline{{0, 62}, {16, 50}, {34, 62}, {66, 60}, {86, 48}, {100, 58}, {100, 80}, {0, 80}})
	fill(fade{size, 68, 100, rgb(0xffffff), rgb(0xc4d8f4)}, outline{{0, 73}, {40, 69}, {100, 71}, {100, 100}, {0, 100}})
	fill(rgb(0x9dbde8), rounded(8, 79, 78, 87, 4))
	fill(steel, outline{{54, 48}, {79, 36}, {81.4, 41}, {56.4, 53}}, outline{{76, 36}, {83, 32.6}, {86.6, 40.2}, {79.6, 43.6}})
	fill(steel, rounded(36, 41.5, 47, 47, 1.5), rounded(15, 65, 81, 83, 9))
	fill(paint, outline{{28, 57}, {32, 45}, {54, 45}, {62, 51}, {61, 57}}, outline{{13, 69}, {18, 58}, {69, 58}, {84, 69}})
	for x := 25.0; x < 75; x += 15.3 {
		fill(rgb(0x8f9db8), disc(x, 75.5, 4.6))
		fill(steel, disc(x, 75.5, 1.6))
	}

	tile := image.NewRGBA(picture.Rect)
	rounded(3, 3, 97, 97, 20).fill(tile, picture)
	return tile
}

func (o outline) fill(onto *image.RGBA, with image.Image) {
	size := onto.Rect.Dx()
	at := func(p [2]float64) (x, y float32) {
		return float32(p[0] * float64(size) / 100), float32(p[1] * float64(size) / 100)
	}
	r := vector.NewRasterizer(size, size)
	r.MoveTo(at(o[len(o)-1]))
	for _, p := range o {
		r.LineTo(at(p))
	}
	r.Draw(onto, onto.Rect, with, image.Point{})
}

func rounded(left, top, right, bottom, radius float64) outline {
	const steps = 16
	var o outline
	centres := outline{{right - radius, bottom - radius}, {left + radius, bottom - radius}, {left + radius, top + radius}, {right - radius, top + radius}}
	for corner, centre := range centres {
		for step := range steps + 1 {
			sin, cos := math.Sincos((float64(corner) + float64(step)/steps) * math.Pi / 2)
			o = append(o, [2]float64{centre[0] + radius*cos, centre[1] + radius*sin})
		}
	}
	return o
}

func disc(x, y, radius float64) outline {
	return rounded(x-radius, y-radius, x+radius, y+radius, radius)
}

func rgb(hex uint32) *image.Uniform {
	return image.NewUniform(color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff})
}

// A fade is a picture that goes from one colour to another between two heights.
type fade struct {
	size        int
	top, bottom float64
	from, to    *image.Uniform
}

func (f fade) ColorModel() color.Model { return color.RGBAModel }
func (f fade) Bounds() image.Rectangle { return image.Rect(0, 0, f.size, f.size) }

func (f fade) At(_, y int) color.Color {
	t := min(max((float64(y)*100/float64(f.size)-f.top)/(f.bottom-f.top), 0), 1)
	from, to := f.from.C.(color.RGBA), f.to.C.(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

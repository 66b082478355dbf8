// Package atlas draws a world from above, for the tactical map, the radar and the web page.
package atlas

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// Sea is the colour of open water, which a picture has all along its border.
var Sea = color.RGBA{R: 17, G: 37, B: 58, A: 255}

type rgb = mgl32.Vec3

var (
	deep      = rgb{float32(Sea.R), float32(Sea.G), float32(Sea.B)}
	shallow   = rgb{44, 98, 126}
	foam      = rgb{176, 214, 226}
	snowShade = rgb{96, 119, 158}
	snowLit   = rgb{226, 226, 226}
	rockShade = rgb{42, 48, 66}
	rockLit   = rgb{132, 122, 118}

	// light comes from the picture's top left, where the eye expects it on a map.
	light = mgl32.Vec3{-0.55, 0.62, -0.55}.Normalize()
)

const contourSpacing = 10 // units of height

// Picture returns a square shaded relief of a world's ground and water, with x to the
// right and z down from the top left corner. It spans world.Size units. Trees and the
// sphere are left for the caller to draw sharply.
func Picture(w *world.World, pixels int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	pixel := world.Size / float32(pixels)
	for row := range pixels {
		for column := range pixels {
			height, normal := w.Ground.Surface((float32(column)+0.5)*pixel, (float32(row)+0.5)*pixel)
			c := shade(height, normal, pixel)
			picture.SetRGBA(column, row, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
		}
	}
	return picture
}

// shade returns the colour of a pixel that is some units wide.
func shade(height float32, normal mgl32.Vec3, pixel float32) rgb {
	// Lines are a pixel wide whatever the slope, as they are measured in the rise over one.
	rise := max(pixel*float32(math.Sqrt(float64(max(1-normal[1]*normal[1], 0))))/normal[1], 0.01)
	altitude := height - world.WaterLevel

	water := mix(shallow, deep, ramp(-altitude, 0, 24))
	water = mix(water, foam, 0.7*ramp(altitude/rise, -2.5, 0))
	if altitude < -rise {
		return water
	}

	lit := ramp(normal.Dot(light), 0.05, 0.95)*0.85 + 0.15*ramp(altitude, 0, 80)
	land := mix(mix(snowShade, snowLit, lit), mix(rockShade, rockLit, lit), ramp(normal[1], 0.85, 0.75))
	toContour := mgl32.Abs(altitude - contourSpacing*float32(math.Floor(float64(altitude)/contourSpacing+0.5)))
	land = mix(land, rockShade, 0.13*ramp(toContour/rise, 1, 0))

	return mix(water, land, ramp(altitude/rise, -0.5, 0.5))
}

// ramp goes from 0 to 1 as a value goes from one bound to the other.
func ramp(value, from, to float32) float32 { return min(max((value-from)/(to-from), 0), 1) }

func mix(from, to rgb, share float32) rgb { return from.Add(to.Sub(from).Mul(share)) }
